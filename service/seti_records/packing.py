"""Keeping the record of a very long game within what a server stores and sends."""

import zlib

from seti.v1.record_pb2 import Record
from seti_records.limits import check_record
from seti_records.positions import inflate, pack_positions, record_positions

MOST_RECORD_BYTES = 100_000


def packed(record: Record) -> Record:
    """The record if it is small enough, or else a copy with its decisions compressed.

    If that is not enough, the copy loses every second position until it fits.
    """
    if record.ByteSize() <= MOST_RECORD_BYTES:
        return record
    small = Record()
    small.CopyFrom(record)
    small.ClearField("decisions")
    small.packed_decisions = zlib.compress(Record(decisions=record.decisions).SerializeToString())
    positions = record_positions(record)
    while small.ByteSize() > MOST_RECORD_BYTES and len(positions) > 2:
        positions = [*positions[:-1:2], positions[-1]]
        small.positions = pack_positions(positions)
    return small


def unpacked(record: Record) -> Record:
    """The record if its decisions are plain, or else a copy in which they are."""
    if not record.packed_decisions:
        return record
    plain = Record()
    plain.CopyFrom(record)
    plain.ClearField("packed_decisions")
    inner = inflate(Record, record.packed_decisions, "decisions")
    check_record(inner)
    plain.decisions.extend(inner.decisions)
    return plain
