"""Actions and events as cached bytes.

Building a message costs far more than parsing one, and messages are mutable, so the rules deal in
bytes and each caller gets messages of its own. The caches are bounded by the game's pieces.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, overload

from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import AUDIENCE_UNSPECIFIED, Audience, Event

parse_action = Action.FromString


@cache
def action(kind: str, /, **fields: int) -> bytes:
    arguments: dict[str, Any] = {kind: fields}
    return Action(**arguments).SerializeToString()


@cache
def event(
    kind: str,
    seat: int | None,
    audience: Audience.ValueType = AUDIENCE_UNSPECIFIED,
    /,
    **fields: int | tuple[int, ...],
) -> bytes:
    arguments: dict[str, Any] = {kind: fields}
    return Event(seat=seat, audience=audience, **arguments).SerializeToString()


class ByCard(dict[int, bytes]):
    """The action of one kind for each card: a faster cache, for the lists that every turn needs."""

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def __missing__(self, card: int) -> bytes:
        encoded = self[card] = action(self._kind, card=card)
        return encoded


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
