"""Where a probe can go, what the way costs, and what waits there."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from seti.v1.components_pb2 import TECH_PROBE_ASTEROIDS, TECH_PROBE_LANDING, TECH_PROBE_MOONS
from seti_bots.evaluation.prices import price, reward_price
from seti_bots.evaluation.weights import Terms
from seti_engine.card import CARDS, Delivery, When
from seti_engine.game import Game
from seti_engine.pieces import (
    ASTEROIDS,
    COMET,
    CREDIT,
    ENERGY,
    MOVE,
    ORBITER,
    OTHER_PLANETS,
    PUBLICITY,
    Body,
    body_name,
)
from seti_engine.rules.craft import LANDING_PRICE
from seti_engine.rules.planets import PLANETS
from seti_engine.solar_system import NEIGHBOURS, SPACES
from seti_engine.species.mascamites import SAMPLES
from seti_engine.wire import action


class Route(NamedTuple):
    cost: int
    """In movement points."""
    publicity: int
    path: tuple[int, ...]
    """The spaces from the start to the end."""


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


def routes_from(game: Game, start: int) -> list[Route]:
    """The cheapest route to each space, by space. Among equals, the one with most publicity."""
    return _routes(game.layout.bodies, start, TECH_PROBE_ASTEROIDS in game.player.techs[:])


@lru_cache(maxsize=2048)
def _routes(bodies: tuple[Body, ...], start: int, asteroid_tech: bool) -> list[Route]:
    sights = OTHER_PLANETS | ({COMET, ASTEROIDS} if asteroid_tech else {COMET})
    found: dict[int, Route] = {}
    frontier: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, (start,))]
    while len(found) < SPACES:
        cost, missed, path = heappop(frontier)
        space = path[-1]
        if space not in found:
            found[space] = Route(cost, -missed, path)
            cost += 2 if bodies[space] == ASTEROIDS and not asteroid_tech else 1
            for near in NEIGHBOURS[space]:
                if near not in found:
                    heappush(frontier, (cost, missed - (bodies[near] in sights), (*path, near)))
    return [found[space] for space in range(SPACES)]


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
        sites.append(Site(orbit[0] + extra, body, 1, 1, orbit[1], orbit=True))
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


def _planet_wanted(card: int) -> Body | None:
    """The planet at which a card's mission wants an orbiter or a lander."""
    goal = CARDS[card].mission
    if not isinstance(goal, When) or goal.condition.needed > 1:
        return None
    return next((body for body in PLANETS if goal.condition.text.endswith(_AT[body])), None)


_AT = {body: f"lander at {body_name(body)}" for body in PLANETS}
_WANTED = {card: planet for card in CARDS if (planet := _planet_wanted(card))}


def _wanted_by_missions(game: Game) -> dict[Body, float]:
    wanted: dict[Body, float] = {}
    for mission in game.player.missions[:]:
        if (planet := _WANTED.get(mission.card)) and (goal := CARDS[mission.card].mission):
            wanted[planet] = wanted.get(planet, 0) + reward_price(goal.reward, game.table.round)
    return wanted


def trips(game: Game, start: int, sites: list[Site]) -> list[tuple[float, Site, Route]]:
    """Each site with the way there and the rough profit of the whole trip, the best first."""
    now, bodies = game.table.round, game.layout.bodies
    credit, energy = price(CREDIT, now), price(ENERGY, now)
    move, publicity = price(MOVE, now) * 1.15, price(PUBLICITY, now)
    routes, found = routes_from(game, start), []
    for site in sites:
        route = routes[bodies.index(site.planet)]
        costs = site.credits * credit + site.energy * energy + route.cost * move
        found.append((site.worth + route.publicity * publicity - costs, site, route))
    found.sort(reverse=True)
    return found


def probe_terms(
    best_trips: list[list[tuple[float, Site, Route]]], credits: int, energy: int
) -> Terms:
    """`best_trips` has the trips of each probe. No two probes count on the same site."""
    terms: Terms = []
    claimed: list[Site] = []
    for options in best_trips:
        options = [trip for trip in options if trip[1] not in claimed] if claimed else options
        profit, site, route = options[0]
        claimed.append(site)
        terms += [
            ("probe", 1),
            ("probe_profit", max(profit, 0)),
            ("probe_moves_to_go", route.cost),
            ("probe_bound_for_orbit", site.orbit),
        ]
        for profit, site, route in options:
            needed = route.cost + site.energy
            if needed <= energy and site.credits <= credits:
                terms += [("probe_in_reach", 1), ("probe_profit_in_reach", profit)]
                energy -= needed
                break
    if len(best_trips) > 1:
        terms.append(("second_probe", 1))
    return terms


def destinations(game: Game) -> list[Body]:
    """Where the seat's open delivery missions want a capsule."""
    goals = (CARDS[mission.card].mission for mission in game.player.missions[:])
    return [goal.destination for goal in goals if isinstance(goal, Delivery)]


def capsule_terms(game: Game, *_: object) -> Terms:
    terms: Terms = []
    for capsule, planet in zip(game.player.capsules, destinations(game), strict=False):
        route = routes_from(game, capsule.space)[game.layout.space_of(planet)]
        terms += [("capsule", 1), ("capsule_moves_to_go", route.cost)]
    for sample in game.secrets.capsules:
        terms.append(("capsule_sample", reward_price(SAMPLES[sample].effects, game.table.round)))
    return terms
