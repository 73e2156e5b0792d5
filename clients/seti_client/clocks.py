"""Time controls, from the arguments that a caller finds natural."""

from seti.v1.game_pb2 import TimeControl
from seti_client.errors import InvalidRequestError
from seti_text.clocks import Clock, read_clock

_LONGEST_MS = 2**32 - 1

ClockLike = str | float | tuple[float, float] | TimeControl | None


def parse_clock(text: str) -> Clock | None:
    try:
        return read_clock(text)
    except ValueError as error:
        raise InvalidRequestError(str(error)) from None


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
