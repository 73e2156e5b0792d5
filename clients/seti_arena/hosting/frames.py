"""What the director and a bot's process say to each other.

The director sends a `Launch`, and then the `exec:` protocol's inputs in binary. The process
answers each with one `Reply`.
"""

import marshal
import struct
from typing import NamedTuple

LENGTH = struct.Struct("!I")


class Launch(NamedTuple):
    spec: str
    options_json: str
    directory: str
    fingerprint: bool


class Reply(NamedTuple):
    choice: int = 0
    fault: str = ""
    """Empty if all is well."""
    text: str = ""
    """What went wrong, or else the fingerprint that was asked for."""


def frame(payload: bytes) -> bytes:
    return LENGTH.pack(len(payload)) + payload


def pack(message: Launch | Reply) -> bytes:
    return marshal.dumps(tuple(message))
