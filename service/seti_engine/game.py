"""The rules' handle on a state, for the length of one call."""

from collections.abc import Iterable

from seti.v1.events_pb2 import AUDIENCE_OTHERS, AUDIENCE_SEAT
from seti.v1.state_pb2 import GameState, Player, SeatSecrets
from seti.v1.steps_pb2 import Step
from seti_engine.script import SCRIPTS, Script, Source
from seti_engine.solar_system import Layout, layout
from seti_engine.wire import event


class Game:
    """A state, the step being run, the seat that it runs for, and the events so far.

    It keeps nothing that outlives the call: all that matters is in `state`.
    """

    __slots__ = (
        "_layout", "events", "locked", "player", "seat", "source", "state", "step", "steps",
        "table",
    )  # fmt: skip

    seat: int
    player: Player
    step: Step
    locked: bool
    """Steps pushed now allow no free actions."""
    source: Source
    """What points gained now are put down to."""

    def __init__(self, state: GameState) -> None:
        self.state = state
        self.table = state.table
        self.steps = self.table.steps
        self.events: list[bytes] = []
        self.seat = -1
        self._layout: Layout | None = None

    def enter(self) -> Script:
        """Take up the innermost step."""
        step = self.step = self.steps[-1]
        script = SCRIPTS[step.script, step.subject, step.part]
        if step.seat != self.seat:
            self.act_as(step.seat)
        self.locked = step.locked
        self.source = script.source
        return script

    def act_as(self, seat: int) -> None:
        self.seat = seat
        self.player = self.table.players[seat]

    def push(self, script: Script, card: int = 0) -> Step:
        """Have a script run next. Of several pushed together, the last runs first."""
        step = self.steps.add()
        step.script, step.subject, step.part = script.key
        step.seat = self.seat
        step.locked = self.locked
        step.card = card
        return step

    def again(self) -> None:
        """Run the current operation once more, after whatever it pushed."""
        self.step.position -= 1

    def clockwise(self, first: int | None = None) -> list[int]:
        """All seats, from the given one or from the one whose turn it is."""
        start = self.table.turn.seat if first is None else first
        return [*range(start, len(self.table.players)), *range(start)]

    @property
    def secrets(self) -> SeatSecrets:
        return self.state.secrets[self.seat]

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            system = self.table.solar_system
            first, second, third = system.offsets[:]
            self._layout = layout(first, second, third, system.oumuamua)
        return self._layout

    def discs_changed(self) -> None:
        self._layout = None

    def tell(self, kind: str, /, **fields: int) -> None:
        """Tell everyone of something that concerns the acting seat."""
        self.events.append(event(kind, self.seat, **fields))

    def announce(self, kind: str, /, **fields: int) -> None:
        """Tell everyone of something that concerns no seat."""
        self.events.append(event(kind, None, **fields))

    def confide(self, kind: str, name: str, secret: int | Iterable[int], /, **fields: int) -> None:
        """Tell everyone of something, but only the acting seat of the field `name`."""
        value = secret if isinstance(secret, int) else tuple(secret)
        self.events.append(event(kind, self.seat, AUDIENCE_SEAT, **fields, **{name: value}))
        self.events.append(event(kind, self.seat, AUDIENCE_OTHERS, **fields))
