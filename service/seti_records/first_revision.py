"""Keeping a game of revision 1 in the form of version 1.0, which verifies every field of a record.

Each function leaves a game of a later revision as it is.
"""

from collections.abc import Iterable

from seti.v1.record_pb2 import Record
from seti.v1.state_pb2 import Table
from seti_engine import Event


def trim_events(events: Iterable[Event], revision: int) -> None:
    if revision == 1:
        for event in events:
            for kind in ("gained", "paid", "card_gained"):
                if event.HasField(kind):
                    getattr(event, kind).ClearField("cause")


def trim_table(table: Table, revision: int) -> None:
    if revision == 1:
        table.rules.ClearField("revision")
        if table.HasField("prompt"):
            table.prompt.ClearField("cause")
            table.prompt.ClearField("remaining")


def unpinned(record: Record) -> Record:
    """The record as it is stored and sent. `with_pinned_rules` is the way back."""
    if record.rules_revision != 1:
        return record
    copy = Record()
    copy.CopyFrom(record)
    copy.rules.ClearField("revision")
    return copy
