"""Reading serialized actions, which is the form that plans keep them in."""

from functools import cache

from seti_engine import Action
from seti_engine.wire import parse_action


@cache
def read(encoded: bytes) -> Action:
    """A shared message, never to be changed or handed out."""
    return parse_action(encoded)


@cache
def kind_of(encoded: bytes) -> str:
    return read(encoded).WhichOneof("kind") or ""


@cache
def card_of(encoded: bytes) -> int:
    card: int = getattr(read(encoded), kind_of(encoded)).card
    return card
