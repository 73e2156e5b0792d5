"""The state as protobuf messages, with the few operations that plain classes spell otherwise.

proto/state_classes.py generates this module's counterpart. There the parts that seldom change are
immutable, so that clones can share them: the rules put a new one in place with `replace`.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from google.protobuf.internal import containers
from google.protobuf.message import Message

from seti.v1 import solo_pb2, state_pb2, steps_pb2
from seti.v1.components_pb2 import Amount, Cause, Craft, Trace
from seti.v1.solo_pb2 import Objective
from seti.v1.state_pb2 import (
    Alien,
    Anomaly,
    Capsule,
    CardPile,
    CentaurianMessage,
    GameState,
    GoldTile,
    Mission,
    Player,
    Prompt,
    SeatSecrets,
    Sector,
    Sighting,
    Table,
    TechSlot,
    TechStack,
    TilePile,
    TurnEffect,
)
from seti.v1.steps_pb2 import MarkedSignal, Step

__all__ = [
    "Alien", "Amount", "Anomaly", "Capsule", "CardPile", "Cause", "CentaurianMessage", "Craft",
    "GameState", "GoldTile", "MarkedSignal", "Mission", "Numbers", "Objective", "Player",
    "SeatSecrets", "Sector", "Sighting", "Step", "Steps", "Table", "TechSlot", "TechStack",
    "TilePile", "Trace", "TurnEffect", "add_step", "as_cause", "as_message", "as_state",
    "clear_prompt", "copy_of", "each", "replace", "set_craft", "set_price_and_cause",
]  # fmt: skip

T = TypeVar("T")
M = TypeVar("M", bound=Message)
Numbers: TypeAlias = "containers.RepeatedScalarFieldContainer[int]"
Steps: TypeAlias = "containers.RepeatedCompositeFieldContainer[Step]"

# Protobuf builds a field's descriptor anew each time that a repeated field is read, unless
# someone holds it.
_DESCRIPTORS = [
    field
    for schema in (solo_pb2, state_pb2, steps_pb2)
    for message in schema.DESCRIPTOR.message_types_by_name.values()
    for field in message.fields
]
# A message looks for a field of that name before it finds a method, so this is found once.
_clear: Callable[[Prompt, str], None] = Prompt.ClearField  # type: ignore[assignment]

if TYPE_CHECKING:

    def each(items: Sequence[T]) -> list[T]:
        """A repeated field to read, never to change. A slice is far quicker to go through."""

else:
    each = itemgetter(slice(None))


def replace(items: "containers.RepeatedCompositeFieldContainer[M]", index: int, item: M) -> None:
    items[index].CopyFrom(item)


def add_step(steps: Steps) -> Step:
    return steps.add()


def set_craft(step: Step, craft: Craft) -> None:
    step.craft.CopyFrom(craft)


def set_price_and_cause(prompt: Prompt, price: Amount | None, cause: Cause | None) -> None:
    if price is None:
        _clear(prompt, "price")
    else:
        prompt.price.CopyFrom(price)
    if cause is None:
        _clear(prompt, "cause")
    else:
        prompt.cause.CopyFrom(cause)


def clear_prompt(table: Table) -> None:
    table.ClearField("prompt")


def as_cause(message: Cause) -> Cause:
    return message


def copy_of(state: GameState) -> GameState:
    copy = GameState()
    copy.CopyFrom(state)
    return copy


as_state = as_message = copy_of
