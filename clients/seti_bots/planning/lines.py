"""A line of play: some actions, and the imagined state that they lead to."""

from seti_engine import FastState


class Line:
    """Lines never change, but for remembering what was worked out about them.

    The exception is a line that is passed on with `last`, which says that this is its last use.
    Its state then serves the next line too, since copying one costs more than playing on it.
    """

    __slots__ = ("_options", "actions", "state", "value")

    def __init__(self, state: FastState, actions: tuple[int, ...] = ()) -> None:
        self.state = state
        self.actions = actions
        self.value: float | None = None
        self._options: list[int] | None = None

    @property
    def options(self) -> list[int]:
        """The ids of the legal actions."""
        if self._options is None:
            self._options = self.state.legal_ids()
        return self._options

    def then(self, action: int, seat: int, last: bool = False) -> "Line":
        """One action further. What other seats must decide on the way, the autopilot decides."""
        state = self.state if last else self.state.clone()
        state.apply(action)
        table = state.table
        while table.prompt.seat != seat and not table.over:
            state.apply(state.autopilot())
        return Line(state, (*self.actions, action))
