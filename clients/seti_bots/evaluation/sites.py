"""Where a probe can orbit or land, and what the trip there is worth."""

from typing import Final, NamedTuple, TypeAlias

import seti_engine as engine
from seti.v1.actions_pb2 import Action, Land, Orbit
from seti.v1.catalog_pb2 import EFFECT_KIND_GAIN, Effect, PlanetInfo
from seti.v1.components_pb2 import Amount
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import (
    CARDS,
    CATALOG,
    CREDIT,
    DATA,
    ENERGY,
    MOVE,
    ORBIT_COST,
    PUBLICITY,
    Body,
)
from seti_bots.evaluation.prices import Prices, price, priced
from seti_bots.evaluation.routes import CheapestRoute, routes_from


class Site(NamedTuple):
    """An orbit, or a place to land."""

    worth: float
    """The rough price of its reward."""
    planet: Body
    credits: int
    energy: int
    action: int
    orbit: bool = False
    moon: bool = False


Trip: TypeAlias = tuple[float, Site, CheapestRoute]
"""It starts with its profit: the site's reward and the publicity on the way, less all costs."""


class _PricedPlanet:
    """The prices of a planet's rewards."""

    def __init__(self, info: PlanetInfo) -> None:
        self.body = body = info.planet
        self.orbit = engine.action_id(Action(orbit=Orbit(planet=body)))
        self.later_orbiter = priced(info.orbit.effects)
        self.first_orbiter = priced([*info.orbit.effects, *info.first_orbiter.effects])
        self.landings: dict[int, Prices] = {}
        for space, count in enumerate([0, *info.lander_data]):
            data = Effect(kind=EFFECT_KIND_GAIN, gain=Amount(resource=DATA, count=count))
            action = engine.action_id(Action(land=Land(planet=body, bonus_space=space)))
            self.landings[action] = priced([*info.landing.effects, data])
        self.moons: dict[int, Prices] = {}
        for moon in info.moons:
            action = engine.action_id(Action(land=Land(planet=body, moon=moon.moon)))
            self.moons[action] = priced(moon.landing.effects)


_PLANETS: Final = [_PricedPlanet(info) for info in CATALOG.planets]


def open_sites(game: Perspective, *, any_moon: bool = False) -> list[Site]:
    """For each planet its orbit, its best landing, and the moons that the seat may land on."""
    state, seat, now = game.state, game.seat, game.table.round
    for_landers, for_orbiters = _wanted_by_missions(game)
    bodies, sites = state.spaces(), []
    for planet in _PLANETS:
        body = planet.body
        if body not in bodies:
            continue
        orbit = planet.first_orbiter if state.first_orbiter_is_free(body) else planet.later_orbiter
        worth = orbit[now] + for_orbiters.get(body, 0.0)
        sites.append(Site(worth, body, ORBIT_COST.credits, ORBIT_COST.energy, planet.orbit, True))
        extra, energy = for_landers.get(body, 0.0), state.landing_price(seat, body)
        best, *others = state.landing_ids(seat, body, moons=any_moon)
        sites.append(Site(planet.landings[best][now] + extra, body, 0, energy, best))
        for action in others:
            if moon := planet.moons.get(action):
                sites.append(Site(moon[now] + extra, body, 0, energy, action, moon=True))
    return sites


def _wanted_by_missions(game: Perspective) -> tuple[dict[Body, float], dict[Body, float]]:
    """What a lander, and what an orbiter, would add to the seat's missions at each planet."""
    wanted: tuple[dict[Body, float], dict[Body, float]] = ({}, {})
    for mission in game.player.missions:
        card = CARDS[mission.card]
        for planet in card.wanted_planets:
            share = card.reward[game.table.round] / len(card.wanted_planets)
            for by_planet in wanted[: 1 if card.wants_lander else 2]:
                by_planet[planet] = by_planet.get(planet, 0) + share
    return wanted


def trips(game: Perspective, start: int, sites: list[Site]) -> list[Trip]:
    """The trip to each site, the most profitable first."""
    now, bodies = game.table.round, game.state.spaces()
    credit, energy = price(CREDIT, now), price(ENERGY, now)
    move, publicity = price(MOVE, now) * 1.15, price(PUBLICITY, now)
    routes, found = routes_from(game, start), []
    for site in sites:
        route = routes[bodies.index(site.planet)]
        costs = site.credits * credit + site.energy * energy + route.cost * move
        found.append((site.worth + route.publicity * publicity - costs, site, route))
    found.sort(reverse=True)
    return found
