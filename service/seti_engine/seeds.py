"""Seeds and generators as callers give them: Python's own, or NumPy's."""

import secrets
from hashlib import blake2b
from random import Random
from typing import Protocol, SupportsIndex, TypeAlias, cast

from seti_engine.errors import SetiError, SetupError

SECRET_BYTES = 32
Seed: TypeAlias = SupportsIndex | bytes | None


class NumpyGenerator(Protocol):
    def bytes(self, length: int) -> bytes: ...


def seed_bytes(seed: Seed) -> bytes:
    """The 256-bit secret that a seed stands for: a fresh one for None, and itself for 32 bytes."""
    if seed is None:
        return secrets.token_bytes(SECRET_BYTES)
    if isinstance(seed, bytes):
        if len(seed) == SECRET_BYTES:
            return seed
        return blake2b(seed, digest_size=SECRET_BYTES, person=b"bytes").digest()
    if (number := whole_number(seed)) is None:
        raise SetupError(f"a seed is an integer, bytes or None, not {type(seed).__name__}")
    return blake2b(b"%d" % number, digest_size=SECRET_BYTES, person=b"number").digest()


def whole_number(value: object) -> int | None:
    """The int that a value stands for, if it is one of Python's or NumPy's."""
    try:
        return cast("SupportsIndex", value).__index__()
    except (AttributeError, TypeError):
        return None


def as_random(rng: Random | NumpyGenerator) -> Random:
    if hasattr(rng, "randbytes"):
        return cast("Random", rng)
    if hasattr(rng, "bytes"):
        return Random(rng.bytes(SECRET_BYTES))
    raise SetiError(f"expected a random.Random or a NumPy generator, not {type(rng).__name__}")
