"""Working out a count, a condition or a scoring for the acting seat."""

from collections.abc import Callable
from typing import Final

from .. import enums as e
from ..core import Context
from ..goals import Condition, Count, Scoring
from ..pieces import is_other_planet, kind_of
from ..solar_system import SECTORS, distance
from ..state import each
from .aliens import alien_of
from .craft import own_craft
from .gold import GOLD_SIDES, unmarked_sides
from .probes import piece_spaces
from .resources import held
from .stars import STARS, colour_of, signals_in, tile_sector
from .techs import others_with
from .traces import trace_colours


def measure(game: Context, count: Count) -> int:
    return _MEASURES[count.kind](game, count)


def holds(game: Context, condition: Condition) -> bool:
    return measure(game, condition.count) >= condition.at_least


def points_of(game: Context, scoring: Scoring) -> int:
    basis = scoring.basis
    if isinstance(basis, Count):
        return scoring.points * measure(game, basis)
    return scoring.points if holds(game, basis) else 0


def _craft(game: Context, count: Count) -> int:
    found = 0
    for craft in own_craft(game):
        if (
            (not count.craft or craft.kind == count.craft)
            and (count.moons or not craft.moon)
            and (not count.bodies or craft.planet in count.bodies)
        ):
            found += 1
    return found


def _planets_with_craft(game: Context, count: Count) -> int:
    found = 0
    for body in count.bodies:
        for craft in each(game.table.craft):
            if craft.planet == body and craft.seat == game.seat:
                found += 1
                break
    return found


def _most_alike(values: list[int]) -> int:
    return max([values.count(value) for value in values], default=0)


def _craft_at_one_planet(game: Context, count: Count) -> int:
    return _most_alike([craft.planet for craft in own_craft(game)])


def _craft_kinds_at_one_planet(game: Context, count: Count) -> int:
    kinds = {(craft.planet, craft.kind) for craft in own_craft(game)}
    return _most_alike([planet for planet, _ in kinds])


def _wins(game: Context, count: Count) -> int:
    found = 0
    for sector in each(game.table.sectors):
        wins = sector.wins
        if wins and count.sector_colour in (0, STARS[sector.star].colour):
            found += wins[:].count(game.seat)
    return found


def _wins_at_one_star(game: Context, count: Count) -> int:
    return max([sector.wins[:].count(game.seat) for sector in each(game.table.sectors)])


def _sectors_with_signals(game: Context, count: Count) -> int:
    seat, found = game.seat, 0
    tile = tile_sector(game) if seat in each(game.table.oumuamua_signals) else -1
    for number, sector in enumerate(each(game.table.sectors)):
        if number == tile or seat in sector.signals[:]:
            found += 1
    return found


def _signals_on_tile(game: Context, count: Count) -> int:
    return each(game.table.oumuamua_signals).count(game.seat)


def _signals_at_anomalies(game: Context, count: Count) -> int:
    return sum([signals_in(game, anomaly.sector) for anomaly in each(game.table.anomalies)])


def _traces_by_species(game: Context, species: e.Species) -> list[list[e.TraceColour]]:
    """The colours of one's traces: for that species, or for each of the two."""
    aliens = [alien_of(game.table, species)] if species else each(game.table.aliens)
    return [trace_colours(alien, game.seat) for alien in aliens]


def _count_traces(game: Context, species: e.Species, colour: e.TraceColour) -> int:
    found = 0
    for colours in _traces_by_species(game, species):
        found += colours.count(colour) if colour else len(colours)
    return found


def _traces(game: Context, count: Count) -> int:
    return _count_traces(game, count.species, count.trace_colour)


def _traces_for_other_species(game: Context, count: Count) -> int:
    return _count_traces(game, e.SPECIES_UNSPECIFIED, count.trace_colour) - _traces(game, count)


def _species_with_trace(game: Context, count: Count) -> int:
    return len(
        [own for own in _traces_by_species(game, count.species) if count.trace_colour in own]
    )


def _trace_colours(game: Context, count: Count) -> int:
    return max([len(set(colours)) for colours in _traces_by_species(game, count.species)])


def _traces_paid_for(game: Context, count: Count) -> int:
    board, found = game.ruleset.boards[count.species], 0
    for trace in each(alien_of(game.table, count.species).traces):
        if trace.place == e.TRACE_PLACE_BOARD and trace.seat == game.seat:
            found += board[trace.colour][trace.space - 1].cost is not None
    return found


def _count_techs(game: Context, kind: e.TechKind) -> int:
    return len([tech for tech in each(game.player.techs) if not kind or kind_of(tech) == kind])


def _tucked(game: Context, count: Count) -> int:
    incomes = [game.cards[card].income for card in each(game.player.tucked)]
    return incomes.count(count.resource) if count.resource else len(incomes)


def _spaces_on(game: Context, count: Count) -> list[int]:
    bodies = game.layout().bodies
    return [space for space in piece_spaces(game.player) if bodies[space] in count.bodies]


def _from_earth(game: Context, spaces: list[int]) -> list[int]:
    earth = game.layout().space_of(e.BODY_EARTH)
    return [distance(earth, space) for space in spaces]


def _bodies_in_earths_sector(game: Context, count: Count) -> int:
    bodies = game.layout().bodies[game.layout().sector_of(e.BODY_EARTH) :: SECTORS]
    return len([body for body in bodies if body == e.BODY_COMET or is_other_planet(body)])


