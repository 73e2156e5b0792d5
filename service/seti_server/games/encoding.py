"""Joining serialized messages into a larger one, without parsing or copying them into it."""

from functools import lru_cache

_LENGTH_DELIMITED = 2


def tag(field_number: int) -> bytes:
    return _varint(field_number << 3 | _LENGTH_DELIMITED)


def field(tag: bytes, message: bytes) -> bytes:
    return tag + _varint(len(message)) + message


@lru_cache(4096)
def _varint(number: int) -> bytes:
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + _varint(number >> 7)
