"""Actions and events as cached bytes.

Building a message costs far more than parsing one, and messages are mutable, so the rules deal in
bytes and each caller gets messages of its own. The caches are bounded by the game's pieces.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, overload

from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import AUDIENCE_UNSPECIFIED, Audience, Event

parse_action = Action.FromString
_CARD_NUMBERS = range(256)


@cache
def action(kind: str, /, **fields: int) -> bytes:
    return _encode(Action, {kind: fields})


@cache
def event(
    kind: str,
    seat: int | None,
    audience: Audience.ValueType = AUDIENCE_UNSPECIFIED,
    /,
    **fields: int | tuple[int, ...],
) -> bytes:
    return _encode(Event, {"seat": seat, "audience": audience, kind: fields})


# A cache is several times slower to ask by keyword. These serve the kinds that are most common.


def by_card(kind: str) -> Sequence[bytes]:
    """The action of one kind for each card number."""
    return [_encode(Action, {kind: {"card": card}}) for card in _CARD_NUMBERS]


def actions(kind: str, *fields: str) -> Callable[..., bytes]:
    """`action` for one kind. The result takes the values of these fields."""
    return cache(lambda *values: _encode(Action, {kind: dict(zip(fields, values, strict=True))}))


def events(
    kind: str, *fields: str, audience: Audience.ValueType = AUDIENCE_UNSPECIFIED
) -> Callable[..., bytes]:
    """`event` for one kind. The result takes the seat, and then the values of these fields."""

    def encode(seat: int | None, *values: int) -> bytes:
        details = dict(zip(fields, values, strict=True))
        return _encode(Event, {"seat": seat, "audience": audience, kind: details})

    return cache(encode)


def _encode(message: type[Action | Event], fields: dict[str, Any]) -> bytes:
    return message(**fields).SerializeToString()


SKIP = action("skip")
ACCEPT = action("accept")
PROCEED = action("proceed")
END_TURN = action("end_turn")
PASS = action("pass_round")


class LegalActions(Sequence[Action]):
    """A read-only list of actions, in a stable order. Each access gives a fresh message."""

    __slots__ = ("encoded",)

    def __init__(self, encoded: Sequence[bytes]) -> None:
        self.encoded = tuple(encoded)
        """Each action in its serialized form."""

    def __len__(self) -> int:
        return len(self.encoded)

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> "LegalActions": ...
    def __getitem__(self, index: int | slice) -> "Action | LegalActions":
        if isinstance(index, slice):
            return LegalActions(self.encoded[index])
        return parse_action(self.encoded[index])

    def __iter__(self) -> Iterator[Action]:
        return map(parse_action, self.encoded)

    def __contains__(self, item: object) -> bool:
        return isinstance(item, Action) and item.SerializeToString() in self.encoded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"LegalActions({[each.WhichOneof('kind') for each in self]})"
