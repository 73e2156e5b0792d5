"""All of a game's chance, drawn from a keyed hash of its secret.

Each purpose has a stream of its own, so that what players do never shifts another shuffle, and
nothing here depends on the version of Python.
"""

import struct
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import count
from typing import TypeVar

T = TypeVar("T")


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