def _parts(game: Context, count: Count) -> list[int]:
    return [measure(game, part) for part in count.parts]


def _best_unmarked_gold_tile(game: Context, count: Count) -> int:
    sides = [GOLD_SIDES[side] for side in unmarked_sides(game)]
    return max([side.points[-1] * measure(game, side.count) for side in sides])


def _new_signals(game: Context, count: Count) -> int:
    colours = [colour_of(game, signal.sector) for signal in each(game.step.signals)]
    return colours.count(count.sector_colour)


def _new_signal_alone(game: Context, count: Count) -> int:
    return int(any(signals_in(game, signal.sector) == 1 for signal in each(game.step.signals)))


def _techs_like_new_tech(game: Context, count: Count) -> int:
    return _count_techs(game, kind_of(game.step.tech)) if game.step.tech else 0


def _landed_on(game: Context, count: Count) -> int:
    craft = game.step.craft
    return int(count.moons if craft.moon else craft.planet in count.bodies)


def _launched_at_anomaly(game: Context, count: Count) -> int:
    sectors = [anomaly.sector for anomaly in each(game.table.anomalies)]
    return int(game.step.launched and game.layout().sector_of(e.BODY_EARTH) in sectors)


_MEASURES: Final[dict[e.CountKind, Callable[[Context, Count], int]]] = {
    e.COUNT_KIND_CRAFT: _craft,
    e.COUNT_KIND_PLANETS_WITH_CRAFT: _planets_with_craft,
    e.COUNT_KIND_CRAFT_AT_ONE_PLANET: _craft_at_one_planet,
    e.COUNT_KIND_CRAFT_KINDS_AT_ONE_PLANET: _craft_kinds_at_one_planet,
    e.COUNT_KIND_WINS: _wins,
    e.COUNT_KIND_WINS_AT_ONE_STAR: _wins_at_one_star,
    e.COUNT_KIND_SECTORS_WITH_SIGNALS: _sectors_with_signals,
    e.COUNT_KIND_SIGNALS_ON_TILE: _signals_on_tile,
    e.COUNT_KIND_SIGNALS_AT_ANOMALIES: _signals_at_anomalies,
    e.COUNT_KIND_TRACES: _traces,
    e.COUNT_KIND_TRACES_FOR_OTHER_SPECIES: _traces_for_other_species,
    e.COUNT_KIND_SPECIES_WITH_TRACE: _species_with_trace,
    e.COUNT_KIND_TRACE_COLOURS: _trace_colours,
    e.COUNT_KIND_TRACES_PAID_FOR: _traces_paid_for,
    e.COUNT_KIND_TECHS: lambda game, count: _count_techs(game, count.tech_kind),
    e.COUNT_KIND_RESOURCE: lambda game, count: held(game.player, count.resource),
    e.COUNT_KIND_TUCKED: _tucked,
    e.COUNT_KIND_PROBES: lambda game, count: len(_spaces_on(game, count)),
    e.COUNT_KIND_PROBES_NEXT_TO_EARTH: lambda game, count: _from_earth(
        game, _spaces_on(game, count)
    ).count(1),
    e.COUNT_KIND_DISTANCE_FROM_EARTH: lambda game, _: max(
        _from_earth(game, piece_spaces(game.player)), default=0
    ),
    e.COUNT_KIND_BODIES_IN_EARTHS_SECTOR: _bodies_in_earths_sector,
    e.COUNT_KIND_COMPLETED_MISSIONS: lambda game, _: len(game.player.completed_missions),
    e.COUNT_KIND_END_GAME_CARDS: lambda game, _: len(game.player.end_game_cards),
    e.COUNT_KIND_EMPTY_HAND: lambda game, _: int(not game.player.hand_size),
    e.COUNT_KIND_SETS: lambda game, count: min(_parts(game, count)),
    e.COUNT_KIND_PAIRS: lambda game, count: sum(_parts(game, count)) // 2,
    e.COUNT_KIND_LARGEST: lambda game, count: max(_parts(game, count)),
    e.COUNT_KIND_BEST_UNMARKED_GOLD_TILE: _best_unmarked_gold_tile,
    e.COUNT_KIND_NEW_SIGNALS: _new_signals,
    e.COUNT_KIND_NEW_SIGNALS_ON_TILE: lambda game, _: len(
        [signal for signal in each(game.step.signals) if signal.on_tile]
    ),
    e.COUNT_KIND_SECTORS_WITH_NEW_SIGNALS: lambda game, _: len(
        {signal.sector for signal in each(game.step.signals)}
    ),
    e.COUNT_KIND_NEW_SIGNAL_ALONE: _new_signal_alone,
    e.COUNT_KIND_SECTOR_FILLED: lambda game, _: int(game.turn.sector_filled),
    e.COUNT_KIND_TECHS_LIKE_NEW_TECH: _techs_like_new_tech,
    e.COUNT_KIND_OTHERS_WITH_NEW_TECH: lambda game, _: others_with(game, game.step.tech),
    e.COUNT_KIND_TRACES_LIKE_NEW_TRACE: lambda game, _: _count_traces(
        game, e.SPECIES_UNSPECIFIED, game.step.trace
    ),
    e.COUNT_KIND_LANDED_ON: _landed_on,
    e.COUNT_KIND_CRAFT_REMOVED: lambda game, _: int(game.step.craft.kind != 0),
    e.COUNT_KIND_LAUNCHED_AT_ANOMALY: _launched_at_anomaly,
}
