"""Actions as callers see them: messages, ids, and lists of them."""

from collections.abc import Iterator, Sequence
from typing import SupportsIndex, cast, overload

from seti.v1.actions_pb2 import Action
from seti_engine.errors import IllegalActionError
from seti_engine.game.actions import Option
from seti_engine.game.rulesets import NEWEST
from seti_engine.seeds import whole_number

ACTION_COUNT = len(NEWEST.actions.by_id)
"""Ids run from 0 to one below this. Each is fixed for good, and the table only grows."""

# A message looks for a field of that name before it finds a method, so these are found once.
_parse, _serialize = Action.FromString, Action.SerializeToString
_BY_ENCODING = NEWEST.actions.by_encoding


def option_of(action: Action) -> Option | None:
    if not isinstance(action, Action):
        raise IllegalActionError(f"expected an Action, not {type(action).__name__}")
    return _BY_ENCODING.get(_serialize(action))


def action_id(action: Action) -> int:
    """The action's id. Raises IllegalActionError for one that no game ever allows."""
    option = option_of(action)
    if option is None:
        shown = " ".join(str(action).split())[:200] or "an empty action"
        raise IllegalActionError(f"{shown} is legal in no game, so it has no id")
    return cast("int", option.id)


def action_of(action_id: SupportsIndex) -> Action:
    """The action with that id, as a fresh message."""
    return _parse(NEWEST.actions.by_id[checked_id(action_id)].encoded)


def checked_id(action_id: object) -> int:
    number = whole_number(action_id)
    if number is None:
        raise IllegalActionError(f"expected an action's id, not {type(action_id).__name__}")
    if not 0 <= number < ACTION_COUNT:
        raise IllegalActionError(f"actions have the ids 0 to {ACTION_COUNT - 1}, not {number}")
    return number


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
        return _parse(self.encoded[index])

    def __iter__(self) -> Iterator[Action]:
        return map(_parse, self.encoded)

    def __contains__(self, item: object) -> bool:
        return isinstance(item, Action) and item.SerializeToString() in self.encoded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"LegalActions({[each.WhichOneof('kind') for each in self]})"
