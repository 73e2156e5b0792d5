"""Changes, tickets, ratings, histories and competitions: one byte of format, then the message."""

from typing import TypeVar

from google.protobuf.message import Message

from seti_server.errors import newer_format

FORMAT = 1

M = TypeVar("M", bound=Message)


def pack(message: Message) -> bytes:
    return bytes([FORMAT]) + message.SerializeToString(deterministic=True)


def unpack(kind: type[M], data: bytes) -> M:
    if data[0] > FORMAT:
        raise newer_format("A change, ticket, rating, history or competition")
    return kind.FromString(data[1:])
