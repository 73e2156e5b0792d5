"""The schemas' messages and enums, as every command prints them."""

from datetime import UTC
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from seti.v1.game_pb2 import Game, TimeControl
from seti.v1.matchmaking_service_pb2 import QueueStatus
from seti_engine import RULES_REVISION, Rules, rules_name
from seti_text.names import slug


def document(message: Message) -> dict[str, Any]:
    """A message for --json: fields by their names in the schemas, and none left out for a zero."""
    return MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )


def enum_words(enum: Any, value: int) -> str:
    """A value in plain words: SEAT_STATUS_TIMED_OUT is "timed out"."""
    return slug(enum.DESCRIPTOR, value).replace("-", " ")


def rules_of(game: Game) -> str:
    """As --rules takes them: with the revision, unless that is the newest."""
    rules = Rules()
    rules.CopyFrom(game.settings.rules)
    revision = game.rules_revision or 1
    rules.revision = 0 if revision == RULES_REVISION else revision
    return rules_name(rules)


def clock_of(clock: TimeControl) -> str:
    """As --clock takes it."""
    if not clock.bank_ms:
        return "none"
    return f"{clock.bank_ms / 1000:.10g}+{clock.increment_ms / 1000:.10g}"


def local_time(moment: Timestamp) -> str:
    return f"{moment.ToDatetime(UTC).astimezone():%Y-%m-%d %H:%M}"


def unrated_notice(status: QueueStatus) -> str:
    """Empty for a ticket that waits in a rated pool."""
    if status.pool or not status.HasField("pool"):
        return ""
    return "Games with these rules and this clock are unrated. `seti pools` lists the rated ones."
