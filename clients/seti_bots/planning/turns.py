"""The turns worth trying from a position: each main action, with what it takes to get there."""

from collections.abc import Iterator
from typing import Final

from seti.v1.catalog_pb2 import EFFECT_KIND_LAND
from seti.v1.state_pb2 import PROMPT_KIND_END_TURN
from seti_bots.evaluation import TUNED, Evaluation, Weights
from seti_bots.evaluation.memory import Memory
from seti_bots.evaluation.pieces import (
    ANALYZE_COST,
    CARDS,
    COMPUTER_SPACES,
    DATA,
    EXCHANGE_PRICE,
    LAUNCH_COST,
    MOVE,
    PUBLICITY,
    RESEARCH_PRICE,
    SCAN_COST,
    Resource,
)
from seti_bots.evaluation.routes import CheapestRoute
from seti_bots.evaluation.sites import open_sites, trips
from seti_bots.planning.actions import (
    ANALYZE,
    CARD_OF,
    END_TURN,
    KINDS,
    LAUNCH,
    PASS,
    PLACE_ON_TOP,
    PLAY,
    RESEARCH,
    SCAN,
)
from seti_bots.planning.free_actions import FreeActions
from seti_bots.planning.lines import Line
from seti_engine import FastState, GameState

_LANDINGS: Final = {number for number, card in CARDS.items() if EFFECT_KIND_LAND in card.effects}


class Turn:
    __slots__ = ("opening", "outcome")

    def __init__(self, opening: Line, outcome: Line) -> None:
        self.opening = opening
        """Up to and including the main action."""
        self.outcome = outcome
        """With the action's choices made, and its gains put to use."""


