"""Free actions: those that follow every action, those that pay for one, and those worth a try.

Each is taken for a purpose or for a strict gain, and each uses something up, so none can loop.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from seti.v1.components_pb2 import SPECIES_CENTAURIANS
from seti_bots.evaluation import Evaluation
from seti_bots.evaluation.pieces import (
    CARD,
    CARDS,
    CREDIT,
    DATA,
    ENERGY,
    EXCHANGE_PRICE,
    HAND_LIMIT,
    MOVE,
    PLANETS,
    PUBLICITY,
    RESEARCH_PRICE,
    Resource,
)
from seti_bots.evaluation.prices import price
from seti_bots.evaluation.probes import destinations
from seti_bots.evaluation.routes import PUBLICITY_BODIES, CheapestRoute, routes_from
from seti_bots.planning.actions import ACTIONS, CARD_OF, DISCARD, EXCHANGE, KINDS, MOVES, USE_CORNER
from seti_bots.planning.choices import Chooser
from seti_bots.planning.lines import Line

_SMALLEST_GAIN: Final = 0.05


class FreeActions(Chooser):
    """Extends lines within one turn."""

    def __init__(self, evaluation: Evaluation, turn: int) -> None:
        super().__init__(evaluation)
        self.turn = turn
        """The number of the turn being planned."""

    def take_gains(self, start: Line, last: bool = False) -> Line:
        """Settle, and take what is there for the taking: missions, data and movement points."""
        line = self.settle(start, last)
        while not self._turn_over(line):
            further = self._next_gain(line, last or line is not start)
            if further is None:
                break
            line = self.settle(further, last=True)
        return line

    def _next_gain(self, line: Line, last: bool) -> Line | None:
        """`last` holds only if there is one."""
        table = line.state.table
        player = table.players[self.seat]
        if player.missions or player.data:
            options = line.options
            for each in options:
                if KINDS[each] in ("complete_mission", "deliver"):
                    return self.take(line, each, last)
            if places := [each for each in options if KINDS[each] == "place_data"]:
                # The lower spaces come last, and mostly pay best.
                tried = [places[0], *places[1:][-1:]] if self.thorough else places[-1:]
                # The Centaurians' best spaces cost data from the pool.
                saving = any(alien.species == SPECIES_CENTAURIANS for alien in table.aliens)
                if not saving or player.data > 3:
                    return self.take_best(line, tried, last)
                placed = self.take_best(line, tried)
                if self.value(placed) > self.value(line):
                    return placed
        if table.turn.move_points and table.prompt.free_actions:
            flown = self.best([line, *self._flights(line, table.turn.move_points)])
            if self.value(flown) > self.value(line) + _SMALLEST_GAIN:
                return flown
        return None

    def _turn_over(self, line: Line) -> bool:
        return line.state.table.turn.number != self.turn

    def _flights(self, line: Line, points: int) -> Iterator[Line]:
        """Ways to spend some movement points: to a planet or a comet, or on towards a good site."""
        game = self.evaluation.game(line.state)
        player, bodies = game.player, game.state.spaces()
        for space in dict.fromkeys(player.probes):
            routes = routes_from(game, space)
            reach = points + min(player.energy, 1)
            ends = [
                end
                for end, route in enumerate(routes)
                if 0 < route.cost <= reach
                and (bodies[end] in PUBLICITY_BODIES or game.table.turn.effects)
                if route.cost <= points or bodies[end] in PLANETS
            ]
            for _, _, route in self.evaluation.travel.trips(game, space)[
                : 3 if self.thorough else 1
            ]:
                ends += [end for end in route.path[1:] if routes[end].cost <= points][-1:]
            for end in dict.fromkeys(ends):
                if flown := self.fly(line, routes[end]):
                    yield flown
        for capsule, planet in zip(player.capsules, destinations(game), strict=False):
            routes = routes_from(game, capsule.space)
            path = routes[game.state.spaces().index(planet)].path
            for end in [end for end in path[1:] if routes[end].cost <= points][-1:]:
                if flown := self.fly(line, routes[end], capsule.id):
                    yield flown

    def fly(self, line: Line, route: CheapestRoute, capsule: int = 0) -> Line | None:
        for flown, (start, end) in enumerate(pairwise(route.path)):
            move = MOVES[start, end, capsule]
            if move not in line.options or self._turn_over(line):
                return None
            line = self.take(line, move, last=flown > 0)
        return line

    def corners(self, line: Line, resource: Resource) -> list[int]:
        """The actions that discard a known card for this resource, the cheapest card first."""
        hand, seen = line.state.secrets(self.seat).hand, self.evaluation.seen
        cards = [card for card in hand if card in seen and CARDS[card].corner == resource]
        cards.sort(key=self.evaluation.card_worth)
        return [USE_CORNER[card] for card in cards]

    def discard_for_moves(self, line: Line, moves: int, spare_energy: int, keep: int = 0) -> Line:
        """Discard for movement where energy is short, or dearer than the card."""
        energy = price(ENERGY, self.evaluation.round)
        for corner in self.corners(line, MOVE):
            missing = moves - line.state.table.turn.move_points
            wanted = missing > spare_energy or self.card_worth(corner) < energy
            if missing > 0 and wanted and CARD_OF[corner] != keep and corner in line.options:
                line = self.take(line, corner)
        return line

    def afford(self, line: Line, credits: int, energy: int, keep: int = 0) -> Line | None:
        """Exchange until the seat has so much. None if it can't, without the card `keep`."""
        for _ in range(4):
            player = line.state.table.players[self.seat]
            spare = {CREDIT: player.credits - credits, ENERGY: player.energy - energy}
            lacking = min(spare, key=spare.__getitem__)
            if spare[lacking] >= 0:
                return line
            hand = [card for card in line.state.secrets(self.seat).hand if card != keep]
            means = sum(max(0, count) // EXCHANGE_PRICE for count in (*spare.values(), len(hand)))
            if means < -sum(min(0, count) for count in spare.values()):
                return None
            ways = []
            if max(spare.values()) >= EXCHANGE_PRICE:
                exchange = EXCHANGE[ENERGY if lacking == CREDIT else CREDIT, lacking]
                ways.append(self._in_order(line, exchange))
            if len(hand) >= EXCHANGE_PRICE:
                cheapest = sorted(hand, key=self.evaluation.card_worth)[:EXCHANGE_PRICE]
                discards = [DISCARD[card] for card in cheapest]
                exchange = EXCHANGE[CARD, lacking]
                ways.append(self._in_order(line, exchange, *discards))
            if not line.state.table.prompt.free_actions or not any(ways):
                return None
            line = self.best([way for way in ways if way])
        return None

    def _in_order(self, line: Line, first: int, *then: int) -> Line | None:
        """Take an action, and those of the next that the engine doesn't take by itself."""
        if first not in line.options:
            return None
        line = self.step(line, first)
        for each in then:
            if each in line.options:
                line = self.step(line, each, last=True)
        return line

    def improve(self, line: Line, *, passing: bool = False) -> Line:
        """Take free actions for as long as one of them raises the estimate."""

        def value(line: Line) -> float:
            return self.evaluation.value(line.state, passing=True) if passing else self.value(line)

        current = value(line)
        while not self._turn_over(line) and line.state.table.prompt.free_actions:
            lines = [self.take_gains(each, last=True) for each in self._extras(line, passing)]
            tried = [(value(each), each) for each in lines]
            best, further = max(tried, key=lambda each: each[0], default=(current, line))
            if best <= current + _SMALLEST_GAIN:
                break
            current, line = best, further
        return line

    def _extras(self, line: Line, passing: bool) -> Iterator[Line]:
        game = self.evaluation.game(line.state)
        player = game.player
        # Publicity does nothing at once, so that discard can wait until it pays for something.
        for resource in (PUBLICITY, DATA, MOVE) if passing else (DATA, MOVE):
            if resource != MOVE or player.probes or player.capsules:
                for corner in self.corners(line, resource)[:1]:
                    yield self.take(line, corner)
        if purchases := [each for each in line.options if KINDS[each] == "buy_card"]:
            best = max(purchases, key=self.card_worth)
            if passing or self.card_worth(best) > 2 * self.evaluation.worth("publicity"):
                yield self.take(line, best)
        if passing and player.hand_size > HAND_LIMIT + 1:
            for resource in (CREDIT, ENERGY):
                yield self.take(line, EXCHANGE[CARD, resource])
        for capsule, planet in zip(player.capsules, destinations(game), strict=False):
            route = routes_from(game, capsule.space)[game.state.spaces().index(planet)]
            with_moves = self.discard_for_moves(line, route.cost, player.energy)
            if route.cost and (flown := self.fly(with_moves, route, capsule.id)):
                yield flown
        if player.energy and (passing or player.missions or player.publicity == RESEARCH_PRICE - 1):
            for each in line.options:
                if KINDS[each] == "move" and (
                    passing or game.state.spaces()[ACTIONS[each].move.to_space] in PUBLICITY_BODIES
                ):
                    yield self.take(line, each)
