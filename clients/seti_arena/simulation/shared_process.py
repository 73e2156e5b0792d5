"""Users' bots in one process, each with what a process of its own would give it."""

import os
import random
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TextIO, TypeVar, cast

from seti_arena.hosting.log import BotLog
from seti_bots import Bot, BotError
from seti_bots.driver import SeatClock
from seti_bots.exec.bot import ExecBot
from seti_bots.play import OUT_OF_TIME, LocalSeat

T = TypeVar("T")

# Later than an `exec:` bot's own limit, which says more about the cause.
_OVERTIME = 2


class BotEnvironment:
    """While entered, the current folder, the `random` module and what is printed are one bot's."""

    def __init__(self, directory: Path, seed: int | None, *, logged: bool) -> None:
        self.log = BotLog()
        self._directory = str(directory.absolute())
        self._chance = random.Random(seed).getstate()
        self._logged = logged

    def __enter__(self) -> None:
        self._outside = Path.cwd(), sys.stdout, sys.stderr
        # If the folder is gone, the bot says what it misses.
        with suppress(FileNotFoundError):
            os.chdir(self._directory)
        random.setstate(self._chance)
        if self._logged:
            sys.stdout = sys.stderr = cast("TextIO", _Tee(sys.stderr, self.log))

    def __exit__(self, *_: object) -> None:
        self._chance = random.getstate()
        with suppress(FileNotFoundError):
            self._directory = os.getcwd()  # noqa: PTH109
        folder, sys.stdout, sys.stderr = self._outside
        os.chdir(folder)


class _Tee:
    def __init__(self, stream: TextIO, log: BotLog) -> None:
        self._stream = stream
        self._log = log

    def write(self, text: str) -> int:
        written = self._stream.write(text)
        self._log.add(text.encode(errors="backslashreplace"))
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class SharingSeat(LocalSeat):
    """In a timed game, SIGALRM comes if a call takes too long. See `interrupting_hangs`."""

    def __init__(
        self,
        number: int,
        make_bot: Callable[[], Bot],
        seed: int,
        clock: SeatClock | None,
        environment: BotEnvironment,
        startup: float,
    ) -> None:
        super().__init__(number, partial(_make, make_bot, startup), seed, clock)
        self._environment = environment
        self._startup = startup

    def log(self) -> str:
        raised = (error for error in self.errors if not isinstance(error, BotError))
        lines = (line for error in raised for line in traceback.format_exception(error))
        return self._environment.log.text() + "".join(lines)

    def call(self, function: Callable[[], T], seconds: float | None = None) -> T:
        with self._environment:
            if not self.clock:
                return function()
            limit = (self._startup if seconds is None else seconds) + _OVERTIME
            try:
                signal.setitimer(signal.ITIMER_REAL, limit, _OVERTIME)
                return function()
            except _Overdue:
                raise BotError(OUT_OF_TIME, "timeout") from None
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)


def _make(make_bot: Callable[[], Bot], startup: float) -> Bot:
    bot = make_bot()
    if isinstance(bot, ExecBot):
        bot.startup = startup
    return bot


class _Overdue(BaseException):
    """No `Exception`, so that a bot's own handlers let it through."""


@contextmanager
def interrupting_hangs() -> Iterator[None]:
    """Have an overdue bot interrupted. Otherwise SIGALRM ends the process, as suits a worker."""

    def interrupt(*_: object) -> NoReturn:
        raise _Overdue

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, before)
