"""What can be read off a state, and by whom."""

from collections.abc import Iterable
from functools import cache

from seti.v1.events_pb2 import AUDIENCE_SEAT, Event
from seti.v1.state_pb2 import GameState, View
from seti_engine.errors import SetiError
from seti_engine.game.solar_system import layout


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
    """The rank by seat, with 1 the best. Equal totals share their rank (END-2)."""
    return ranks_of(scores(state))


def ranks_of(totals: list[int]) -> list[int]:
    return [1 + sum(other > total for other in totals) for total in totals]


def view(state: GameState, seat: int | None) -> View:
    """A copy of the public part and of one seat's part. Seat None is a spectator."""
    table = state.table
    system = table.solar_system
    seen = View.FromString(_spaces(*system.offsets[:], system.oumuamua))
    seen.rules_revision = state.rules_revision
    seen.table.CopyFrom(table)
    if seat is not None:
        _add_own_part(seen, state, seat)
    return seen


class SerializedViews:
    """What `view` gives, as bytes, for several seats. The public part is serialized only once.

    Don't change the state while this is in use.
    """

    __slots__ = ("_public", "_state")

    def __init__(self, state: GameState) -> None:
        self._state = state
        self._public = view(state, None).SerializeToString()

    def of(self, seat: int | None) -> bytes:
        if seat is None:
            return self._public
        own = View()
        _add_own_part(own, self._state, seat)
        # Joined messages parse as their union.
        return self._public + own.SerializeToString()


def _add_own_part(seen: View, state: GameState, seat: int) -> None:
    secrets = state.secrets
    if not 0 <= seat < len(secrets):
        raise SetiError(f"the game has seats 0 to {len(secrets) - 1}, not {seat}")
    seen.seat = seat
    seen.secrets.CopyFrom(secrets[seat])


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


@cache
def _spaces(first: int, second: int, third: int, oumuamua: bool) -> bytes:
    return View(spaces=layout(first, second, third, oumuamua).bodies).SerializeToString()
