"""The cheapest ways across the solar system."""

from functools import lru_cache
from typing import Final

from mypy_extensions import mypyc_attr

from seti.v1.components_pb2 import BODY_COMET, TECH_PROBE_ASTEROIDS
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import CATALOG, PLANETS

PUBLICITY_BODIES: Final = PLANETS | {BODY_COMET}
"""What is worth a detour to any probe."""
_UNREACHED: Final = 20
"""More than any route costs."""
_NEIGHBOURS: Final = [space.neighbours[:] for space in CATALOG.spaces]


@mypyc_attr(acyclic=True)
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
    found = [CheapestRoute(_UNREACHED, 0, ())] * len(costs)
    found[start] = CheapestRoute(0, 0, (start,))
    # Every step costs something, so a route is final by the time that its cost comes up.
    for cost in range(_UNREACHED):
        for space, route in enumerate(found):
            if route.cost == cost:
                for near in _NEIGHBOURS[space]:
                    further, gained = cost + costs[space], route.publicity + publicity[near]
                    known = found[near]
                    if further > known.cost or (further == known.cost and gained < known.publicity):
                        continue
                    path = (*route.path, near)
                    if further < known.cost or gained > known.publicity or path < known.path:
                        found[near] = CheapestRoute(further, gained, path)
    return found
