"""The positions that a record keeps, so that it can be shown without running rules."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

from google.protobuf.message import DecodeError, Message
from google.protobuf.wrappers_pb2 import BytesValue

import seti_engine as engine
from seti.v1.record_pb2 import Position, Positions, Record
from seti_engine import GameState
from seti_records.errors import RecordError
from seti_records.first_revision import trim_table
from seti_records.limits import MOST_MESSAGE_BYTES, check_limit, check_positions

_Part = TypeVar("_Part", bound=Message)


def position_of(state: GameState, decisions: int) -> Position:
    seen = engine.view(state, None)
    seen.table.ClearField("steps")
    trim_table(seen.table, state.rules_revision)
    return Position(
        decisions=decisions, table=seen.table, secrets=state.secrets, spaces=seen.spaces
    )


def pack_positions(positions: Sequence[Position]) -> bytes:
    # Joined as bytes, since adding each to a `Positions` would copy it field by field.
    # A BytesValue's one field has the same number as theirs.
    parts = (BytesValue(value=each.SerializeToString()).SerializeToString() for each in positions)
    return zlib.compress(b"".join(parts))


def record_positions(record: Record) -> list[Position]:
    """The set-up, the position as each turn begins, and the end."""
    positions = inflate(Positions, record.positions, "positions").positions
    check_positions(positions)
    return list(positions)


def inflate(kind: type[_Part], compressed: bytes, what: str) -> _Part:
    """One of a record's compressed parts."""
    inflater = zlib.decompressobj()
    try:
        plain = inflater.decompress(compressed, MOST_MESSAGE_BYTES + 1)
        check_limit(f"bytes of {what}", len(plain), MOST_MESSAGE_BYTES)
        if inflater.eof:
            return kind.FromString(plain)
    except (zlib.error, DecodeError):
        pass
    raise RecordError(f"the record is damaged: its {what} can't be unpacked.")
