"""Generate the engine's enum constants, and the plain classes that FastState keeps a game in.

The classes have the fields of GameState and its parts, so that the same rules run on both. They
come with the functions of seti_engine/game/state.py, whose place their module takes.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from google.protobuf.descriptor_pb2 import DescriptorProto as Message
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto as File

ENGINE = Path(__file__).resolve().parents[1] / "service" / "seti_engine"
_HEADER = '"""Generated from the schemas by proto/state_classes.py. Do not edit."""\n'
_SCHEMAS = (
    "actions", "catalog", "components", "events", "facts", "goals", "solo", "state", "steps",
)  # fmt: skip

# The rules change these in place. Every other class is immutable, and so is shared by clones.
_MUTABLE = {
    "GameState", "Table", "Turn", "Prompt", "Player", "Points", "SolarSystem", "Alien",
    "Mascamites", "SeatSecrets", "Hidden", "Step", "Solo", "HiddenSolo",
}  # fmt: skip
# A message has these fields only while they hold something.
_ABSENT_IF_EMPTY = {"prompt", "mascamites", "craft", "price", "cause"}
# Only a solo game has this field. All other games share one unused part, which is never copied.
_SOLO = "solo"
_SCALARS = {
    Field.TYPE_UINT32: ("int", "0"),
    Field.TYPE_INT32: ("int", "0"),
    Field.TYPE_BOOL: ("bool", "False"),
    Field.TYPE_BYTES: ("bytes", 'b""'),
}
_LENGTH_DELIMITED = 2

_IMPORTS = """\
# mypy: disable-error-code="assignment, arg-type"
from __future__ import annotations

from collections.abc import Iterable
from typing import Final, TypeAlias, TypeVar

from mypy_extensions import mypyc_attr

from seti.v1 import components_pb2, solo_pb2, state_pb2, steps_pb2

from . import enums
"""
_FUNCTIONS = """
T = TypeVar("T")
Numbers: TypeAlias = list[int]
Steps: TypeAlias = list[Step]


def each(items: list[T]) -> list[T]:
    return items


def replace(items: list[T], index: int, item: T) -> None:
    items[index] = item


def add_step(steps: list[Step]) -> Step:
    step = new_Step()
    steps.append(step)
    return step


def set_craft(step: Step, craft: Craft) -> None:
    step.craft = craft


def set_price_and_cause(prompt: Prompt, price: Amount | None, cause: Cause | None) -> None:
    prompt.price = EMPTY_Amount if price is None else price
    prompt.cause = EMPTY_Cause if cause is None else cause


def clear_prompt(table: Table) -> None:
    table.prompt = new_Prompt()


def as_cause(message: components_pb2.Cause) -> Cause:
    return read_Cause(message)


def as_state(message: state_pb2.GameState) -> GameState:
    return read_GameState(message)


def as_message(state: GameState) -> state_pb2.GameState:
    return state_pb2.GameState.FromString(state.serialized())


def copy_of(state: GameState) -> GameState:
    return state.clone()


# Protobuf's wire format. Parsing that is several times quicker than setting a message's fields.
def _varint(out: list[int], value: int) -> None:
    while value > 0x7F:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value)


def _field(out: list[int], tag: int, value: int) -> None:
    _varint(out, tag)
    _varint(out, value if value >= 0 else value + (1 << 64))


def _open(out: list[int], tag: int) -> int:
    _field(out, tag, 0)
    return len(out)


def _close(out: list[int], start: int) -> None:
    if len(out) - start <= 0x7F:
        out[start - 1] = len(out) - start
    else:
        length: list[int] = []
        _varint(length, len(out) - start)
        out[start - 1 : start] = length
