"""A thread for one bot, so that it can think as long as it likes beside an event loop."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from seti_bots.bot import BotError

T = TypeVar("T")

CLOSING_SECONDS = 5.0
"""The seconds that a bot's last hooks may take once it hangs, or once its caller is leaving."""


class BotThread:
    """Runs calls in order. As a daemon, unlike an executor's, it can't hold up the process's exit.

    Whatever a call raises comes back as a `BotError`. A `SystemExit` would stop the caller's event
    loop, and a `StopIteration` would never reach it.
    """

    def __init__(self) -> None:
        self._calls: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]
        self._calls = queue.SimpleQueue()
        self._latest: Future[Any] | None = None
        threading.Thread(target=self._work, name="seti-bot", daemon=True).start()

    @property
    def busy(self) -> bool:
        return self._latest is not None and not self._latest.done()

    def run(self, call: Callable[[], T]) -> Future[T]:
        outcome = self._latest = Future[T]()
        self._calls.put((call, outcome))
        return outcome

    def finish(self, close: Callable[[], None]) -> Future[None]:
        """Run a last call. It doesn't wait its turn, as closing is what frees a hung program."""
        outcome = BotThread().finish(close) if self.busy else self.run(close)
        self._calls.put(None)
        return outcome

    def _work(self) -> None:
        while job := self._calls.get():
            call, outcome = job
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(call())
                except BaseException as error:
                    outcome.set_exception(_as_bot_error(error))


def _as_bot_error(error: BaseException) -> BotError:
    if isinstance(error, BotError):
        return error
    failure = BotError(f"the bot raised {type(error).__name__}: {error}")
    failure.__cause__ = error
    return failure
