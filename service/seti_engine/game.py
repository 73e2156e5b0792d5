"""The rules' handle on a state, for the length of one call."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from seti.v1 import state_pb2, steps_pb2
from seti.v1.events_pb2 import AUDIENCE_OTHERS, AUDIENCE_SEAT
from seti.v1.state_pb2 import GameState, Player, SeatSecrets
from seti.v1.steps_pb2 import PROCEDURE_TURNS, SCRIPT_KIND_PROCEDURE, Step
from seti_engine.script import SCRIPTS, Script, Source
from seti_engine.solar_system import Layout, layout
from seti_engine.wire import event

if TYPE_CHECKING:
    from google.protobuf.internal.containers import RepeatedScalarFieldContainer

# Protobuf builds a field's descriptor anew each time that a repeated field is read, unless
# someone holds it.
_DESCRIPTORS = [
    field
    for schema in (state_pb2, steps_pb2)
    for message in schema.DESCRIPTOR.message_types_by_name.values()
    for field in message.fields
]
_TURNS = (SCRIPT_KIND_PROCEDURE, PROCEDURE_TURNS, 0)


class Game:
    """A state, the step being run, the seat that it runs for, and the events so far.

    It keeps nothing that outlives the call: all that matters is in `state`. It holds on to the
    parts in most use, since protobuf builds a new Python object for a part that nobody holds.
    """

    __slots__ = (
        "_layout", "events", "hand", "locked", "player", "players", "seat", "source", "state",
        "step", "steps", "table", "turn",
    )  # fmt: skip

    seat: int
    player: Player
    hand: "RepeatedScalarFieldContainer[int]"
    step: Step
    locked: bool
    """Steps pushed now allow no free actions."""
    source: Source
    """What points gained now are put down to."""

    def __init__(self, state: GameState) -> None:
        self.state = state
        table = self.table = state.table
        self.steps = table.steps
        self.turn = table.turn
        self.players = table.players
        self.events: list[bytes] = []
        self.seat = -1
        self._layout: Layout | None = None

    def enter(self) -> Script:
        """Take up the innermost step."""
        step = self.step = self.steps[-1]
        # Most decisions are the bottom step's, and its script is known without reading its key.
        script = SCRIPTS[_TURNS if len(self.steps) == 1 else (step.script, step.subject, step.part)]
        if (seat := step.seat) != self.seat:
            self.act_as(seat)
        self.locked = step.locked
        self.source = script.source
        return script

    def act_as(self, seat: int) -> None:
        self.seat = seat
        self.player = self.players[seat]
        self.hand = self.state.secrets[seat].hand

    def push(self, script: Script, card: int = 0) -> Step:
        """Have a script run next. Of several pushed together, the last runs first."""
        step = self.steps.add()
        step.script, step.subject, step.part = script.key
        step.seat = self.seat
        if self.locked:
            step.locked = True
        if card:
            step.card = card
        return step

    def again(self) -> None:
        """Run the current operation once more, after whatever it pushed."""
        self.step.position -= 1

    def clockwise(self, first: int | None = None) -> Sequence[int]:
        """All seats, from the given one or from the one whose turn it is."""
        return _clockwise(self.turn.seat if first is None else first, len(self.players))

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


@cache
def _clockwise(first: int, players: int) -> Sequence[int]:
    return (*range(first, players), *range(first))
