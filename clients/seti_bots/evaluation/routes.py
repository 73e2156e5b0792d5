"""The cheapest ways across the solar system."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from seti.v1.components_pb2 import TECH_PROBE_ASTEROIDS
from seti_engine.game import Game
from seti_engine.pieces import (
    ASTEROIDS,
    COMET,
    OTHER_PLANETS,
    Body,
)
from seti_engine.solar_system import NEIGHBOURS, SPACES

SIGHTS = OTHER_PLANETS | {COMET}
"""What gives publicity to every probe that comes by."""


class Route(NamedTuple):
    cost: int
    """In movement points."""
    publicity: int
    path: tuple[int, ...]
    """The spaces from the start to the end."""


def routes_from(game: Game, start: int) -> list[Route]:
    """The cheapest route to each space, by space. Among equals, the one with most publicity."""
    return _routes(game.layout.bodies, start, TECH_PROBE_ASTEROIDS in game.player.techs[:])


@lru_cache(maxsize=2048)
def _routes(bodies: tuple[Body, ...], start: int, asteroid_tech: bool) -> list[Route]:
    sights = SIGHTS | {ASTEROIDS} if asteroid_tech else SIGHTS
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
