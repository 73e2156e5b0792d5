"""Where a probe should go, and its next move on the way."""

from math import inf
from typing import Final

from seti.v1 import components_pb2 as pb
from seti.v1.catalog_pb2 import MAIN_ACTION_ORBIT
from seti_bots.playouts.options import NONE, OPTIONS, id_of
from seti_bots.playouts.worth import CATALOG, ENERGY, price_of, worth_of
from seti_engine import FastState

_ASTEROID_TECH: Final[int] = pb.TECH_PROBE_ASTEROIDS
_ORBITS: Final[dict[int, int]] = {
    planet.planet: id_of("orbit", planet=planet.planet) for planet in CATALOG.planets
}
_FIRST_ORBITER: Final[dict[int, list[float]]] = {
    planet.planet: worth_of(planet.first_orbiter.effects) for planet in CATALOG.planets
}
_ORBITING: Final = worth_of([], price_of(MAIN_ACTION_ORBIT))
_MOVES_TO: Final = [
    [(near, id_of("move", from_space=near, to_space=space)) for near in each.neighbours]
    for space, each in enumerate(CATALOG.spaces)
]
# A move is counted at less than its energy, since it often brings publicity, or comes from a card.
_MOVE_PRICE: Final = 0.6
_FAR: Final = 1000


class Approach:
    """The cheapest ways to one planet. Among equals, those with most publicity."""

    def __init__(self, planet: int, goal: int, costs: list[int], publicity: list[int]) -> None:
        self.planet: Final = planet
        self.distances: Final = [_FAR] * len(costs)
        """In movement points, by space."""
        self.moves: Final = [NONE] * len(costs)
        self.costs: Final = costs
        gains, waiting = [0] * len(costs), [goal]
        self.distances[goal] = 0
        while waiting:
            space = waiting.pop(0)
            for near, move in _MOVES_TO[space]:
                distance, known = self.distances[space] + costs[near], self.distances[near]
                gain = gains[space] + publicity[space]
                if distance < known or (distance == known and gain > gains[near]):
                    self.distances[near], self.moves[near], gains[near] = distance, move, gain
                    waiting.append(near)


_APPROACHES: Final[dict[tuple[int, bool], list[Approach]]] = {}


def _approaches(state: FastState, seat: int) -> list[Approach]:
    spaces = state.spaces()
    # The engine keeps one tuple for good for each position of the discs.
    key = id(spaces), _ASTEROID_TECH in state.table.players[seat].techs
    found = _APPROACHES.get(key)
    if found is None:
        costs, publicity = state.move_costs(seat), state.visit_publicity(seat)
        found = _APPROACHES[key] = [
            Approach(body, space, costs, publicity)
            for space, body in enumerate(spaces)
            if body in _ORBITS
        ]
    return found


class PlayoutTrip:
    """A flight to a planet, and an orbit or a landing there."""

    def __init__(self, worth: float, action: int, step_cost: int, energy: int) -> None:
        self.worth: Final = worth
        """Less what it costs."""
        self.action: Final = action
        """The first move, or without one the orbit or the landing."""
        self.step_cost: Final = step_cost
        """The movement points for that move."""
        self.energy: Final = energy
        """For all of it, if energy pays for every move."""


def best_trip(state: FastState, seat: int, energy: int, moves: int) -> PlayoutTrip | None:
    """The best that so much energy, and so many other movement points, can pay for."""
    player, now = state.table.players[seat], state.table.round - 1
    best: PlayoutTrip | None = None
    for approach in _approaches(state, seat):
        planet = approach.planet
        for space in player.probes:
            distance = approach.distances[space]
            left = energy - max(0, distance - moves)
            if left < 1:
                continue
            worth, action, price = -inf, NONE, 1
            if player.credits:
                action = _ORBITS[planet]
                worth = OPTIONS[action].reward[now] + _ORBITING[now]
                if state.first_orbiter_is_free(planet):
                    worth += _FIRST_ORBITER[planet][now]
            landing_price = state.landing_price(seat, planet)
            if landing_price <= left:
                for landing in state.landing_ids(seat, planet):
                    landed = OPTIONS[landing].reward[now] - landing_price * ENERGY[now]
                    if landed > worth:
                        worth, action, price = landed, landing, landing_price
            worth -= _MOVE_PRICE * distance * ENERGY[now]
            if action != NONE and (best is None or worth > best.worth):
                first = approach.moves[space] if distance else action
                step_cost = approach.costs[space] if distance else 0
                best = PlayoutTrip(worth, first, step_cost, distance + price)
    return best


def best_landing(state: FastState, seat: int) -> float:
    """What a landing that a card gives would bring now."""
    spaces, now, best = state.spaces(), state.table.round - 1, 0.0
    for space in state.table.players[seat].probes:
        if spaces[space] in _ORBITS:
            for landing in state.landing_ids(seat, spaces[space]):
                best = max(best, OPTIONS[landing].reward[now])
    return best


def spare_move(state: FastState, seat: int) -> int:
    """A move towards a planet, for movement points that would otherwise be lost."""
    spaces, now = state.spaces(), state.table.round - 1
    best, move = -inf, NONE
    for space in state.table.players[seat].probes:
        if spaces[space] not in _ORBITS:
            for approach in _approaches(state, seat):
                reward = OPTIONS[_ORBITS[approach.planet]].reward[now]
                worth = reward - approach.distances[space] * ENERGY[now]
                if worth > best and approach.costs[space] <= state.table.turn.move_points:
                    best, move = worth, approach.moves[space]
    return move
