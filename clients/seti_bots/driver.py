"""Calling a bot's hooks. Every place that plays a bot does it here, so all look the same to it."""

import asyncio
import inspect
from collections.abc import Awaitable, Iterable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from seti_bots.bot import Bot, BotError, BuiltInBot
from seti_engine import Action, Event, LegalActions, View


class SeatClock(NamedTuple):
    seconds_left: float
    increment: float


class Driver:
    """Takes one bot through one game. The bot's own exceptions pass through unchanged.

    An `async` bot's `choose` runs on `loop`, which must be running in another thread. Without one,
    it gets a loop of its own for the game.
    """

    def __init__(self, bot: Bot, loop: asyncio.AbstractEventLoop | None = None) -> None:
        self.listens = getattr(bot.on_events, "__func__", None) is not Bot.on_events
        """Whether the bot has an `on_events` of its own, so that events are worth gathering."""
        self._bot = bot
        self._unheard: list[Event] = []
        self._shared_loop = loop
        self._own_loop: asyncio.AbstractEventLoop | None = None
        self._awaited: Future[object] | None = None

    def start(self, seat: int, seed: int) -> None:
        self._bot.on_start(seat, seed)

    def hear(self, events: Iterable[Event]) -> None:
        """Keep events for the bot's next decision, or for the end."""
        if self.listens:
            # Only a server tells of a seat that is out, so no replay could tell it again.
            self._unheard += [event for event in events if not event.HasField("seat_out")]

    def choose(self, view: View, actions: Sequence[Action], clock: SeatClock | None = None) -> int:
        """The index of the bot's choice. `BotError` if it chooses none of the actions."""
        # Taken first, since the bot may sort or change what it is given.
        legal = _encoded(actions)
        self._tell_events()
        if clock:
            self._bot.on_clock(*clock)
        given = actions if isinstance(self._bot, BuiltInBot) else list(actions)
        answer: object = self._bot.choose(view, given)
        if not isinstance(answer, Action) and inspect.isawaitable(answer):
            answer = self._wait_for(answer)
        if isinstance(answer, Action) and (chosen := answer.SerializeToString()) in legal:
            return legal.index(chosen)
        shown = " ".join(repr(answer).split())[:200] or "an empty action"
        raise BotError(
            f"choose() returned {shown}, which is not one of the legal actions", "nonsense"
        )

    def end(self, view: View) -> None:
        self._tell_events()
        self._bot.on_end(view)

    def close(self) -> None:
        """May be called from another thread while the bot still thinks."""
        if self._awaited:
            self._awaited.cancel()
        try:
            self._bot.close()
        finally:
            if self._own_loop:
                self._own_loop.close()

    def _tell_events(self) -> None:
        if self._unheard:
            events, self._unheard = self._unheard, []
            self._bot.on_events(events)

    def _wait_for(self, answer: Awaitable[object]) -> object:
        async def awaited() -> object:
            return await answer

        if self._shared_loop:
            self._awaited = asyncio.run_coroutine_threadsafe(awaited(), self._shared_loop)
            return self._awaited.result()
        self._own_loop = self._own_loop or asyncio.new_event_loop()
        return self._own_loop.run_until_complete(awaited())


def _encoded(actions: Sequence[Action]) -> Sequence[bytes]:
    if isinstance(actions, LegalActions):
        return actions.encoded
    return [action.SerializeToString() for action in actions]
