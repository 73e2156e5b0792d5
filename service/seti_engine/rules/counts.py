"""The things that cards and gold tiles count."""

from seti_engine.card import CARDS, Condition, Count
from seti_engine.game import Game
from seti_engine.pieces import (
    COMET,
    EARTH,
    OTHER_PLANETS,
    OUMUAMUA,
    SPECIES_ADJECTIVES,
    Body,
    Resource,
    SectorColour,
    Species,
    TechKind,
    TraceColour,
    body_name,
    colour_name,
    kind_of,
    resource_name,
    tech_kind_name,
    trace_name,
)
from seti_engine.rules.aliens import side_of
from seti_engine.rules.craft import own_craft
from seti_engine.rules.stars import STARS, colour_of
from seti_engine.rules.traces import trace_colours
from seti_engine.solar_system import SECTORS


def own_traces(game: Game) -> list[TraceColour]:
    return trace_colours(game.table.aliens[:], game.seat)


def own_traces_for(game: Game, species: Species) -> list[TraceColour]:
    return trace_colours([game.table.aliens[side_of(game.table, species)]], game.seat)


def wins_by_sector(game: Game) -> list[int]:
    return [sector.wins[:].count(game.seat) for sector in game.table.sectors[:]]


def count_techs(game: Game, kind: TechKind) -> int:
    return [*map(kind_of, game.player.techs[:])].count(kind)


def craft_at(planet: Body) -> Count:
    return Count(
        f"orbiter and lander you have at {body_name(planet)} (moons included)",
        lambda game: sum(craft.planet == planet for craft in own_craft(game)),
    )


def wins(colour: SectorColour) -> Count:
    stars = {star for star, facts in STARS.items() if facts.colour == colour}

    def count(game: Game) -> int:
        won = 0
        for sector in game.table.sectors[:]:
            if sector.star in stars:
                won += sector.wins[:].count(game.seat)
        return won

    return Count(f"win you have in a {colour_name(colour)} sector", count)


def traces(colour: TraceColour) -> Count:
    return Count(
        f"{trace_name(colour)} trace you have", lambda game: own_traces(game).count(colour)
    )


def traces_for(species: Species) -> Count:
    text = f"of your {SPECIES_ADJECTIVES[species]} traces"
    return Count(text, lambda game: len(own_traces_for(game, species)))


def techs(kind: TechKind) -> Count:
    return Count(f"{tech_kind_name(kind)} tech you have", lambda game: count_techs(game, kind))


def tucked(income: Resource) -> Count:
    return Count(
        f"card you have tucked for {resource_name(income)} income",
        lambda game: sum(CARDS[card].income == income for card in game.player.tucked[:]),
    )


def signals_just_marked(colour: SectorColour) -> Count:
    return Count(
        f"signal that this scan marks in a {colour_name(colour)} sector",
        lambda game: sum(colour_of(game, each.sector) == colour for each in game.step.signals),
    )


def _sectors_with_signals(game: Game) -> int:
    seat, table = game.seat, game.table
    marked = [seat in sector.signals[:] for sector in table.sectors[:]]
    if seat in table.oumuamua_signals[:]:
        marked[game.layout.sector_of(OUMUAMUA)] = True
    return sum(marked)


def _sights_at_earth(game: Game) -> int:
    bodies = game.layout.bodies[game.layout.sector_of(EARTH) :: SECTORS]
    return sum(body == COMET or body in OTHER_PLANETS for body in bodies)


PUBLICITY_HELD = Count("publicity you have", lambda game: game.player.publicity, volatile=True)
SIGHTS_IN_EARTHS_SECTOR = Count("other planet and comet in Earth's sector", _sights_at_earth)
SECTORS_WITH_SIGNALS = Count("sector in which you have a signal", _sectors_with_signals)
SECTORS_JUST_MARKED = Count(
    "different sector that they mark", lambda game: len({each.sector for each in game.step.signals})
)
TECHS_LIKE_THE_NEW_ONE = Count(
    "tech you then have of that kind",
    lambda game: count_techs(game, kind_of(game.step.tech)) if game.step.tech else 0,
)
TRACES_LIKE_THE_NEW_ONE = Count(
    "trace you then have of that colour", lambda game: own_traces(game).count(game.step.trace)
)


def points_for_each(points: int, count: Count) -> Count:
    text = f"{points} point{'s' * (points != 1)} for each {count.text}"
    return Count(text, lambda game: points * count.of(game))


def points_if(points: int, condition: Condition) -> Count:
    return Count(
        f"{points} points if {condition.text}", lambda game: points * condition.holds(game)
    )
