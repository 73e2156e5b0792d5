import json
import random

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message_factory import GetMessageClass

from seti_web.json_form import to_json
from tests.support.server_clients import METHODS


def scalar(field, rng):
    if field.enum_type:
        return rng.choice([*field.enum_type.values_by_number, 9999])
    return rng.choice(
        {
            FieldDescriptor.TYPE_STRING: ["", 'ไทย "\\\n'],
            FieldDescriptor.TYPE_BYTES: [b"", b"\xff"],
            FieldDescriptor.TYPE_BOOL: [False, True],
            FieldDescriptor.TYPE_FLOAT: [0, 0.1, float("inf")],
            FieldDescriptor.TYPE_DOUBLE: [0, 0.1, float("inf")],
        }.get(field.type, [0, 7])
    )


def fill(message, rng, depth):
    message.SetInParent()
    for field in message.DESCRIPTOR.fields:
        if rng.random() < 0.3 or (field.message_type and not depth):
            continue
        held = getattr(message, field.name)
        if field.message_type:
            fill(held.add() if field.is_repeated else held, rng, depth - 1)
        elif field.is_repeated:
            held.extend(scalar(field, rng) for _ in range(2))
        else:
            setattr(message, field.name, scalar(field, rng))
    return message


def test_every_reply_is_written_as_protobufs_own_library_writes_it():
    rng = random.Random(1)
    for method in METHODS.values():
        for _ in range(5):
            reply = fill(GetMessageClass(method.output_type)(), rng, depth=6)
            expected = MessageToDict(reply, always_print_fields_with_no_presence=True)
            assert json.loads(to_json(reply)) == expected
