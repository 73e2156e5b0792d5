"""The two forms of a message over HTTP. A malformed request gets a typed error in both."""

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from seti_text.prose import printable
from seti_web.json_form import to_json
from seti_web.refusals import malformed_message

_LONGEST_CAUSE = 400


class BinaryCodec:
    def name(self) -> str:
        return "proto"

    def encode(self, message: Message) -> bytes:
        return message.SerializeToString()

    def decode(self, data: bytes | bytearray, message_class: type[Message]) -> Message:
        try:
            return message_class.FromString(bytes(data))
        except DecodeError as error:
            raise _malformed(message_class, error) from None


class JsonCodec:
    def name(self) -> str:
        return "json"

    def encode(self, message: Message) -> bytes:
        return to_json(message).encode()

    def decode(self, data: bytes | bytearray, message_class: type[Message]) -> Message:
        """An unknown field is refused, since a misspelt one would pass for zero."""
        try:
            return json_format.Parse(data.decode("utf-8-sig"), message_class())
        except (json_format.ParseError, UnicodeDecodeError) as error:
            raise _malformed(message_class, error) from None


def _malformed(kind: type[Message], error: Exception) -> Exception:
    cause = printable(" ".join(str(error)[:_LONGEST_CAUSE].split()))
    message = f"The request is not a well-formed {kind.DESCRIPTOR.full_name}. {cause}"
    return malformed_message(message).for_connect()
