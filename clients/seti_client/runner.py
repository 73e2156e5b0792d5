"""Running a bot in a seat, while the seat's stream stays alive."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from seti.v1.game_pb2 import Game, GameStatus
from seti.v1.game_service_pb2 import Update
from seti_bots import Bot, BotError, load_bot
from seti_bots.bot import as_bot
from seti_bots.driver import Driver, SeatClock
from seti_bots.thread import CLOSING_SECONDS, BotThread
from seti_client.errors import ClientError, DecisionClosedError
from seti_client.seat import Seat

T = TypeVar("T")


async def run_bot(seat: Seat, candidate: object, seed: int | None) -> Game:
    """Play the seat to the end of the game. A bot that fails resigns, and BotError is raised."""
    bot = load_bot(candidate)() if isinstance(candidate, str) else as_bot(candidate)
    player = _BotRunner(seat, bot, secrets.randbits(63) if seed is None else seed)
    try:
        async with seat:
            async for update in seat:
                await player.take(update)
    except BotError:
        with suppress(ClientError):
            await seat.resign()
        raise
    finally:
        await player.close()
    return seat.game


def clock_of(game: Game, update: Update) -> SeatClock | None:
    """The clock of the update's seat, or None in an untimed game."""
    if not update.clocks_ms:
        return None
    increment_ms = game.settings.time_control.increment_ms
    return SeatClock(update.clocks_ms[update.seat] / 1000, increment_ms / 1000)


class _BotRunner:
    """Turns updates into the calls that a bot expects."""

    def __init__(self, seat: Seat, bot: Bot, seed: int) -> None:
        self._seat = seat
        self._driver = Driver(bot, asyncio.get_running_loop())
        self._seed = seed
        self._thread = BotThread()
        self._started = False

    async def take(self, update: Update) -> None:
        seat, driver = self._seat, self._driver
        if not self._started and update.status != GameStatus.GAME_STATUS_ABORTED:
            # While the game still waits for others, start-up costs nothing on the clock.
            self._started = True
            await self._ask(partial(driver.start, update.seat, self._seed))
        driver.hear(update.events)
        if update.legal_actions:
            clock = clock_of(seat.game, update)
            index = await self._ask(
                partial(driver.choose, update.view, update.legal_actions, clock)
            )
            if index is not None:
                with suppress(DecisionClosedError):
                    await seat.act(index)
        elif update.status == GameStatus.GAME_STATUS_FINISHED and not self._thread.busy:
            await asyncio.wrap_future(self._thread.run(partial(driver.end, update.view)))

    async def close(self) -> None:
        with suppress(BotError, TimeoutError):
            closing = asyncio.wrap_future(self._thread.finish(self._driver.close))
            await asyncio.wait_for(closing, CLOSING_SECONDS)

    async def _ask(self, call: Callable[[], T]) -> T | None:
        """The result of `call`, or None if the bot is still at it well after the game has ended."""
        if self._thread.busy:
            return None
        outcome = asyncio.wrap_future(self._thread.run(call))
        try:
            either: list[asyncio.Future[Any]] = [outcome, self._seat.ended()]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not outcome.done():
                await asyncio.wait([outcome], timeout=CLOSING_SECONDS)
            return outcome.result() if outcome.done() else None
        finally:
            outcome.cancel()
