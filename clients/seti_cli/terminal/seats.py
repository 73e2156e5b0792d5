"""What takes a seat's decisions, and the bot that can."""

import asyncio
import enum
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Protocol

from seti_bots import BotError, load_bot
from seti_bots.driver import Driver
from seti_bots.thread import FAREWELL, BotThread
from seti_cli.terminal.following import Following
from seti_client.runner import clock_of
from seti_engine import Action, Event
from seti_text import action_text


class Resignation(enum.Enum):
    """The one decision that is no action."""

    RESIGN = "resign"


RESIGN = Resignation.RESIGN
Decision = Action | Resignation


def decision_text(decision: Decision) -> str:
    return action_text(decision) if isinstance(decision, Action) else decision.value


class LeavingError(Exception):
    """The player stops before the end, and may come back."""

    def __init__(self, why: str = "", *, interrupted: bool = False) -> None:
        super().__init__(why)
        self.interrupted = interrupted


class Seat(Protocol):
    """A person, a script or a bot in one seat."""

    following: Following

    def notice(self) -> None:
        """`following` has heard an update."""

    async def decide(self) -> Decision:
        """Answer the latest update, or raise LeavingError."""

    def close(self) -> None:
        """The game is over, or is left."""


class BotSeat:
    """A bot that may take its seat at any point of a game."""

    def __init__(self, spec: str, seed: int, following: Following) -> None:
        self.following = following
        self._spec = spec
        self._make = load_bot(spec)
        self._seed = seed
        self._thread = BotThread()
        self._driver: Driver | None = None
        self._heard = 0

    def notice(self) -> None:
        """A bot hears the events when it is next asked."""

    async def decide(self) -> Action:
        update, loop = self.following.update, asyncio.get_running_loop()
        clock, news = clock_of(self.following.game, update), self._news()

        def choose() -> int:
            if self._driver is None:
                self._driver = Driver(self._make(), loop)
                self._driver.start(update.seat, self._seed)
            self._driver.hear(news)
            return self._driver.choose(update.view, update.legal_actions, clock)

        with self._blamed("failed"):
            return update.legal_actions[await asyncio.wrap_future(self._thread.run(choose))]

    def close(self) -> None:
        driver, view, news = self._driver, self.following.update.view, self._news()
        ends = view.table.over and not self._thread.busy

        def last_hooks() -> None:
            if driver:
                with closing(driver):
                    if ends:
                        driver.hear(news)
                        driver.end(view)

        with self._blamed("failed at the end"), suppress(TimeoutError):
            self._thread.finish(last_hooks).result(None if ends else FAREWELL)

    def _news(self) -> list[Event]:
        news = self.following.story[self._heard :]
        self._heard += len(news)
        return [entry for entry in news if isinstance(entry, Event)]

    @contextmanager
    def _blamed(self, what: str) -> Iterator[None]:
        try:
            yield
        except BotError as error:
            cause = str(error).removeprefix("the bot raised ")
            raise BotError(f'the bot "{self._spec}" {what}: {cause}') from error
