"""How much a record may hold. Each limit is over ten times what a long game needs."""

from collections.abc import Sequence, Sized

from google.protobuf.message import Message

from seti.v1.record_pb2 import Position, Record
from seti_records.errors import RecordError

# Two bytes can parse into hundreds, so a message is measured before it is parsed.
MOST_MESSAGE_BYTES = 4 << 20
# Indented JSON is some twenty times the size of the message.
MOST_FILE_BYTES = 8 << 20
LONGEST_NAME = 1000
_MOST_JSON_VALUES = 300_000
_MOST_DECISIONS = 20_000
_MOST_EVENTS = 50_000
_MOST_POSITIONS = 2000
_MOST_ENTRIES = 100
_MOST_PART_BYTES = 16_000
_LONGEST_FIELD = 100_000


def check_limit(what: str, amount: int, most: int) -> None:
    if amount > most:
        raise RecordError(over_limit(what, most))


def over_limit(what: str, most: int) -> str:
    return f"this has over {most:,} {what}, and is far too large to be a record."


def check_json(content: bytes) -> None:
    check_limit("values", sum(map(content.count, (b",", b"{", b"["))), _MOST_JSON_VALUES)


def check_record(record: Record) -> None:
    """For one whose decisions are unpacked. Each count is checked before its items are walked."""
    decisions = record.decisions
    check_limit("decisions", len(decisions), _MOST_DECISIONS)
    check_limit("events", sum(len(decision.events) for decision in decisions), _MOST_EVENTS)
    _check_parts("a decision", decisions)
    lists: tuple[Sized, ...] = (record.names, record.species, record.results, record.thinking)
    check_limit("entries in a list", max(map(len, lists)), _MOST_ENTRIES)
    check_limit("characters in a name", max(map(len, record.names), default=0), LONGEST_NAME)
    fields = (record.game_id, record.seed, record.salt)
    check_limit("bytes in its id, seed or salt", max(map(len, fields)), _LONGEST_FIELD)


def check_positions(positions: Sequence[Position]) -> None:
    check_limit("positions", len(positions), _MOST_POSITIONS)
    _check_parts("a position", positions)


def _check_parts(what: str, parts: Sequence[Message]) -> None:
    largest = max((part.ByteSize() for part in parts), default=0)
    check_limit(f"bytes in {what}", largest, _MOST_PART_BYTES)
