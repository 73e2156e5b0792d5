"""The rival's flights: the target, the route, and the orbit or landing."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..chance import Chance
from ..core import Context, Effect
from ..decisions import Do
from ..pieces import ASTEROIDS, COMET, EARTH, LANDER, ORBITER, PROBE, PUBLICITY, is_other_planet
from ..rules import craft
from ..rules.planets import PLANETS
from ..rules.probes import VISIT_PUBLICITY
from ..rules.resources import gain
from ..solar_system import NEIGHBOURS, Layout, distance
from ..species import mascamites
from .actions import RivalAction
from .board import by_arrow, spend_tech

_MOONS_FROM_THE_LEFT: Final[list[e.Moon]] = [
    e.MOON_PHOBOS_AND_DEIMOS,
    e.MOON_CALLISTO, e.MOON_GANYMEDE, e.MOON_EUROPA, e.MOON_IO,
    e.MOON_TITAN, e.MOON_ENCELADUS,
    e.MOON_TITANIA,
    e.MOON_TRITON,
]  # fmt: skip


class Fly(RivalAction):
    def __init__(
        self,
        targets: dict[e.Body, int],
        prefer: e.CraftKind,
        *,
        only_lands: bool = False,
        takes_sample: bool = False,
    ) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_FLY, ())
        self.targets: Final = targets
        """The movement points for each planet, in the order tried."""
        self.prefer: Final = prefer
        self.only_lands: Final = only_lands
        self.takes_sample: Final = takes_sample

    def is_possible(self, game: Context) -> bool:
        return bool(game.player.probes and self._route(game.layout()))

    def parts(self) -> list[Effect]:
        return [self, Do(_take_sample)] if self.takes_sample else [self]

    def run(self, game: Context) -> None:
        route, bodies = self._route(game.layout()), game.layout().bodies
        for space in route[1:]:
            start, body = game.player.probes[0], bodies[space]
            game.player.probes[0] = space
            if game.recording:
                game.events.append(events.moved(game.seat, start, space, 0, body, False))
            if _gives_publicity(body):
                gain(game, PUBLICITY, VISIT_PUBLICITY, causes.VISIT[body])
        planet = game.step.planet = bodies[route[-1]]
        craft.place_craft(game, self._arrival(game, planet))

    def _route(self, layout: Layout) -> list[int]:
        """The spaces from Earth to the first target within reach. Empty if there is none."""
        for planet, moves in self.targets.items():
            routes = _routes(layout, [layout.space_of(EARTH)], layout.space_of(planet), moves)
            if routes:
                return max(routes, key=lambda route: (_publicity(layout, route), -len(route)))
        return []

    def _arrival(self, game: Context, planet: e.Body) -> Option:
        """SOLO-28 and SOLO-29."""
        options: list[Option] = []
        craft.add_landings(game, planet, options, moons=True)
        moons = [it for moon in _MOONS_FROM_THE_LEFT for it in options if it.moon == moon]
        if moons and spend_tech(game, PROBE):
            return by_arrow(game, moons)
        data = [0, *PLANETS[planet].lander_data]
        landing = max([it for it in options if not it.moon], key=lambda it: data[it.bonus_space])
        first_orbiter = craft.is_first_orbiter(game, planet)
        if self.only_lands:
            kind = LANDER
        elif first_orbiter != bool(landing.bonus_space):
            kind = ORBITER if first_orbiter else LANDER
        else:
            kind = self.prefer
        return landing if kind == LANDER else game.actions.orbit[planet]


def _routes(layout: Layout, flown: list[int], target: int, moves: int) -> list[list[int]]:
    """Every way on to the target that enters no space twice."""
    here = flown[-1]
    if here == target:
        return [flown]
    # The rival's techs have no abilities, so leaving asteroids always costs the extra point.
    moves -= 2 if layout.bodies[here] == ASTEROIDS else 1
    routes: list[list[int]] = []
    for space in NEIGHBOURS[here]:
        if space not in flown and distance(space, target) <= moves:
            routes += _routes(layout, [*flown, space], target, moves)
    return routes


def _gives_publicity(body: e.Body) -> bool:
    return body == COMET or is_other_planet(body)


def _publicity(layout: Layout, route: list[int]) -> int:
    return len([space for space in route if _gives_publicity(layout.bodies[space])])


def _take_sample(game: Context) -> None:
    planet, board = game.step.planet, game.table.mascamites.board
    lying = mascamites.lying_at(game.state, planet)
    if not lying:
        return
    sample = Chance(game.state.hidden.secret, "solo/sample", len(board)).pick(list(lying))
    mascamites.take_from(game, planet, sample)
    board.append(sample)
    if game.recording:
        game.events.append(events.rival_sample_taken(game.seat, planet, sample))
