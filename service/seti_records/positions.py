"""The positions that a record keeps, so that it can be shown without running rules."""

import zlib
from collections.abc import Sequence

from google.protobuf.message import DecodeError

import seti_engine as engine
from seti.v1.record_pb2 import Position, Positions, Record
from seti_engine import GameState
from seti_records.errors import RecordError

# Thirty times what a long game takes.
_MOST_BYTES = 16 << 20


def position_of(state: GameState, decisions: int) -> Position:
    seen = engine.view(state, None)
    seen.table.ClearField("steps")
    return Position(
        decisions=decisions, table=seen.table, secrets=state.secrets, spaces=seen.spaces
    )


def pack_positions(positions: Sequence[Position], room: int) -> bytes:
    """Compress the positions into `room` bytes, thinning them out if they need more."""
    while True:
        packed = zlib.compress(Positions(positions=positions).SerializeToString())
        if len(packed) <= room or len(positions) <= 2:
            return packed
        positions = [*positions[:-1:2], positions[-1]]


def record_positions(record: Record) -> list[Position]:
    """The set-up, the position as each turn begins, and the end."""
    inflater = zlib.decompressobj()
    try:
        plain = inflater.decompress(record.positions, _MOST_BYTES)
        if inflater.eof:
            return list(Positions.FromString(plain).positions)
    except (zlib.error, DecodeError):
        pass
    raise RecordError("the record is damaged: its positions can't be unpacked.")
