"""Running a bot in a seat, on a thread of its own so that it can think as long as it likes."""

import asyncio
import inspect
import queue
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from seti.v1.events_pb2 import Event
from seti.v1.game_pb2 import Game, GameStatus
from seti.v1.game_service_pb2 import Update
from seti_bots import Bot, BotError, as_bot, load_bot
from seti_client.errors import ClientError, DecisionClosedError, IllegalAnswerError
from seti_client.seat import Seat

# How long a bot's last hooks may take once it is known to hang, or the caller is leaving.
_FAREWELL = 5.0


async def run_bot(seat: Seat, candidate: object, seed: int | None) -> Game:
    """Play the seat to the end of the game. A bot that fails resigns, and BotError is raised."""
    bot = load_bot(candidate)() if isinstance(candidate, str) else as_bot(candidate)
    player = _Player(bot, secrets.randbits(63) if seed is None else seed)
    try:
        async with seat:
            async for update in seat:
                await player.take(seat, update)
    except BotError:
        with suppress(ClientError):
            await seat.resign()
        raise
    finally:
        await player.close()
    return seat.game


class _Player:
    """Turns updates into the calls that a bot expects."""

    def __init__(self, bot: Bot, seed: int) -> None:
        self._bot = bot
        self._seed = seed
        self._thread = _BotThread()
        self._started = False
        self._events: list[Event] = []

    async def take(self, seat: Seat, update: Update) -> None:
        if not self._started and update.status != GameStatus.GAME_STATUS_ABORTED:
            # While the game still waits for others, start-up costs nothing on the clock.
            self._started = True
            await self._ask(seat, partial(self._bot.on_start, update.seat, self._seed))
        self._events += update.events
        if update.legal_actions:
            increment = seat.game.settings.time_control.increment_ms / 1000
            choice = await self._ask(seat, partial(self._choose, update, increment))
            if self._thread.busy:
                return
            try:
                await seat.act(choice)
            except DecisionClosedError:
                pass
            except IllegalAnswerError as error:
                raise BotError(f"the bot's choice was refused: {error}", "nonsense") from None
        elif update.status == GameStatus.GAME_STATUS_FINISHED and not self._thread.busy:
            await self._ask(None, partial(self._end, update))

    async def close(self) -> None:
        if self._thread.busy:
            # Closing is what frees a thread that waits for a hung program.
            self._thread.stop()
            self._thread = _BotThread()
        closing = self._thread.run(self._bot.close)
        self._thread.stop()
        await asyncio.wait([closing], timeout=_FAREWELL)

    async def _ask(self, seat: Seat | None, work: Callable[[], Any]) -> Any:
        """The result of `work`, or None if the bot is still at it well after the game has ended."""
        if self._thread.busy:
            return None
        outcome = self._thread.run(work)
        if seat:
            either: list[asyncio.Future[Any]] = [outcome, seat.ended()]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not outcome.done() and not (await asyncio.wait([outcome], timeout=_FAREWELL))[0]:
                return None
        result, error = await outcome
        if inspect.isawaitable(result):
            try:
                result = await result
            except Exception as raised:
                error = raised
        if isinstance(error, BotError):
            raise error
        if error:
            raise BotError(f"the bot raised {type(error).__name__}: {error}") from error
        return result

    def _choose(self, update: Update, increment: float) -> object:
        self._tell_events()
        if update.clocks_ms:
            self._bot.on_clock(update.clocks_ms[update.seat] / 1000, increment)
        return self._bot.choose(update.view, list(update.legal_actions))

    def _end(self, update: Update) -> None:
        self._tell_events()
        self._bot.on_end(update.view)

    def _tell_events(self) -> None:
        events, self._events = self._events, []
        if events:
            self._bot.on_events(events)


_Outcome = asyncio.Future[tuple[Any, BaseException | None]]


class _BotThread:
    """A daemon thread: unlike an executor's, it can't keep the process from exiting."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], _Outcome] | None]
        self._jobs = queue.SimpleQueue()
        self.busy = False
        threading.Thread(target=self._work, name="seti-bot", daemon=True).start()

    def run(self, work: Callable[[], Any]) -> _Outcome:
        outcome: _Outcome = self._loop.create_future()
        self.busy = True
        self._jobs.put((work, outcome))
        return outcome

    def stop(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        while job := self._jobs.get():
            work, outcome = job
            result, error = None, None
            try:
                result = work()
            except BaseException as raised:
                error = raised
            with suppress(RuntimeError):  # The loop may have closed meanwhile.
                self._loop.call_soon_threadsafe(self._report, outcome, result, error)

    def _report(self, outcome: _Outcome, result: Any, error: BaseException | None) -> None:
        self.busy = False
        if not outcome.done():
            outcome.set_result((result, error))
