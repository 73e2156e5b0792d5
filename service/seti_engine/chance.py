"""All of a game's chance, drawn from a keyed hash of its secret.

Each purpose has a stream of its own, so that what players do never shifts another shuffle, and
nothing here depends on the version of Python.
"""

import secrets
import struct
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import count
from typing import TypeVar

from seti_engine.errors import SetupError

T = TypeVar("T")
SECRET_BYTES = 32


def seed_bytes(seed: int | bytes | None) -> bytes:
    """The 256-bit secret that a seed stands for: a fresh one for None, and itself for 32 bytes."""
    if seed is None:
        return secrets.token_bytes(SECRET_BYTES)
    if isinstance(seed, int):
        return blake2b(b"%d" % seed, digest_size=SECRET_BYTES, person=b"number").digest()
    if not isinstance(seed, bytes):
        raise SetupError(f"a seed is an integer, bytes or None, not {type(seed).__name__}")
    if len(seed) == SECRET_BYTES:
        return seed
    return blake2b(seed, digest_size=SECRET_BYTES, person=b"bytes").digest()


class Chance:
    def __init__(self, secret: bytes, purpose: str, counter: int = 0) -> None:
        self._numbers = _stream(secret, f"{purpose}/{counter}")

    def below(self, limit: int) -> int:
        # The bias of 64 bits modulo a deck's size is below 1e-17.
        return next(self._numbers) % limit

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile


def _stream(secret: bytes, name: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack("<8Q", blake2b(f"{name}/{block}".encode(), key=secret).digest())
