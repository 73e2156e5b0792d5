"""The one connection to one primary, shared by all callers.

Commands that arrive while a batch is on its way form the next batch. So a busy replica pays for
one round trip, one fsync and one WAIT for many moves.
"""

import asyncio
import math
from collections.abc import Callable
from typing import Any, cast

import hiredis
from redis import ResponseError
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ReadOnlyError

from seti_server.errors import StoreUnavailableError
from seti_server.store.redis_errors import (
    MisconfiguredError,
    NotReplicatedError,
    failure_of,
    is_passing,
)
from seti_server.store.redis_replicas import RedisReplicas, parse_info

Argument = bytes | str | int | float
_Waiting = tuple[bytes, bool, asyncio.Future[Any]]

# redis-py's packer goes over each argument in Python first. hiredis' own type hint is too narrow.
_pack = cast(Callable[[tuple[Argument, ...]], bytes], hiredis.pack_command)

# So that a stampede of reconnecting clients doesn't make one batch outlast the timeout.
_LARGEST_BATCH = 500
_INFO = _pack(("INFO", "replication"))
_INFO_INTERVAL = 0.25
# Short, so that a replica that has gone is found out while the write can still succeed.
_WAIT_MS = 100


class PipelinedConnection:
    def __init__(
        self, connection: AbstractConnection, timeout: float, replicas: RedisReplicas | None
    ) -> None:
        """Without `replicas`, no write waits for any."""
        self._connection = connection
        self._timeout = timeout
        self._replicas = replicas
        self._info_at = -math.inf
        self._waiting: list[_Waiting] = []
        self._batch: list[_Waiting] = []
        self._frozen = False
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._work = asyncio.Event()
        self._task = asyncio.create_task(self._run(), name="redis connection")

    @property
    def may_wait_for_replicas(self) -> bool:
        replicas = self._replicas
        return replicas is not None and (replicas.wanted > 0 or self._info_at == -math.inf)

    def send(self, *command: Argument, durable: bool = False) -> asyncio.Future[Any]:
        """The reply; or the ResponseError that Redis gave; or StoreUnavailableError."""
        if self._closed:
            raise StoreUnavailableError("the node is no longer a primary")
        if self._frozen and self._batch:
            # One batch is finding out whether Redis is back. The others needn't wait for that.
            raise StoreUnavailableError("Redis is not answering")
        reply = self._loop.create_future()
        self._waiting.append((_pack(command), durable, reply))
        self._work.set()
        return reply

    async def close(self) -> None:
        self._closed = True
        self._task.cancel()
        self._fail(StoreUnavailableError, "the connection was closed")
        await asyncio.wait([self._task])
        await self._connection.disconnect(nowait=True)

    async def _run(self) -> None:
        while not self._closed:
            await self._work.wait()
            self._batch = self._waiting[:_LARGEST_BATCH]
            del self._waiting[:_LARGEST_BATCH]
            if not self._waiting:
                self._work.clear()
            if not self._batch:
                continue
            try:
                async with asyncio.timeout(self._timeout):
                    await self._exchange()
                self._frozen = False
            # Whatever it is: if this task ended, every later command would wait for ever.
            except Exception as error:
                self._frozen = isinstance(error, TimeoutError)
                self._info_at = -math.inf
                self._fail(*failure_of(error, self._timeout))
                await self._connection.disconnect(nowait=True)
            self._batch = []

    async def _exchange(self) -> None:
        replicas, began = self._replicas, self._loop.time()
        packed = [command for command, _, _ in self._batch]
        waits = bool(replicas and replicas.wanted and self._has_durable())
        looks = began > self._info_at + _INFO_INTERVAL
        if replicas and waits:
            packed.append(_pack(("WAIT", replicas.wanted, _WAIT_MS)))
        if replicas and looks:
            packed.append(_INFO)
        await self._connection.send_packed_command(b"".join(packed), check_health=False)
        replies = [await self._read() for _ in self._batch]
        confirmed = await self._read_confirmations() if waits else 0
        if replicas and looks:
            await self._read_info(replicas)
        shortfall = ""
        if replicas and confirmed < replicas.wanted and self._has_durable():
            shortfall = await self._keep_waiting(replicas, until=began + self._timeout / 2)
        for (_, durable, future), reply in zip(self._batch, replies, strict=True):
            if future.done():
                continue
            if isinstance(reply, ResponseError):
                future.set_exception(reply)
            elif durable and shortfall:
                future.set_exception(NotReplicatedError(shortfall))
            else:
                future.set_result(reply)

    def _has_durable(self) -> bool:
        return any(durable for _, durable, _ in self._batch)

    async def _keep_waiting(self, replicas: RedisReplicas, until: float) -> str:
        """Empty once the replicas that still count have confirmed; otherwise, how many did."""
        while True:
            await replicas.ask_the_missing()
            wait = _pack(("WAIT", replicas.wanted, _WAIT_MS))
            await self._connection.send_packed_command(wait + _INFO, check_health=False)
            confirmed = await self._read_confirmations()
            await self._read_info(replicas)
            if confirmed >= replicas.wanted:
                return ""
            if self._loop.time() > until:
                return f"{confirmed} of {replicas.wanted} Redis replicas confirmed a write"

    async def _read(self) -> Any:
        try:
            return await self._connection.read_response()
        except ReadOnlyError:
            # The node was demoted. Its name may by now lead to the new primary, so reconnect.
            raise
        except ResponseError as error:
            return error

    async def _read_confirmations(self) -> int:
        reply = await self._read()
        if not isinstance(reply, ResponseError):
            return int(reply)
        if is_passing(reply) or "replica instances" in str(reply):
            raise reply
        raise MisconfiguredError(
            "it refuses the command WAIT, so a failover could lose moves. "
            "Allow WAIT, or accept that with --redis-wait-replicas 0"
        )

    async def _read_info(self, replicas: RedisReplicas) -> None:
        replicas.note(parse_info(await self._connection.read_response()))
        self._info_at = self._loop.time()

    def _fail(self, kind: type[StoreUnavailableError], cause: str) -> None:
        failed, self._batch, self._waiting = self._batch + self._waiting, [], []
        for _, _, future in failed:
            if not future.done():
                future.set_exception(kind(cause))
