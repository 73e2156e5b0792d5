"""Imagined positions, for bots that have no engine of their own."""

import random
from collections.abc import Sequence

from seti.v1.exec_protocol_pb2 import ExecApply, ExecPosition, ExecSample
from seti_engine import (
    Event,
    FastState,
    GameState,
    SetiError,
    View,
    action_id,
    action_of,
    events_for,
)

_MOST_POSITIONS = 50_000
_KEPT_READY = 2_000
"""Older positions are serialized, which takes a fifth of the memory."""


class LookAhead:
    """The positions of one decision. They grow from the bot's view alone, so they tell no secret.

    A question that can't be answered raises `SetiError`.
    """

    def __init__(self, view: View, rng: random.Random) -> None:
        self.view = view
        self._rng = rng
        self._positions: list[FastState | bytes] = []

    def sample(self, question: ExecSample) -> ExecPosition:
        viewer = self._viewer(question)
        rng = random.Random(question.seed) if question.HasField("seed") else self._rng
        return self._keep(FastState.sample(self.view, rng), None, viewer, ())

    def apply(self, question: ExecApply) -> ExecPosition:
        viewer = self._viewer(question)
        if question.position >= len(self._positions):
            raise SetiError(f"there is no position {question.position} in this decision")
        kept = self._positions[question.position]
        state = FastState(GameState.FromString(kept) if isinstance(kept, bytes) else kept)
        if state.is_over():
            raise SetiError(f"the game is over in position {question.position}")
        if question.HasField("index"):
            legal = state.legal_ids()
            if question.index >= len(legal):
                raise SetiError(f"position {question.position} has only {len(legal)} actions")
            action = legal[question.index]
        else:
            action = action_id(question.action)
        events = []
        if viewer is None:
            state.apply(action)
        else:
            events = state.apply_with_events(action)
        return self._keep(state, question.position if question.in_place else None, viewer, events)

    def _viewer(self, question: ExecSample | ExecApply) -> int | None:
        if question.view_for >= len(self.view.table.players):
            raise SetiError(f"there is no seat {question.view_for}")
        return question.view_for if question.HasField("view_for") else None

    def _keep(
        self,
        state: FastState,
        number: int | None,
        viewer: int | None,
        events: Sequence[Event],
    ) -> ExecPosition:
        if number is None:
            number = len(self._positions)
            if number == _MOST_POSITIONS:
                raise SetiError(f"a decision holds {_MOST_POSITIONS} positions; apply in place")
            self._positions.append(b"")
            older = self._positions[number - _KEPT_READY] if number >= _KEPT_READY else b""
            if not isinstance(older, bytes):
                self._positions[number - _KEPT_READY] = older.to_state().SerializeToString()
        self._positions[number] = state
        position = ExecPosition(id=number, scores=state.scores())
        if not state.is_over():
            position.to_act = state.to_act()
            position.actions.extend(map(action_of, state.legal_ids()))
        if viewer is not None:
            position.view.CopyFrom(state.view(viewer))
            position.events.extend(events_for(events, viewer))
        return position
