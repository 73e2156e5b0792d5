"""A line of play: some actions, and the imagined state that they lead to."""

import seti_engine as engine
from seti_engine import GameState
from seti_engine.wire import parse_action


class Line:
    """Lines never change, but for remembering what was worked out about them."""

    __slots__ = ("_options", "actions", "state", "value")

    def __init__(self, state: GameState, actions: tuple[bytes, ...] = ()) -> None:
        self.state = state
        self.actions = actions
        self.value: float | None = None
        self._options: tuple[bytes, ...] | None = None

    @property
    def options(self) -> tuple[bytes, ...]:
        """The legal actions, serialized."""
        if self._options is None:
            self._options = engine.legal_actions(self.state).encoded
        return self._options

    def then(self, action: bytes, seat: int) -> "Line":
        """One action further. What other seats must decide on the way, the autopilot decides."""
        state = GameState()
        state.CopyFrom(self.state)
        engine.apply(state, parse_action(action))
        table = state.table
        while table.prompt.seat != seat and not table.over:
            engine.apply(state, engine.autopilot(state))
        return Line(state, (*self.actions, action))