"""


def generate(files: Sequence[File]) -> None:
    schemas = {Path(file.name).stem: file for file in files if Path(file.name).stem in _SCHEMAS}
    (ENGINE / "game" / "enums.py").write_text("\n".join(_enums(schemas)) + "\n", "utf-8")
    (ENGINE / "_generated").mkdir(exist_ok=True)
    (ENGINE / "_generated" / "state.py").write_text("\n".join(_classes(schemas)), "utf-8")


def _enums(schemas: dict[str, File]) -> Iterator[str]:
    """Literals, which the compiler puts in place of their names."""
    yield _HEADER
    yield '# mypy: disable-error-code="assignment"'
    yield "from typing import Final, TypeAlias\n"
    yield from (f"from seti.v1 import {name}_pb2" for name in sorted(schemas))
    for name, file in sorted(schemas.items()):
        for enum in file.enum_type:
            yield f"\n{enum.name}: TypeAlias = {name}_pb2.{enum.name}.ValueType"
            yield from (f"{each.name}: Final[{enum.name}] = {each.number}" for each in enum.value)
    yield "\n# The kinds of action: the numbers of their fields in Action."
    action = next(each for each in schemas["actions"].message_type if each.name == "Action")
    yield from (f"{field.name.upper()}: Final = {field.number}" for field in action.field)


def _classes(schemas: dict[str, File]) -> Iterator[str]:
    messages = {
        message.name: (f"{name}_pb2.{message.name}", message)
        for name, file in schemas.items()
        for message in file.message_type
    }

    def parts_first(name: str) -> Iterator[str]:
        for field in messages[name][1].field:
            if field.type == Field.TYPE_MESSAGE:
                yield from parts_first(_type_name(field))
        yield name

    yield _HEADER + _IMPORTS
    for name in dict.fromkeys(parts_first("GameState")):
        yield from _Class(*messages[name]).lines()
    yield _FUNCTIONS


def _type_name(field: Field) -> str:
    return field.type_name.rpartition(".")[2]


class _Attribute:
    """The code for one field, in each place where its class names it."""

    def __init__(self, field: Field, mutable: bool) -> None:
        self.name = field.name
        self.number = field.number
        self.optional = field.proto3_optional
        self.repeated = field.label == Field.LABEL_REPEATED
        self.mutable = mutable
        self.part = _type_name(field) if field.type == Field.TYPE_MESSAGE else ""
        self.solo_part = bool(self.part) and self.name == _SOLO
        if self.solo_part:
            self.item, self.empty = self.part, f"NO_{self.part}"
        elif self.part:
            self.item = self.part
            self.empty = f"new_{self.part}()" if self.part in _MUTABLE else f"EMPTY_{self.part}"
        else:
            enum = (f"enums.{_type_name(field)}", "0")
            self.item, self.empty = _SCALARS.get(field.type, enum)
        if self.repeated:
            self.empty = "[]" if mutable else "()"

    def parameter(self) -> str:
        if self.mutable:
            return f"{self.name}: {f'list[{self.item}]' if self.repeated else self.item}"
        if self.optional:
            return f"{self.name}: {self.item} | None = None"
        kind = f"Iterable[{self.item}]" if self.repeated else self.item
        return f"{self.name}: {kind} = {self.empty}"

    def assignments(self) -> Iterator[str]:
        name = self.name
        if self.mutable:
            yield f"self.{name} = {name}"
        elif self.optional:
            yield f"self.{name}: Final = {name} or {self.empty}"
            yield f"self._has_{name}: Final = {name} is not None"
        else:
            yield f"self.{name}: Final = {f'tuple({name})' if self.repeated else name}"

    def cloned(self) -> str:
        own = f"self.{self.name}"
        if self.solo_part:
            return f"{own} if {own} is {self.empty} else {own}.clone()"
        if self.part in _MUTABLE:
            return f"[item.clone() for item in {own}]" if self.repeated else f"{own}.clone()"
        return f"{own}.copy()" if self.repeated else own

    def read(self) -> str:
        value = f"message.{self.name}"
        if self.repeated:
            return (
                f"[read_{self.part}(item) for item in {value}[:]]" if self.part else f"{value}[:]"
            )
        if self.optional or self.solo_part or self.name in _ABSENT_IF_EMPTY:
            present = f"read_{self.part}({value})" if self.part else value
            absent = "None" if self.optional else self.empty
            return f'{present} if message.HasField("{self.name}") else {absent}'
        return f"read_{self.part}({value})" if self.part else value

    def written(self) -> Iterator[str]:
        """Repeated numbers are not packed, since a parser takes them either way."""
        value = own = f"self.{self.name}"
        indent = "    "
        if self.repeated:
            value = f"each_{self.name}"
            yield f"for {value} in {own}:"
        elif not self.part:
            yield f"if {f'self._has_{self.name}' if self.optional else own}:"
        elif self.name in _ABSENT_IF_EMPTY:
            yield f"if not {own}.is_empty():"
        elif self.solo_part:
            yield f"if {own} is not {self.empty}:"
        else:
            indent = ""
        if self.part or self.item == "bytes":
            yield f"{indent}start = _open(out, {self.number << 3 | _LENGTH_DELIMITED})"
            yield indent + (f"{value}.write(out)" if self.part else f"out.extend({value})")
            yield f"{indent}_close(out, start)"
        else:
            yield f"{indent}_field(out, {self.number << 3}, {value})"


class _Class:
    def __init__(self, source: str, message: Message) -> None:
        self.name = message.name
        self.source = source
        self.mutable = message.name in _MUTABLE
        self.fields = [_Attribute(field, self.mutable) for field in message.field]
        self.optional = [field.name for field in self.fields if field.optional]
        self.slots = [field.name for field in self.fields] + [f"_has_{n}" for n in self.optional]

    def lines(self) -> Iterator[str]:
        name, fields = self.name, self.fields
        slots = self.slots if self.mutable else [*self.slots, "_hash"]
        # A state is a tree, so compiled, its parts can do without the garbage collector.
        yield "\n@mypyc_attr(acyclic=True)"
        yield f"class {name}:\n    __slots__ = {tuple(slots)!r}"
        for signature, *body in self._methods():
            yield f"\n    def {signature}:"
            yield from (f"        {line}" for line in body)
        yield f"\n\ndef read_{name}(message: {self.source}) -> {name}:"
        yield f"    return {name}({', '.join(field.read() for field in fields)})\n\n"
        if self.mutable:
            yield f"def new_{name}() -> {name}:"
            yield f"    return {name}({', '.join(field.empty for field in fields)})\n"
            if name.lower().endswith(_SOLO):
                yield f"\nNO_{name}: Final = new_{name}()\n"
        else:
            yield f"EMPTY_{name}: Final = {name}()\n"

    def _methods(self) -> Iterator[list[str]]:
        name, fields = self.name, self.fields
        parameters = ", ".join(field.parameter() for field in fields)
        yield [
            f"__init__(self, {parameters}) -> None",
            *(line for field in fields for line in field.assignments()),
            *([] if self.mutable else ["self._hash = 0"]),
        ]
        yield [
            "write(self, out: list[int]) -> None",
            *(line for field in fields for line in field.written()),
        ]
        yield [
            "serialized(self) -> bytes",
            "out: list[int] = []",
            "self.write(out)",
            "return bytes(out)",
        ]
        yield ["__repr__(self) -> str", f"return repr({self.source}.FromString(self.serialized()))"]
        if name.lower() in _ABSENT_IF_EMPTY or name == "Amount":
            held = " or ".join(f"self.{field.name}" for field in fields if not field.part)
            yield ["is_empty(self) -> bool", f"return not ({held})"]
        if self.optional:
            tests = (f'(name == "{each}" and self._has_{each})' for each in self.optional)
            yield ["HasField(self, name: str) -> bool", f"return {' or '.join(tests)}"]
        if self.mutable:
            copies = ", ".join(field.cloned() for field in fields)
            yield [f"clone(self) -> {name}", f"return {name}({copies})"]
            return
        alike = " and ".join(f"self.{slot} == other.{slot}" for slot in self.slots)
        yield [
            "__eq__(self, other: object) -> bool",
            f"return isinstance(other, {name}) and {alike}",
        ]
        values = ", ".join(f"self.{slot}" for slot in self.slots)
        yield [
            "__hash__(self) -> int",
            "if not self._hash:",
            f"    self._hash = hash(({values},))",
            "return self._hash",
        ]
