"""Time controls, as people write them and as the schemas do."""

import re
from typing import NamedTuple

from seti.v1.game_pb2 import TimeControl
from seti_client.errors import InvalidRequestError

_SECONDS = {"ms": 0.001, "": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_TIME = r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)(ms|s|m|h|d|)"
_LONGEST_MS = 2**32 - 1


class Clock(NamedTuple):
    """Each seat's time bank, and what each of its turns adds, in seconds."""

    bank: float
    increment: float = 0.0


ClockLike = str | float | tuple[float, float] | TimeControl | None


def parse_clock(text: str) -> Clock | None:
    """Read "300+5", "10m+5s" or "60". "none" is an untimed game, and gives None."""
    plain = "".join(text.lower().split())
    if plain in ("none", "untimed", "off"):
        return None
    if found := re.fullmatch(rf"{_TIME}(?:\+{_TIME})?", plain):
        bank = float(found[1]) * _SECONDS[found[2]]
        increment = float(found[3] or 0) * _SECONDS[found[4] or ""]
        if bank > 0:
            return Clock(bank, increment)
    raise InvalidRequestError(
        f'"{text}" is not a clock. Give a time bank above zero and an increment, '
        "such as 300+5 or 10m+5s, or none."
    )


def time_control(clock: ClockLike) -> TimeControl | None:
    if isinstance(clock, str):
        clock = parse_clock(clock)
    if clock is None or isinstance(clock, TimeControl):
        return clock
    bank, increment = Clock(clock) if isinstance(clock, int | float) else clock
    return TimeControl(
        bank_ms=milliseconds(bank, "a time bank"),
        increment_ms=milliseconds(increment, "an increment"),
    )


def milliseconds(seconds: float, what: str) -> int:
    if not 0 <= seconds * 1000 <= _LONGEST_MS:
        raise InvalidRequestError(f"{what} of {seconds:g} seconds is negative or far too long.")
    return round(seconds * 1000)
