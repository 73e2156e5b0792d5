"""The cheapest ways across the solar system."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import Final

from seti.v1.components_pb2 import BODY_COMET, TECH_PROBE_ASTEROIDS
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import CATALOG, PLANETS

PUBLICITY_BODIES: Final = PLANETS | {BODY_COMET}
"""What is worth a detour to any probe."""
_NEIGHBOURS: Final = [space.neighbours[:] for space in CATALOG.spaces]


class CheapestRoute:
    __slots__ = ("cost", "path", "publicity")

    def __init__(self, cost: int, publicity: int, path: tuple[int, ...]) -> None:
        self.cost = cost
        """In movement points."""
        self.publicity = publicity
        self.path = path
        """The spaces from the start to the end."""


class _Map:
    """What leaving and visiting each space means to a seat."""

    def __init__(self, game: Perspective) -> None:
        self.costs = game.state.move_costs(game.seat)
        self.publicity = game.state.visit_publicity(game.seat)


_MAPS: Final[dict[tuple[int, bool], _Map]] = {}


def routes_from(game: Perspective, start: int) -> list[CheapestRoute]:
    """The cheapest route to each space, by space. Among equals, the one with most publicity."""
    # The engine keeps one tuple for good for each position of the discs.
    key = (id(game.state.spaces()), TECH_PROBE_ASTEROIDS in game.player.techs)
    return _routes(_MAPS.get(key) or _MAPS.setdefault(key, _Map(game)), start)


@lru_cache(maxsize=4096)
def _routes(spaces: _Map, start: int) -> list[CheapestRoute]:
    costs, publicity = spaces.costs, spaces.publicity
    found: dict[int, CheapestRoute] = {}
    best: dict[int, tuple[int, int]] = {}
    frontier: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, (start,))]
    while len(found) < len(costs):
        cost, missed, path = heappop(frontier)
        space = path[-1]
        if space not in found:
            found[space] = CheapestRoute(cost, -missed, path)
            cost += costs[space]
            for near in _NEIGHBOURS[space]:
                rank = (cost, missed - publicity[near])
                if near not in found and rank <= best.get(near, rank):
                    best[near] = rank
                    heappush(frontier, (*rank, (*path, near)))
    return [found[space] for space in range(len(costs))]
