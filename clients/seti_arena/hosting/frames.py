"""What the director and a bot's process say to each other.

The director sends a `LaunchOrder`, and then the `exec:` protocol's inputs in binary. The process
answers each with one `BotReply`. A bot can write to the channel too, so a reply is never trusted.
"""

import json
import socket
import struct
from typing import Any, NamedTuple

from seti_arena.settings import Sandbox

OVER_MEMORY = 250
"""The exit status of a sandbox that was stopped for its use of memory."""
_LENGTH = struct.Struct("!I")
_REPLY = struct.Struct("!IB")
_FAULTS = ("", "crash", "timeout", "nonsense", "flood")
_LONGEST_TEXT = 2048


class LaunchOrder(NamedTuple):
    spec: str
    options: dict[str, Any]
    directory: str
    fingerprint: bool
    sandbox: Sandbox | None

    def encode(self) -> bytes:
        return json.dumps(self, default=vars).encode()

    @classmethod
    def decode(cls, payload: bytes) -> "LaunchOrder":
        spec, options, directory, fingerprint, limits = json.loads(payload)
        return cls(spec, options, directory, fingerprint, limits and Sandbox(**limits))


class BotReply(NamedTuple):
    choice: int = 0
    fault: str = ""
    """Empty if all is well."""
    text: str = ""
    """What went wrong, or else the fingerprint that was asked for."""

    def encode(self) -> bytes:
        text = self.text.encode(errors="backslashreplace")[:_LONGEST_TEXT]
        return _REPLY.pack(self.choice, _FAULTS.index(self.fault)) + text

    @classmethod
    def from_frame(cls, received: bytes) -> "BotReply | None":
        """None while it is incomplete. `ValueError` if these bytes are not exactly one reply."""
        if len(received) < _LENGTH.size:
            return None
        (length,), payload = _LENGTH.unpack_from(received), received[_LENGTH.size :]
        if not max(_REPLY.size, len(payload)) <= length <= _REPLY.size + _LONGEST_TEXT:
            raise ValueError("a wrong length")
        if len(payload) < length:
            return None
        choice, fault = _REPLY.unpack_from(payload)
        if fault >= len(_FAULTS):
            raise ValueError("an unknown fault")
        return cls(choice, _FAULTS[fault], payload[_REPLY.size :].decode(errors="replace"))


def frame(payload: bytes) -> bytes:
    return _LENGTH.pack(len(payload)) + payload


def receive(channel: socket.socket) -> bytes:
    """The payload of the director's next frame. `EOFError` once the director has left."""
    return _exactly(channel, _LENGTH.unpack(_exactly(channel, _LENGTH.size))[0])


def _exactly(channel: socket.socket, count: int) -> bytes:
    data = b""
    while len(data) < count:
        if not (chunk := channel.recv(count - len(data))):
            raise EOFError
        data += chunk
    return data
