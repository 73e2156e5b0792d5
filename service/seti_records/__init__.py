"""The records of finished games. See docs/records.md.

It also exports the names of `seti_text` that were released here.
"""

from seti.v1.record_pb2 import Record
from seti_records.building import build_record, seed_hash
from seti_records.errors import RecordError
from seti_records.files import RECORD_SUFFIX, read_record, write_record
from seti_records.positions import record_positions
from seti_records.verifying import state_at, verify_record
from seti_text import (
    ActionTextError,
    action_label,
    action_text,
    event_text,
    parse_action,
    prompt_text,
)

__all__ = [
    "RECORD_SUFFIX",
    "ActionTextError",
    "Record",
    "RecordError",
    "action_label",
    "action_text",
    "build_record",
    "event_text",
    "parse_action",
    "prompt_text",
    "read_record",
    "record_positions",
    "replay_page",
    "seed_hash",
    "state_at",
    "verify_record",
    "write_record",
]


def replay_page(record: Record, *, language: str | None = None) -> str:
    """The game as a page to step through. It replays nothing, and loads nothing from elsewhere."""
    # This was released here, though the site's modules draw it.
    from seti_web.replay import page

    return page.replay_page(record, language=language)
