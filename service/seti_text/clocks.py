"""Time controls, as people write them."""

import re
from typing import NamedTuple

_SECONDS = {"ms": 0.001, "": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_TIME = r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)(ms|s|m|h|d|)"


class Clock(NamedTuple):
    """Each seat's time bank, and what each of its turns adds, in seconds."""

    bank: float
    increment: float = 0.0


def read_clock(text: str) -> Clock | None:
    """Read "300+5", "10m+5s" or "60". "none" is an untimed game, and gives None."""
    plain = "".join(text.lower().split())
    if plain in ("none", "untimed", "off"):
        return None
    if found := re.fullmatch(rf"{_TIME}(?:\+{_TIME})?", plain):
        bank = float(found[1]) * _SECONDS[found[2]]
        increment = float(found[3] or 0) * _SECONDS[found[4] or ""]
        if bank > 0:
            return Clock(bank, increment)
    raise ValueError(
        f'"{text}" is not a clock. Give a time bank above zero and an increment, '
        "such as 300+5 or 10m+5s, or none."
    )
