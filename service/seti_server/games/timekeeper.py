"""The tick: it advances the clocks, enforces deadlines, and finds work that a replica left."""

import asyncio
from collections.abc import Awaitable, Callable

from seti.v1.errors_pb2 import ERROR_REASON_GAME_CORRUPT, ERROR_REASON_GAME_NOT_FOUND
from seti_server.errors import RefusalError, StoreUnavailableError
from seti_server.games.game_cache import GameCache
from seti_server.games.live_game import GameServices
from seti_server.games.store import PARTITIONS
from seti_server.logs import log

TICK_INTERVAL = 0.25


class Timekeeper:
    def __init__(
        self, services: GameServices, cache: GameCache, on_health: Callable[[bool], Awaitable[None]]
    ) -> None:
        self._services = services
        self._cache = cache
        self._on_health = on_health
        self._answering: int | None = None
        # After an outage thousands of games can be due, and they mustn't crowd out the moves.
        self._enforcing = asyncio.Semaphore(16)
        self._due: set[str] = set()

    async def tick(self) -> None:
        services = self._services
        try:
            # Twice the delay, since it may grow before the next tick.
            ticks = await services.store.tick(round(2000 * services.moves.delay()))
        except StoreUnavailableError as error:
            await self._note_health(0, error.cause)
            raise
        for tick in ticks:
            services.clock.note(tick)
            if tick.changes:
                services.on_change(tick.partition)
            for game_id in tick.due:
                if game_id not in self._due:
                    self._due.add(game_id)
                    services.background.spawn("enforce a deadline", self._enforce(game_id))
        services.metrics.open_games.set(sum(tick.open_games for tick in ticks))
        services.metrics.outbox.set(sum(tick.changes for tick in ticks))
        await self._note_health(len(ticks), "a primary of the Cluster doesn't answer")

    async def _enforce(self, game_id: str) -> None:
        services = self._services
        try:
            async with self._enforcing:
                # Any change begins by enforcing the deadline.
                live = self._cache[game_id]
                position = await live.change(lambda *_: None)
            if position.bot_to_act:
                services.on_bot_turn(live)
        except RefusalError as refusal:
            log.error("a game can't be read", game=game_id, cause=str(refusal))
            # One in a newer format keeps its deadline, for a newer replica.
            if refusal.reason in (ERROR_REASON_GAME_CORRUPT, ERROR_REASON_GAME_NOT_FOUND):
                services.metrics.faults.inc()
                await services.store.retire(game_id, services.keep_ms)
        finally:
            self._due.remove(game_id)

    async def _note_health(self, answering: int, cause: str) -> None:
        before, self._answering = self._answering, answering
        if answering == before:
            return
        self._services.metrics.store_up.set(answering / PARTITIONS)
        if answering < PARTITIONS:
            log.error("store unavailable", cause=cause, partitions_down=PARTITIONS - answering)
        elif before is not None:
            log.info("store available again")
        # With one shard down, the other games are still worth serving.
        await self._on_health(answering > 0)
