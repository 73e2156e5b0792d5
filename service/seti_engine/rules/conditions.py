"""The conditions that cards set."""

from collections.abc import Callable

from seti_engine.card import Condition
from seti_engine.game import Game
from seti_engine.pieces import (
    ASTEROIDS,
    EARTH,
    LANDER,
    ORBITER,
    SPECIES_ADJECTIVES,
    TRACE_COLOURS,
    Body,
    SectorColour,
    Species,
    TechKind,
    TraceColour,
    body_name,
    colour_name,
    tech_kind_name,
    trace_name,
)
from seti_engine.rules import counts
from seti_engine.rules.craft import own_craft
from seti_engine.rules.planets import PLANETS
from seti_engine.rules.probes import piece_spaces
from seti_engine.rules.stars import signals_in
from seti_engine.rules.techs import others_have
from seti_engine.rules.traces import trace_colours
from seti_engine.solar_system import distance


def you_have(
    needed: int, what: str, progress: Callable[[Game], int], *, volatile: bool = False
) -> Condition:
    return Condition(f"you have at least {needed} {what}", progress, needed, volatile)


def has_craft_at(*planets: Body) -> Condition:
    def reached(game: Game) -> int:
        seat, found = game.seat, set()
        for craft in game.table.craft[:]:
            if craft.planet in planets and craft.seat == seat:
                found.add(craft.planet)
        return len(found)

    moons = " (moons included)" if PLANETS[planets[0]].moons else ""
    return Condition(
        f"you have an orbiter or a lander at {' and at '.join(map(body_name, planets))}{moons}",
        reached,
        len(planets),
    )


def has_craft(needed: int) -> Condition:
    return you_have(
        needed, "orbiters and landers in all (moons included)", lambda game: len(own_craft(game))
    )


def has_orbiters(needed: int) -> Condition:
    return you_have(
        needed, "orbiters", lambda game: sum(craft.kind == ORBITER for craft in own_craft(game))
    )


def has_landers(needed: int, *, moons: bool) -> Condition:
    def count(game: Game) -> int:
        return sum(each.kind == LANDER and (moons or not each.moon) for each in own_craft(game))

    return you_have(needed, f"landers (moons {'included' if moons else 'not counted'})", count)


def has_wins(needed: int, colour: SectorColour) -> Condition:
    what = f"win{'s' * (needed > 1)} in {colour_name(colour)} sectors"
    return you_have(needed, what, counts.wins(colour).of)


def has_wins_at_one_star(needed: int) -> Condition:
    return you_have(needed, "wins at one star", lambda game: max(counts.wins_by_sector(game)))


def has_signals_in_sectors(needed: int) -> Condition:
    text = f"you have signals in at least {needed} sectors"
    return Condition(text, counts.SECTORS_WITH_SIGNALS.of, needed)


def has_traces(needed: int, colour: TraceColour) -> Condition:
    return you_have(needed, f"{trace_name(colour)} traces", counts.traces(colour).of)


def has_trace_for_both_species(colour: TraceColour) -> Condition:
    return Condition(
        f"you have a {trace_name(colour)} trace for each of the two species",
        lambda game: sum(colour in trace_colours([each], game.seat) for each in game.table.aliens),
        2,
    )


def has_every_colour_for(species: Species) -> Condition:
    return Condition(
        f"you have {SPECIES_ADJECTIVES[species]} traces of all three colours",
        lambda game: len(set(counts.own_traces_for(game, species))),
        len(TRACE_COLOURS),
    )


def has_techs(needed: int, kind: TechKind) -> Condition:
    return you_have(needed, f"{tech_kind_name(kind)} techs", counts.techs(kind).of)


def has_publicity(needed: int) -> Condition:
    return you_have(needed, "publicity", lambda game: game.player.publicity, volatile=True)


def has_points(needed: int) -> Condition:
    return you_have(needed, "points", lambda game: game.player.score)


def has_probe_on(body: Body) -> Condition:
    return Condition(
        f"you have a probe on {body_name(body)}",
        lambda game: any(game.layout.bodies[space] == body for space in piece_spaces(game.player)),
        volatile=True,
    )


def has_probe_away_from_earth(spaces: int) -> Condition:
    def farthest(game: Game) -> int:
        earth = game.layout.space_of(EARTH)
        return max((distance(earth, space) for space in piece_spaces(game.player)), default=0)

    return Condition(f"you have a probe at least {spaces} spaces from Earth", farthest, spaces)


def landed_on(*planets: Body, moons: bool = False) -> Condition:
    def landed(game: Game) -> bool:
        craft = game.step.craft
        return moons if craft.moon else craft.planet in planets

    places = [*map(body_name, planets), *["any moon"] * moons]
    return Condition(f"that landing is on {' or '.join(places)}", landed)


def _on_asteroids_near_earth(game: Game) -> bool:
    layout = game.layout
    return any(
        layout.bodies[space] == ASTEROIDS and distance(space, layout.space_of(EARTH)) == 1
        for space in piece_spaces(game.player)
    )


def _kinds_at_one_planet(game: Game) -> int:
    planets = [planet for planet, _ in {(each.planet, each.kind) for each in own_craft(game)}]
    return max(map(planets.count, planets), default=0)


def _only_signal(game: Game) -> bool:
    return any(signals_in(game, signal.sector) == 1 for signal in game.step.signals)


PROBE_ON_ASTEROIDS_NEXT_TO_EARTH = Condition(
    "you have a probe on asteroids adjacent to Earth", _on_asteroids_near_earth
)
ORBITER_AND_LANDER_TOGETHER = Condition(
    "you have an orbiter and a lander at one planet (moons included)", _kinds_at_one_planet, 2
)
EVERY_COLOUR_FOR_ONE_SPECIES = Condition(
    "you have traces of all three colours for one species",
    lambda game: max(len(set(trace_colours([each], game.seat))) for each in game.table.aliens),
    len(TRACE_COLOURS),
)
EMPTY_HAND = Condition("your hand is empty", lambda game: not game.player.hand_size)
YOU_DID = Condition("you did", lambda game: game.step.HasField("craft"))
SECTOR_FILLED = Condition("that completes a sector", lambda game: game.turn.sector_filled)
ONLY_SIGNAL_THERE = Condition("it is your only signal there", _only_signal)
OTHERS_HAVE_THAT_TECH = Condition(
    "another player already has it", lambda game: others_have(game, game.step.tech)
)
