"""The schemas' messages and enums, as every command prints them."""

from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from seti_text.names import slug


def document(message: Message) -> dict[str, Any]:
    """A message for --json: fields by their names in the schemas, and none left out for a zero."""
    return MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )


def enum_words(enum: Any, value: int) -> str:
    """A value in plain words: SEAT_STATUS_TIMED_OUT is "timed out"."""
    return slug(enum.DESCRIPTOR, value).replace("-", " ")
