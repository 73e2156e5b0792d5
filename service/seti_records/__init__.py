"""The text of actions and events, and the records of finished games. See docs/records.md."""

from seti.v1.record_pb2 import Record
from seti_records.building import build_record, seed_hash
from seti_records.errors import ActionTextError, RecordError
from seti_records.files import RECORD_SUFFIX, read_record, write_record
from seti_records.labels import action_label
from seti_records.notation import action_text
from seti_records.page import replay_page
from seti_records.parsing import parse_action
from seti_records.positions import record_positions
from seti_records.prompts import prompt_text
from seti_records.sentences import event_text
from seti_records.verifying import state_at, verify_record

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
