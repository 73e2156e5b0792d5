"""Handing each change of a game to those that follow games: at least once, and in order."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable

from google.protobuf.message import DecodeError

from seti.v1.game_pb2 import Game
from seti_server.background import Background
from seti_server.errors import can_wait
from seti_server.games.store import BATCH, LEASE_MS, PARTITIONS, GameStore
from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.store.packing import unpack

Follower = Callable[[Game], Awaitable[None]]


class Outbox:
    def __init__(self, store: GameStore, background: Background, metrics: Metrics) -> None:
        self._store = store
        self._background = background
        self._metrics = metrics
        self._followers: list[Follower] = []
        # The partitions being drained, and whether each has had a change since its last claim.
        self._draining: dict[int, bool] = {}

    def follow(self, follower: Follower) -> None:
        self._followers.append(follower)

    def wake(self, partition: int) -> None:
        if partition not in self._draining:
            self._background.spawn("drain the outbox", self._drain(partition))
        self._draining[partition] = True

    async def settle(self, timeout: float) -> None:
        """Let the drains in progress end, so that their leases don't hold up other replicas."""
        deadline = time.monotonic() + timeout
        while self._draining and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def catch_up(self) -> None:
        """Wait until the changes so far have been handed out, by any replica."""
        for partition in range(PARTITIONS):
            while (await self._store.read_clock(partition)).changes:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    async def _drain(self, partition: int) -> None:
        try:
            while self._draining[partition]:
                self._draining[partition] = False
                if await self._hand_out_batch(partition):
                    self._draining[partition] = True
        finally:
            del self._draining[partition]

    async def _hand_out_batch(self, partition: int) -> bool:
        """Whether more may be waiting."""
        claim = secrets.token_bytes(8)
        changes = await self._store.claim_changes(partition, claim)
        if not changes:
            return False
        # A batch that outlasted its lease would never be settled, and would come again for ever.
        stop_at = time.monotonic() + LEASE_MS / 2000
        done = 0
        try:
            for change in changes:
                await self._hand_out(change)
                done += 1
                if time.monotonic() > stop_at:
                    break
        finally:
            await self._store.settle_changes(partition, claim, done)
        return done < len(changes) or done == BATCH

    async def _hand_out(self, change: bytes) -> None:
        try:
            game = unpack(Game, change)
        except DecodeError:
            self._metrics.faults.inc()
            log.error("a damaged change was dropped from the outbox")
            return
        for follower in self._followers:
            try:
                await follower(game)
            except Exception as error:
                if can_wait(error):
                    raise
                # Trying again would fail again, and hold up every other game of the partition.
                self._metrics.faults.inc()
                log.exception("a game's change could not be handled", game=game.id)
