"""Imagined positions, for bots that have no engine of their own."""

import random
from collections.abc import Sequence

import seti_engine as engine
from seti.v1.exec_protocol_pb2 import ExecApply, ExecPosition, ExecSample
from seti_engine import Event, GameState, SetiError, View

_MOST_POSITIONS = 50_000


class LookAhead:
    """The positions of one decision. They grow from the bot's view alone, so they tell no secret.

    A question that can't be answered raises `SetiError`.
    """

    def __init__(self, view: View, rng: random.Random) -> None:
        self._view = view
        self._rng = rng
        self._positions: list[bytes] = []

    def sample(self, question: ExecSample) -> ExecPosition:
        viewer = self._viewer(question)
        rng = random.Random(question.seed) if question.HasField("seed") else self._rng
        return self._keep(engine.sample_state(self._view, rng), None, viewer, ())

    def apply(self, question: ExecApply) -> ExecPosition:
        viewer = self._viewer(question)
        if question.position >= len(self._positions):
            raise SetiError(f"there is no position {question.position} in this decision")
        state = GameState.FromString(self._positions[question.position])
        if engine.is_over(state):
            raise SetiError(f"the game is over in position {question.position}")
        action = question.action
        if question.HasField("index"):
            legal = engine.legal_actions(state)
            if question.index >= len(legal):
                raise SetiError(f"position {question.position} has only {len(legal)} actions")
            action = legal[question.index]
        events = engine.apply(state, action)
        return self._keep(state, question.position if question.in_place else None, viewer, events)

    def _viewer(self, question: ExecSample | ExecApply) -> int | None:
        if question.view_for >= len(self._view.table.players):
            raise SetiError(f"there is no seat {question.view_for}")
        return question.view_for if question.HasField("view_for") else None

    def _keep(
        self, state: GameState, number: int | None, viewer: int | None, events: Sequence[Event]
    ) -> ExecPosition:
        if number is None:
            number = len(self._positions)
            if number == _MOST_POSITIONS:
                raise SetiError(f"a decision holds {_MOST_POSITIONS} positions; apply in place")
            self._positions.append(b"")
        self._positions[number] = state.SerializeToString()
        position = ExecPosition(id=number, scores=[player.score for player in state.table.players])
        if not engine.is_over(state):
            position.to_act = engine.to_act(state)
            position.actions.extend(engine.legal_actions(state))
        if viewer is not None:
            position.view.CopyFrom(engine.view(state, viewer))
            position.events.extend(engine.events_for(events, viewer))
        return position
