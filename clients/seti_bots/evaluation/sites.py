"""Where a probe can orbit or land, and what the trip there is worth."""

from functools import lru_cache
from typing import NamedTuple

from seti.v1.components_pb2 import TECH_PROBE_LANDING, TECH_PROBE_MOONS
from seti_bots.evaluation.prices import price, reward_price
from seti_bots.evaluation.routes import Route, routes_from
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.pieces import (
    CREDIT,
    ENERGY,
    JUPITER,
    MARS,
    MERCURY,
    MOVE,
    NEPTUNE,
    ORBITER,
    OUMUAMUA,
    PUBLICITY,
    SATURN,
    URANUS,
    VENUS,
    Body,
)
from seti_engine.rules.craft import LANDING_PRICE
from seti_engine.rules.planets import PLANETS
from seti_engine.wire import action

# By card, the missions that want an orbiter or a lander at each of these planets.
_WANTED = {
    5: (VENUS,),
    6: (JUPITER,),
    7: (MERCURY,),
    8: (SATURN,),
    10: (URANUS, NEPTUNE),
    32: (MERCURY,),
    33: (VENUS,),
    34: (MARS,),
    35: (JUPITER,),
    36: (SATURN,),
    58: (URANUS,),
    60: (NEPTUNE,),
    222: (OUMUAMUA,),
}
_LANDER_ONLY = OUMUAMUA
"""The one planet whose mission an orbiter doesn't meet."""


class Site(NamedTuple):
    """An orbit, or a place to land."""

    worth: float
    """The rough price of its reward."""
    planet: Body
    credits: int
    energy: int
    action: bytes
    orbit: bool = False
    moon: bool = False


class Trip(NamedTuple):
    profit: float
    """The rough price of the site's reward and the publicity on the way, less all costs."""
    site: Site
    route: Route


def open_sites(game: Game, *, any_moon: bool = False) -> list[Site]:
    """For each planet its orbit, its landing, and its free moons if the seat may land on them."""
    techs, now = game.player.techs[:], game.table.round
    craft = [(c.planet, c.kind == ORBITER, c.moon, c.bonus_space) for c in game.table.craft[:]]
    orbited = {planet for planet, orbiter, _, _ in craft if orbiter}
    moons_taken = {moon for _, _, moon, _ in craft}
    landed = {(planet, space) for planet, orbiter, _, space in craft if not orbiter}
    wanted = _wanted_by_missions(game)
    sites = []
    for body, planet in PLANETS.items():
        if body not in game.layout.bodies:
            continue
        extra = wanted.get(body, 0.0)
        energy = LANDING_PRICE - (body in orbited) - (TECH_PROBE_LANDING in techs)
        free = [n for n in range(1, len(planet.landings)) if (body, n) not in landed]
        orbit, landing, moons = _sites(body, now, body not in orbited, free[0] if free else 0)
        in_orbit = 0.0 if body == _LANDER_ONLY else extra
        sites.append(Site(orbit[0] + in_orbit, body, 1, 1, orbit[1], orbit=True))
        sites.append(Site(landing[0] + extra, body, 0, energy, landing[1]))
        if any_moon or TECH_PROBE_MOONS in techs:
            sites += [
                Site(worth + extra, body, 0, energy, encoded, moon=True)
                for moon, worth, encoded in moons
                if moon not in moons_taken
            ]
    return sites


@lru_cache(maxsize=1024)
def _sites(
    body: Body, now: int, first_orbiter: bool, space: int
) -> tuple[tuple[float, bytes], tuple[float, bytes], list[tuple[int, float, bytes]]]:
    planet = PLANETS[body]
    orbit = reward_price(planet.orbits[first_orbiter].effects, now)
    landing = reward_price(planet.landings[space].effects, now)
    return (
        (orbit, action("orbit", planet=body)),
        (landing, action("land", planet=body, bonus_space=space)),
        [
            (moon, reward_price(each.landing.effects, now), action("land", planet=body, moon=moon))
            for moon, each in planet.moons.items()
        ],
    )


def _wanted_by_missions(game: Game) -> dict[Body, float]:
    wanted: dict[Body, float] = {}
    for mission in game.player.missions[:]:
        if (planets := _WANTED.get(mission.card)) and (goal := CARDS[mission.card].mission):
            share = reward_price(goal.reward, game.table.round) / len(planets)
            for planet in planets:
                wanted[planet] = wanted.get(planet, 0) + share
    return wanted


def trips(game: Game, start: int, sites: list[Site]) -> list[Trip]:
    """The trip to each site, the most profitable first."""
    now, bodies = game.table.round, game.layout.bodies
    credit, energy = price(CREDIT, now), price(ENERGY, now)
    move, publicity = price(MOVE, now) * 1.15, price(PUBLICITY, now)
    routes, found = routes_from(game, start), []
    for site in sites:
        route = routes[bodies.index(site.planet)]
        costs = site.credits * credit + site.energy * energy + route.cost * move
        found.append(Trip(site.worth + route.publicity * publicity - costs, site, route))
    found.sort(reverse=True)
    return found
