"""Orbiting and landing: probes become craft, and stay."""

from collections.abc import Sequence
from functools import cache

from seti.v1.actions_pb2 import Action, RemoveCraft
from seti.v1.catalog_pb2 import EFFECT_KIND_LAND
from seti.v1.components_pb2 import TECH_PROBE_LANDING, TECH_PROBE_MOONS, Craft
from seti.v1.events_pb2 import CraftPlaced, CraftRemoved, Event
from seti.v1.state_pb2 import PROMPT_KIND_ORBIT_OR_LAND, PROMPT_KIND_REMOVE_CRAFT
from seti.v1.steps_pb2 import OCCURRENCE_KIND_CRAFT
from seti_engine.game import Game
from seti_engine.pieces import LANDER, ORBITER, OTHER_PLANETS, Body, CraftKind
from seti_engine.rules.missions import occur
from seti_engine.rules.planets import PLANETS
from seti_engine.rules.resources import reward
from seti_engine.script import Decision
from seti_engine.wire import action, actions

LANDING_PRICE = 3
_ORBIT = actions("orbit", "planet")


def planets_reached(game: Game) -> list[Body]:
    """The planets other than Earth where the acting seat has a probe."""
    planets: list[Body] = []
    for space in game.player.probes[:]:
        body = game.layout.bodies[space]
        if body in OTHER_PLANETS and body not in planets:
            planets.append(body)
    return planets


def landing_price(game: Game, planet: Body) -> int:
    orbited = bool(_craft_at(game, planet, ORBITER))
    return LANDING_PRICE - orbited - (TECH_PROBE_LANDING in game.player.techs[:])


def orbit_options(game: Game) -> list[bytes]:
    return [*map(_ORBIT, planets_reached(game))]


def landings_at(
    game: Game, planet: Body, *, moons: bool = False, shared: bool = False
) -> Sequence[bytes]:
    """`moons` allows them without the tech, and `shared` allows places that are taken."""
    taken = frozenset([(each.bonus_space, each.moon) for each in _craft_at(game, planet, LANDER)])
    return _landings(planet, taken, moons or TECH_PROBE_MOONS in game.player.techs[:], shared)


@cache
def _landings(
    planet: Body, taken: frozenset[tuple[int, int]], moons: bool, shared: bool
) -> Sequence[bytes]:
    spaces = range(1, len(PLANETS[planet].lander_data) + 1)
    free = [space for space in spaces if (space, 0) not in taken]
    offered = [*(spaces if shared else free), *([] if free else [0])]
    options = [action("land", planet=planet, bonus_space=space) for space in offered]
    if moons:
        open_moons = (moon for moon in PLANETS[planet].moons if shared or (0, moon) not in taken)
        options += [action("land", planet=planet, moon=moon) for moon in open_moons]
    return tuple(options)


def place_craft(game: Game, action: Action) -> Craft:
    """Orbit or land, as the action says. It has been paid for."""
    if planet := action.orbit.planet:
        first = not any(each.bonus_space for each in _craft_at(game, planet, ORBITER))
        craft = Craft(seat=game.seat, kind=ORBITER, planet=planet, bonus_space=int(first))
        script = PLANETS[planet].orbits[first]
    else:
        planet, moon, space = action.land.planet, action.land.moon, action.land.bonus_space
        craft = Craft(seat=game.seat, kind=LANDER, planet=planet, moon=moon, bonus_space=space)
        script = PLANETS[planet].moons[moon].landing if moon else PLANETS[planet].landings[space]
    game.player.probes.remove(game.layout.space_of(planet))
    game.table.craft.append(craft)
    placed = Event(seat=game.seat, craft_placed=CraftPlaced(craft=craft))
    game.events.append(placed.SerializeToString())
    occur(game, OCCURRENCE_KIND_CRAFT, craft.kind)
    reward(game, script)
    return craft


def own_craft(game: Game) -> list[Craft]:
    seat = game.seat
    return [craft for craft in game.table.craft[:] if craft.seat == seat]


def _craft_at(game: Game, planet: Body, kind: CraftKind) -> list[Craft]:
    return [each for each in game.table.craft[:] if each.planet == planet and each.kind == kind]


class Land(Decision):
    kind = EFFECT_KIND_LAND
    prompt = PROMPT_KIND_ORBIT_OR_LAND
    volatile = True

    def __init__(
        self, *, moons: bool = False, shared: bool = False, or_orbit: bool = False
    ) -> None:
        self.moons = moons
        self.shared = shared
        self.or_orbit = or_orbit
        self.text = "orbit or land" if or_orbit else "land"
        if moons:
            self.text += ", on a moon even without the tech"
        if shared:
            self.text += ", even on a first-lander space or a moon that is taken, for its reward"

    def choices(self, game: Game) -> list[bytes]:
        options = orbit_options(game) if self.or_orbit else []
        for planet in planets_reached(game):
            options += landings_at(game, planet, moons=self.moons, shared=self.shared)
        return options

    def choose(self, game: Game, action: Action) -> None:
        game.step.craft.CopyFrom(place_craft(game, action))


class Remove(Decision):
    prompt = PROMPT_KIND_REMOVE_CRAFT

    def __init__(self, kind: CraftKind) -> None:
        self.craft_kind = kind
        self.text = f"remove one of your {'orbiters' if kind == ORBITER else 'landers'}"

    def choices(self, game: Game) -> list[bytes]:
        removals = (
            Action(remove_craft=RemoveCraft(craft=craft)).SerializeToString()
            for craft in own_craft(game)
            if craft.kind == self.craft_kind
        )
        return list(dict.fromkeys(removals))

    def choose(self, game: Game, action: Action) -> None:
        craft = action.remove_craft.craft
        game.table.craft.remove(craft)
        game.step.craft.CopyFrom(craft)
        removed = Event(seat=game.seat, craft_removed=CraftRemoved(craft=craft))
        game.events.append(removed.SerializeToString())
