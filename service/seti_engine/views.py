"""What can be read off a state, and by whom."""

from collections.abc import Iterable
from functools import cache

from google.protobuf.wrappers_pb2 import UInt32Value

from seti.v1.events_pb2 import AUDIENCE_SEAT, Event
from seti.v1.state_pb2 import GameState, SeatSecrets, View
from seti_engine.errors import SetiError
from seti_engine.game.pieces import PLAYER, RIVAL
from seti_engine.game.solar_system import layout
from seti_engine.stand_in_steps import with_stand_ins


def is_over(state: GameState) -> bool:
    return state.table.over


def to_act(state: GameState) -> int:
    """The seat that must decide now. Raises SetiError once the game is over."""
    table = state.table
    if table.over:
        raise SetiError("the game is over, so no seat is to act")
    return table.prompt.seat


def scores(state: GameState) -> list[int]:
    """The points by seat: the final totals once the game is over."""
    return [player.score for player in state.table.players]


def ranks(state: GameState) -> list[int]:
    """The rank by seat, with 1 the best. Equal totals share their rank (END-2).

    In a solo game, a tie is a loss for the player (SOLO-55).
    """
    return ranks_of(scores(state), bool(state.table.rules.solo))


def ranks_of(totals: list[int], solo: bool) -> list[int]:
    if solo:
        return [1, 2] if totals[PLAYER] > totals[RIVAL] else [2, 1]
    return [1 + sum(other > total for other in totals) for total in totals]


def view(state: GameState, seat: int | None) -> View:
    """A copy of the public part and of one seat's part. Seat None is a spectator."""
    seen = View.FromString(_derived_fields(state))
    seen.table.CopyFrom(state.table)
    if seat is not None:
        seen.secrets.CopyFrom(_secrets_of(state, seat))
        seen.seat = seat
    return seen


class SerializedViews:
    """What `view` gives, as bytes, for several seats. The public part is serialized only once.

    The steps are in the form that a server sends: see `restore_steps`. Don't change the state
    while this is in use.
    """

    __slots__ = ("_public", "_state")

    def __init__(self, state: GameState) -> None:
        self._state = state
        # Joined messages parse as their union, which spares copying the parts.
        table = with_stand_ins(state.table).SerializeToString()
        self._public = _derived_fields(state) + _header(View.TABLE_FIELD_NUMBER, len(table)) + table

    def of(self, seat: int | None) -> bytes:
        if seat is None:
            return self._public
        secrets = _secrets_of(self._state, seat).SerializeToString()
        return self._public + _before_secrets(seat, len(secrets)) + secrets


def _secrets_of(state: GameState, seat: int) -> SeatSecrets:
    secrets = state.secrets
    if not 0 <= seat < len(secrets):
        raise SetiError(f"the game has seats 0 to {len(secrets) - 1}, not {seat}")
    return secrets[seat]


def revision_of(view: View) -> int:
    """The revision of the rules that a view's game is played under. Version 1.0 named none."""
    return checked_view(view).rules_revision or 1


def checked_view(view: object) -> View:
    if not isinstance(view, View):
        kind = type(view).__name__
        raise SetiError(f"expected a View, not {kind}. `view(state, seat)` makes one of a state.")
    return view


def events_for(events: Iterable[Event], seat: int | None) -> list[Event]:
    """Those of the events that a seat may know of. Seat None is a spectator."""
    return [
        event
        for event in events
        if not event.audience or (event.seat == seat) == (event.audience == AUDIENCE_SEAT)
    ]


def _derived_fields(state: GameState) -> bytes:
    """A serialized View with the fields that the table and the seat's part lack."""
    system = state.table.solar_system
    return _spaces(*system.offsets[:], system.oumuamua, state.rules_revision)


@cache
def _spaces(first: int, second: int, third: int, oumuamua: bool, revision: int) -> bytes:
    bodies = layout(first, second, third, oumuamua).bodies
    return View(spaces=bodies, rules_revision=revision).SerializeToString()


@cache
def _before_secrets(seat: int, size: int) -> bytes:
    return View(seat=seat).SerializeToString() + _header(View.SECRETS_FIELD_NUMBER, size)


@cache
def _header(field_number: int, size: int) -> bytes:
    """What comes before a part of that many bytes: its tag and its length, each as a varint."""
    tag = field_number << 3 | 2
    return b"".join(UInt32Value(value=n).SerializeToString()[1:] or b"\0" for n in (tag, size))
