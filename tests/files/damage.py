"""Seeded damage to files' bytes, to JSON documents and to messages."""

import copy
import random

from google.protobuf.descriptor import FieldDescriptor

_PIECES = [
    *(mark.encode() for mark in "\"'[]{}=.,;:#\\\n\r\t\0-\ufeff\xa0\u0301\u202e"),
    *(b'"""', b"[[", b"]]", b"\xff", b"nan", b"TRUE", b"1e999", b"2026-01-31", b"9" * 400),
]
_VALUES = [None, True, -1, 0, 5, 2**64, 1e308, "", "\0", "\ud800", "x" * 2000, [], [[]], {}]
_NUMBERS = [0, 1, 3, 4, 9, 33, 255, 2**31 - 1]


def damaged_bytes(whole, count, seed=1):
    """Copies with a few pieces put in, cut out or repeated."""
    rng = random.Random(seed)
    for _ in range(count):
        content = whole
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(content) + 1)
            end = start + rng.choice([0, 0, 1, 5, 30])
            piece = rng.choice([b"", content[start:end] * 2, *rng.sample(_PIECES, 4)])
            content = content[:start] + piece * rng.choice([1, 1, 1, 50]) + content[end:]
        yield content


def damaged_documents(whole, count, seed=1):
    """Copies with one value replaced, at any depth."""
    rng = random.Random(seed)
    for _ in range(count):
        document = holder = copy.deepcopy(whole)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8):
                break
            holder = holder[key]
        holder[key] = rng.choice(_VALUES)
        yield document


def damage_message(message, rng):
    """Change a number or a list's length somewhere in it, and leave it well-formed."""
    present = [field for field, _ in message.ListFields()]
    field = rng.choice(present if present and rng.random() < 0.8 else message.DESCRIPTOR.fields)
    value = getattr(message, field.name)
    if field.is_repeated and value and rng.random() < 0.2:
        del value[rng.randrange(len(value)) :]
    elif field.message_type:
        if field.is_repeated:
            value = rng.choice(value) if value and rng.random() < 0.9 else value.add()
        if value.DESCRIPTOR.fields:
            damage_message(value, rng)
    elif field.type not in (FieldDescriptor.TYPE_STRING, FieldDescriptor.TYPE_BYTES):
        if field.is_repeated:
            value.append(rng.choice(_NUMBERS))
        else:
            setattr(message, field.name, rng.choice(_NUMBERS))
