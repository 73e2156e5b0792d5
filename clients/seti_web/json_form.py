"""Messages as the JSON that browsers get.

Protobuf's own conversion was most of a gateway's work, since it looks at each field's kind afresh
for every message. This does so once for each type, and leaves the rarer kinds to that one.
"""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

_Convert = Callable[[Any], Any]
_AS_THEY_ARE = {
    FieldDescriptor.TYPE_BOOL,
    FieldDescriptor.TYPE_INT32,
    FieldDescriptor.TYPE_SINT32,
    FieldDescriptor.TYPE_STRING,
    FieldDescriptor.TYPE_UINT32,
}
_COMMON = _AS_THEY_ARE | {FieldDescriptor.TYPE_ENUM, FieldDescriptor.TYPE_MESSAGE}
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def to_json(message: Message) -> str:
    """Protobuf's JSON mapping, with zeros and empty lists written out: zero is a real seat."""
    return _encode(_converter(message.DESCRIPTOR)(message))


def _by_the_library(message: Message) -> Any:
    return MessageToDict(message, always_print_fields_with_no_presence=True)


@cache
def _converter(kind: Descriptor) -> _Convert:
    if any(field.type not in _COMMON for field in kind.fields):
        return _by_the_library
    zeros = _by_the_library(GetMessageClass(kind)())
    # Filled in on use, since a message may hold its own type.
    known: dict[FieldDescriptor, tuple[str, _Convert | None]] = {}

    def convert(message: Message) -> Any:
        converted = zeros.copy()
        for field, value in message.ListFields():
            if field not in known:
                known[field] = field.json_name, _field_converter(field)
            name, of_field = known[field]
            converted[name] = of_field(value) if of_field else value
        return converted

    return convert


def _field_converter(field: FieldDescriptor) -> _Convert | None:
    if field.type in _AS_THEY_ARE:
        return (lambda values: values[:]) if field.is_repeated else None
    if field.message_type:
        one = _converter(field.message_type)
    else:
        assert field.enum_type
        one = _Names({value.number: value.name for value in field.enum_type.values}).__getitem__
    return (lambda values: list(map(one, values[:]))) if field.is_repeated else one


class _Names(dict[int, str]):
    def __missing__(self, number: int) -> int:
        """A value from a newer server stays a number."""
        return number
