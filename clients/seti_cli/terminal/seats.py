"""What takes a seat's decisions, and the bot that can."""

import enum
import inspect
from collections.abc import Callable
from typing import Protocol

from seti.v1.game_service_pb2 import Update
from seti_bots import Bot, BotError, load_bot
from seti_bots.play import index_of
from seti_cli.terminal.following import Following
from seti_cli.terminal.threads import in_background
from seti_engine import Action, Event, SetiError
from seti_records import action_text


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
        self._make: Callable[[], Bot] = load_bot(spec)
        self._seed = seed
        self._bot: Bot | None = None
        self._heard = 0

    def notice(self) -> None:
        """A bot hears the events when it is next asked."""

    async def decide(self) -> Action:
        update = self.following.update
        try:
            choice = await in_background(lambda: self._choose(update))
            if inspect.isawaitable(choice):
                choice = await choice
            legal = update.legal_actions
            return legal[index_of(choice, [action.SerializeToString() for action in legal])]
        except (Exception, SystemExit) as error:
            cause = error if isinstance(error, SetiError) else f"{type(error).__name__}: {error}"
            raise BotError(f'the bot "{self._spec}" failed: {cause}') from error

    def close(self) -> None:
        if self._bot is None:
            return
        bot, view = self._bot, self.following.update.view
        try:
            try:
                if view.table.over:
                    self._tell_events(bot)
                    bot.on_end(view)
            finally:
                bot.close()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise BotError(f'the bot "{self._spec}" failed at the end: {cause}') from error

    def _choose(self, update: Update) -> object:
        if self._bot is None:
            self._bot = self._make()
            self._bot.on_start(update.seat, self._seed)
        self._tell_events(self._bot)
        if update.clocks_ms:
            increment = self.following.game.settings.time_control.increment_ms
            self._bot.on_clock(update.clocks_ms[update.seat] / 1000, increment / 1000)
        return self._bot.choose(update.view, list(update.legal_actions))

    def _tell_events(self, bot: Bot) -> None:
        news = self.following.story[self._heard :]
        self._heard += len(news)
        if events := [entry for entry in news if isinstance(entry, Event)]:
            bot.on_events(events)
