"""What takes a seat's decisions, and the bot that can."""

import asyncio
import enum
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Protocol

from seti_bots import BotError, load_bot
from seti_bots.driver import Driver
from seti_bots.thread import CLOSING_SECONDS, BotThread
from seti_cli.play.history import GameHistory
from seti_client.runner import clock_of
from seti_engine import Action, Event, SetiError
from seti_text import action_text
from seti_text.language import _
from seti_text.prose import joined, joined_sentences


class Resignation(enum.Enum):
    """The one decision that is no action."""

    RESIGN = "resign"


RESIGN = Resignation.RESIGN
SeatAnswer = list[Action] | Resignation
"""The actions answer the open decision and the seat's next ones, in order."""


def decision_lines(decision: SeatAnswer) -> list[str]:
    return [RESIGN.value] if decision is RESIGN else [action_text(action) for action in decision]


def actions_text(actions: Iterable[Action]) -> str:
    return joined(map(action_text, actions))


class CommandError(SetiError):
    """A line means nothing now. `near` holds the legal actions that it may have meant."""

    def __init__(self, message: str, near: Sequence[Action] = (), *, meant: str = "") -> None:
        """`meant` is the line to suggest."""
        advice = meant and _('Did you mean "{line}"?', line=meant)
        super().__init__(joined_sentences([message, advice]))
        self.near = near


class LeavingError(Exception):
    """The player stops before the end, and may come back."""

    def __init__(self, why: str = "", *, interrupted: bool = False) -> None:
        super().__init__(why)
        self.interrupted = interrupted


class Occupant(Protocol):
    """A person, a script or a bot in one seat."""

    history: GameHistory

    def notice(self) -> None:
        """`history` has heard an update."""

    async def decide(self) -> SeatAnswer:
        """Answer the latest update, or raise LeavingError."""

    def close(self) -> None:
        """The game is over, or is left."""


class BotSeat:
    """A bot that may take its seat at any point of a game."""

    def __init__(self, spec: str, seed: int, history: GameHistory) -> None:
        self.history = history
        self._spec = spec
        self._make = load_bot(spec)
        self._seed = seed
        self._thread = BotThread()
        self._driver: Driver | None = None
        self._heard = 0

    def notice(self) -> None:
        """A bot hears the events when it is next asked."""

    async def decide(self) -> SeatAnswer:
        update, loop = self.history.update, asyncio.get_running_loop()
        clock, events = clock_of(self.history.game, update), self._unheard_events()

        def choose() -> int:
            if self._driver is None:
                self._driver = Driver(self._make(), loop)
                self._driver.start(update.seat, self._seed)
            self._driver.hear(events)
            return self._driver.choose(update.view, update.legal_actions, clock)

        with self._blamed("failed"):
            return [update.legal_actions[await asyncio.wrap_future(self._thread.run(choose))]]

    def close(self) -> None:
        driver, view, events = self._driver, self.history.update.view, self._unheard_events()
        ends = view.table.over and not self._thread.busy

        def last_hooks() -> None:
            if driver:
                with closing(driver):
                    if ends:
                        driver.hear(events)
                        driver.end(view)

        with self._blamed("failed at the end"), suppress(TimeoutError):
            self._thread.finish(last_hooks).result(None if ends else CLOSING_SECONDS)

    def _unheard_events(self) -> list[Event]:
        entries = self.history.log[self._heard :]
        self._heard += len(entries)
        return [entry for entry in entries if isinstance(entry, Event)]

    @contextmanager
    def _blamed(self, what: str) -> Iterator[None]:
        try:
            yield
        except BotError as error:
            cause = str(error).removeprefix("the bot raised ")
            raise BotError(f'the bot "{self._spec}" {what}: {cause}') from error
