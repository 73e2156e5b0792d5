"""Choosing an action. It reads the table and the acting seat's own secrets, and nothing else."""

from collections.abc import Callable
from typing import Final

from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION
from seti_bots.playouts import options as kinds
from seti_bots.playouts.answers import answer_worth
from seti_bots.playouts.flights import spare_move
from seti_bots.playouts.options import NONE, OPTIONS, PASS
from seti_bots.playouts.turns import affordable_trip, last_resort, main_worth, start_on
from seti_bots.playouts.worth import CREDIT
from seti_engine import FastState

_MAIN_ACTION: Final[int] = PROMPT_KIND_MAIN_ACTION
_POOR: Final = -0.1
"""In credits. A main action is better than passing unless it seems to lose more."""
_PROBE: Final = 4.0
"""Added to a trip, which frees the seat to launch again."""


class Policy:
    """With `random`, it adds up to `noise` points to the worth of each choice.

    A `beginner` never discards a card for its corner, buys one or exchanges.
    """

    def __init__(
        self, random: Callable[[], float] | None, noise: float = 2.0, *, beginner: bool = False
    ) -> None:
        self._random: Final = random
        self._noise: Final = noise
        self._beginner: Final = beginner
        self._turn = -1
        self._salt = 0.0

    def play_out(self, state: FastState) -> None:
        while not state.table.over:
            state.apply(self.choose(state))

    def choose(self, state: FastState) -> int:
        seat, legal, table = state.to_act(), state.legal_ids(), state.table
        if len(legal) == 1:
            return legal[0]
        if self._random is not None and table.turn.number != self._turn:
            self._turn, self._salt = table.turn.number, self._random()
        action = _plain_gain(legal) if table.prompt.free_actions else NONE
        if action != NONE:
            return action
        if table.prompt.kind == _MAIN_ACTION:
            return self._main_action(state, seat, legal)
        action = spare_move(state, seat) if table.turn.move_points else NONE
        return action if action != NONE and action in legal else self._answer(state, seat, legal)

    def _main_action(self, state: FastState, seat: int, legal: list[int]) -> int:
        poor = _POOR * CREDIT[state.table.round - 1]
        best, chosen = poor, NONE
        for action in legal:
            option = OPTIONS[action]
            if not option.is_free:
                worth = main_worth(state, seat, option)
                if worth > poor and worth + self._blur(action) > best:
                    best, chosen = worth + self._blur(action), action
        trip = affordable_trip(state, seat, discarding=not self._beginner)
        # A trip has no one action, so it takes the noise of one that needs none.
        if trip and trip.worth + _PROBE + self._blur(PASS) > best:
            chosen = trip.action if self._beginner else start_on(state, seat, trip)
        if chosen == NONE and not self._beginner:
            chosen = last_resort(state, seat)
        return chosen if chosen in legal else PASS

    def _answer(self, state: FastState, seat: int, legal: list[int]) -> int:
        best, chosen = 0.0, NONE
        for action in legal:
            option = OPTIONS[action]
            if not option.is_free:
                worth = answer_worth(state, seat, option)
                if worth > 0 or option.kind == kinds.DISCARD:
                    worth += self._blur(action)
                if chosen == NONE or worth > best:
                    best, chosen = worth, action
        return chosen

    def _blur(self, action: int) -> float:
        """The same throughout a turn, so that a flight that is begun is finished."""
        mixed = self._salt * (action + 1) * (action + 2)
        return self._noise * (mixed - int(mixed))


def _plain_gain(legal: list[int]) -> int:
    """A free action that is never wrong by much: finishing a mission, or placing data."""
    chosen = NONE
    for action in legal:
        option = OPTIONS[action]
        if option.kind == kinds.COMPLETE_MISSION or option.kind == kinds.DELIVER or option.lower:
            return action
        if option.kind == kinds.PLACE_DATA:
            chosen = action
    return chosen
