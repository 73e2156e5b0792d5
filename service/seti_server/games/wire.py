"""Joining serialized messages into a larger one, without parsing or copying them into it."""

from collections.abc import Iterable

_LENGTH_DELIMITED = 2
_ONE_BYTE = [bytes([number]) for number in range(0x80)]


def tag(field_number: int) -> bytes:
    return _varint(field_number << 3 | _LENGTH_DELIMITED)


def field(tag: bytes, message: bytes) -> bytes:
    return b"".join((tag, _varint(len(message)), message))


def fields(tag: bytes, messages: Iterable[bytes]) -> bytes:
    return b"".join(
        [tag + (_ONE_BYTE[n] if (n := len(m)) < 0x80 else _varint(n)) + m for m in messages]
    )


def _varint(number: int) -> bytes:
    if number < 0x80:
        return _ONE_BYTE[number]
    return bytes([number & 0x7F | 0x80]) + _varint(number >> 7)