class TurnPlanner(FreeActions):
    """Plans whole turns for one seat."""

    def begin(self, line: Line) -> Line:
        """Take up the turn that the line has reached."""
        self.turn = line.state.table.turn.number
        return self.take_gains(line)

    def turns(self, line: Line, *, exchanging: bool, tries: int = 2) -> list[Turn]:
        """A turn for each main action but passing, the best first.

        With `exchanging`, also for those that the seat must first exchange or buy for. `tries` is
        how many destinations are tried for each probe.
        """
        openings = [
            *self._plain_actions(line, exchanging),
            *self._cards(line, exchanging),
            *self._trips(line, exchanging, tries),
        ]
        turns = [Turn(opening, self.take_gains(opening)) for opening in openings if opening]
        return sorted(turns, key=lambda turn: self.value(turn.outcome), reverse=True)

    def turns_after_free_actions(self, line: Line) -> list[Turn]:
        """Those that open up once the seat has bought, discarded or moved where that pays."""
        improved = self.improve(line)
        return [] if improved is line else self.turns(improved, exchanging=True)

    def finish(self, line: Line) -> Line:
        """Play the rest of the turn thoroughly, short of ending it."""
        with self.thoroughly():
            return self.improve(self.take_gains(line))

    def endings(self, line: Line, most: int) -> list[Line]:
        """Ways to play the rest of the turn, which differ in the open decision, the best first.

        The best also comes with the free actions that improve it, which could as well wait.
        """
        with self.thoroughly():
            answers = [] if self.at_rest(line) else self.shortlist(line)
            lines = sorted((self.take(line, each) for each in answers), key=self.value)
            endings = [self.take_gains(each) for each in lines[::-1][:most] or [line]]
            return [self.improve(endings[0]), *endings]

    def value_of_passing(self, line: Line) -> float:
        return self.evaluation.value(line.state, passing=True)

    def pass_round(self, line: Line) -> Line:
        """Make the most of what can't be kept, and pass."""
        return self.step(self.improve(line, passing=True), PASS)

    def end(self, line: Line) -> Line:
        """End the turn, if the engine has not, and decide what falls due after it."""
        if line.state.table.prompt.kind != PROMPT_KIND_END_TURN:
            return line
        return self.settle(self.step(line, END_TURN), last=True)

    def _pay_for(
        self,
        line: Line,
        main: int,
        credits: int,
        energy: int,
        exchanging: bool,
        keep: int = 0,
        last: bool = False,
    ) -> Line | None:
        """Start on a main action, if it is legal or can be made so."""
        if main in line.options:
            return self.step(line, main, last)
        paid = self.afford(line, credits, energy, keep) if exchanging else None
        return self.step(paid, main, last=True) if paid and main in paid.options else None

    def _plain_actions(self, line: Line, exchanging: bool) -> Iterator[Line | None]:
        player = line.state.table.players[self.seat]
        if line.state.can_launch(self.seat):
            yield self._pay_for(line, LAUNCH, LAUNCH_COST.credits, LAUNCH_COST.energy, exchanging)
        yield self._pay_for(line, SCAN, SCAN_COST.credits, SCAN_COST.energy, exchanging)
        missing = COMPUTER_SPACES - player.computer_data - player.data
        if filled := self._discard_for(line, DATA, missing):
            for place in PLACE_ON_TOP[player.computer_data :]:
                if place in filled.options:
                    filled = self.take(filled, place)
            yield self._pay_for(filled, ANALYZE, ANALYZE_COST.credits, ANALYZE_COST.energy, True)
        if with_publicity := self._discard_for(line, PUBLICITY, RESEARCH_PRICE - player.publicity):
            yield self._pay_for(with_publicity, RESEARCH, 0, 0, False)

    def _discard_for(self, line: Line, resource: Resource, missing: int) -> Line | None:
        if missing <= 0:
            return line
        corners = self.corners(line, resource)
        if sum(CARDS[CARD_OF[each]].corner_count for each in corners) < missing:
            return None
        for corner in corners:
            if missing > 0 and corner in line.options:
                missing -= CARDS[CARD_OF[corner]].corner_count
                line = self.take(line, corner)
        return line

    def _cards(self, line: Line, exchanging: bool) -> Iterator[Line | None]:
        seen = self.evaluation.seen
        for card in line.state.secrets(self.seat).hand:
            if card in seen and card not in _LANDINGS:
                yield self._play(line, card, exchanging)
        if exchanging:
            credits = line.state.table.players[self.seat].credits
            for each in line.options:
                card = CARD_OF[each] if KINDS[each] == "buy_card" else 0
                if card and card in seen and CARDS[card].price <= credits:
                    yield self._play(self.step(line, each), card, False)

    def _play(self, line: Line, card: int, exchanging: bool) -> Line | None:
        return self._pay_for(line, PLAY[card], *_cost(card), exchanging, card)

    def _trips(self, line: Line, exchanging: bool, tries: int) -> Iterator[Line | None]:
        """Flying to a planet, and then orbiting or landing, by the main action or by a card."""
        game = self.evaluation.game(line.state)
        player, hand = game.player, line.state.secrets(self.seat).hand
        means = player.energy + len(self.corners(line, MOVE))
        if exchanging:
            means += (player.credits + len(hand)) // EXCHANGE_PRICE
        for space in dict.fromkeys(player.probes):
            options = self.evaluation.travel.trips(game, space)
            near = [(s, route) for _, s, route in options if route.cost + s.energy <= means]
            near[tries:] = [(site, route) for site, route in near[tries:] if not route.cost]
            for site, route in near:
                if there := self._go(line, route, site.credits, site.energy):
                    flown = there is not line
                    yield self._pay_for(
                        there, site.action, site.credits, site.energy, True, last=flown
                    )
            for card in hand:
                if card in _LANDINGS and card in self.evaluation.seen:
                    sites = open_sites(game, any_moon=CARDS[card].lands_on_moons)
                    free = [site._replace(energy=0) for site in sites if not site.orbit]
                    routes = [each for _, _, each in trips(game, space, free) if each.cost <= means]
                    for route in list(dict.fromkeys(routes))[: tries - 1]:
                        if there := self._go(line, route, *_cost(card), card):
                            yield self._play(there, card, True)

    def _go(
        self, line: Line, route: CheapestRoute, credits: int, energy: int, keep: int = 0
    ) -> Line | None:
        """Fly a route, and have so many credits and so much energy left."""
        if not route.cost:
            return line
        spare = line.state.table.players[self.seat].energy - energy
        line = self.discard_for_moves(line, route.cost, spare, keep)
        energy += max(0, route.cost - line.state.table.turn.move_points)
        paid = self.afford(line, credits, energy, keep)
        return paid and self.fly(paid, route)


def planner_for(
    state: FastState | GameState, seat: int, weights: Weights = TUNED, memory: Memory | None = None
) -> tuple[TurnPlanner, Line]:
    """A planner for the seat that is to act, and the line that its plans start from."""
    root = FastState(state)
    alone = root.clone()
    # With the others out of the way, the rival too, the seat's own turns follow one another.
    for other, player in enumerate(alone.table.players):
        if other != seat:
            player.passed = True
    evaluation = Evaluation(root, seat, weights, memory)
    return TurnPlanner(evaluation, root.table.turn.number), Line(alone)


def _cost(card: int) -> tuple[int, int]:
    """In credits and in energy."""
    cost = CARDS[card].cost
    return cost.credits, cost.energy
