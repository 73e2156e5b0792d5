"""Orbiting and landing: probes become craft, and stay."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context
from ..decisions import Decision
from ..pieces import is_other_planet
from ..state import Craft, each, set_craft
from .planets import PLANETS
from .resources import gain, lose_expiring_moves, reward
from .triggers import occur

LANDING_PRICE: Final = 3
TECH_DISCOUNT: Final = 1


def planets_reached(game: Context) -> list[e.Body]:
    """The planets other than Earth where the acting seat has a probe."""
    planets: list[e.Body] = []
    for space in each(game.player.probes):
        body = game.layout().bodies[space]
        if is_other_planet(body) and body not in planets:
            planets.append(body)
    return planets


def landing_price(game: Context, planet: e.Body) -> int:
    price = LANDING_PRICE
    if e.TECH_PROBE_LANDING in each(game.player.techs):
        price -= TECH_DISCOUNT
    return price - 1 if _craft_at(game, planet, e.CRAFT_KIND_ORBITER) else price


def is_first_orbiter(game: Context, planet: e.Body) -> bool:
    return not any(craft.bonus_space for craft in _craft_at(game, planet, e.CRAFT_KIND_ORBITER))


def add_landings(
    game: Context, planet: e.Body, options: list[Option], moons: bool = False, shared: bool = False
) -> None:
    """`moons` allows them without the tech, and `shared` allows places that are taken."""
    spaces_taken, moons_taken = [], []
    for craft in _craft_at(game, planet, e.CRAFT_KIND_LANDER):
        spaces_taken.append(craft.bonus_space)
        moons_taken.append(craft.moon)
    landings, any_free = game.actions.land[planet], False
    for space in range(1, len(landings)):
        free = space not in spaces_taken
        any_free = any_free or free
        if free or shared:
            options.append(landings[space])
    if not any_free:
        options.append(landings[0])
    if moons or e.TECH_PROBE_MOONS in each(game.player.techs):
        for option in game.actions.land_on_moon[planet]:
            if shared or option.moon not in moons_taken:
                options.append(option)


def place_craft(game: Context, option: Option) -> Craft:
    """Orbit or land, as the option says. It has been paid for."""
    seat, planet, moon = game.seat, PLANETS[option.planet], option.moon
    if option.kind == e.ORBIT:
        kind, space = e.CRAFT_KIND_ORBITER, int(is_first_orbiter(game, planet.body))
        script = planet.orbits[space]
    else:
        kind, space = e.CRAFT_KIND_LANDER, option.bonus_space
        script = planet.moons[moon] if moon else planet.landings[space]
    craft = Craft(seat=seat, kind=kind, planet=planet.body, moon=moon, bonus_space=space)
    game.player.probes.remove(game.layout().space_of(planet.body))
    game.table.craft.append(craft)
    if game.recording:
        game.events.append(events.craft_placed(seat, kind, planet.body, moon, space))
    occur(game, e.OCCURRENCE_KIND_CRAFT, kind, planet.body)
    # The rival's data comes last (SOLO-29).
    if option.bonus_space and game.ruleset.lander_data_first and seat != game.rival:
        gain(game, e.RESOURCE_DATA, planet.lander_data[space - 1], causes.LANDING[planet.body])
        script = planet.landings[0]
    reward(game, script)
    return craft


def own_craft(game: Context) -> list[Craft]:
    seat = game.seat
    return [craft for craft in each(game.table.craft) if craft.seat == seat]


def _craft_at(game: Context, planet: e.Body, kind: e.CraftKind) -> list[Craft]:
    return [it for it in each(game.table.craft) if it.planet == planet and it.kind == kind]


class Land(Decision):
    prompt = e.PROMPT_KIND_ORBIT_OR_LAND
    volatile = True

    def __init__(
        self, *, moons: bool = False, shared: bool = False, or_orbit: bool = False
    ) -> None:
        self.moons: Final = moons
        self.shared: Final = shared
        self.or_orbit: Final = or_orbit

    def choices(self, game: Context) -> list[Option]:
        planets = planets_reached(game)
        options = [game.actions.orbit[planet] for planet in planets if self.or_orbit]
        for planet in planets:
            add_landings(game, planet, options, self.moons, self.shared)
        return options

    def choose(self, game: Context, option: Option) -> None:
        lose_expiring_moves(game)
        set_craft(game.step, place_craft(game, option))

    def skip(self, game: Context) -> None:
        lose_expiring_moves(game)


def _removal(game: Context, craft: Craft) -> Option:
    key = (craft.seat, craft.kind, craft.planet, craft.moon, craft.bonus_space)
    return game.actions.remove_craft[key]


class Remove(Decision):
    prompt = e.PROMPT_KIND_REMOVE_CRAFT

    def __init__(self, kind: e.CraftKind) -> None:
        self.kind: Final = kind

    def choices(self, game: Context) -> list[Option]:
        removals = [_removal(game, craft) for craft in own_craft(game) if craft.kind == self.kind]
        return list(dict.fromkeys(removals))

    def choose(self, game: Context, option: Option) -> None:
        index = [_removal(game, craft) for craft in each(game.table.craft)].index(option)
        set_craft(game.step, game.table.craft[index])
        del game.table.craft[index]
        if game.recording:
            planet, moon, space = option.planet, option.moon, option.bonus_space
            game.events.append(events.craft_removed(game.seat, self.kind, planet, moon, space))
