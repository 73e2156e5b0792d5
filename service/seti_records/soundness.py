"""Whether a record is whole enough to be shown. That it is true is for `verify_record` to say."""

from itertools import pairwise

from seti.v1.record_pb2 import Position, Record
from seti_records.building import FORMAT_VERSION
from seti_records.errors import RecordError
from seti_records.limits import check_record
from seti_records.packing import unpacked
from seti_records.positions import record_positions
from seti_records.replaying import with_pinned_rules
from seti_text.names import SECTORS

_SEATS = range(2, 5)
_SPACES = 32
_DISCS = 3
_SPECIES = 2
MOST_SECONDS = 10**9
"""Of a seat's thinking time."""


def check_format_version(version: int) -> None:
    if version > FORMAT_VERSION:
        raise RecordError(
            f"the record has format {version}, and this version of seti reads up to "
            f"{FORMAT_VERSION}. Upgrade seti to open it."
        )


def sound(record: Record) -> Record:
    """The record with its decisions unpacked, or a `RecordError` that names its first flaw."""
    check_format_version(record.format_version)
    record = unpacked(record)
    check_record(record)
    if flaw := _flaw(record):
        raise RecordError(f"the record is cut short or damaged: {flaw}.")
    return with_pinned_rules(record)


def _flaw(record: Record) -> str:
    seats = len(record.names)
    if not record.format_version:
        return "it has no format version"
    if seats not in _SEATS:
        return "it doesn't name 2 to 4 players"
    if not record.decisions:
        return "it has no decisions"
    if [result.seat for result in record.results] != list(range(seats)):
        return "it doesn't have a result for each seat"
    times = (each for t in record.thinking for each in (t.seconds, t.longest_seconds))
    if len(record.thinking) > seats or not all(0 <= each < MOST_SECONDS for each in times):
        return "its thinking times are impossible"
    for number, decision in enumerate(record.decisions, 1):
        if decision.seat >= seats:
            return f"decision {number} is by a seat that the game doesn't have"
    positions = record_positions(record)
    counts = [position.decisions for position in positions]
    if len(counts) < 2 or counts[0] or any(a >= b for a, b in pairwise(counts)):
        return "its positions are missing or out of order"
    if not all(_is_drawable(position, seats) for position in positions):
        return "a position lacks part of the board"
    return ""


def _is_drawable(position: Position, seats: int) -> bool:
    table = position.table
    return (
        len(table.players) == len(position.secrets) == seats
        and table.turn.seat < seats
        and len(position.spaces) == _SPACES
        and len(table.sectors) == SECTORS
        and len(table.solar_system.offsets) == _DISCS
        and len(table.aliens) == _SPECIES
    )
