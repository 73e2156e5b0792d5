"""The one connection to one primary, shared by all callers.

Commands that arrive while a batch is on its way form the next batch. So a busy replica pays for
one round trip, one fsync and one WAIT for many moves.
"""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Any, cast

import hiredis
from redis import RedisError, ResponseError
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ReadOnlyError

from seti_server.errors import StoreUnavailableError
from seti_server.logs import log

Argument = bytes | str | int | float
_Waiting = tuple[bytes, bool, asyncio.Future[Any]]

# redis-py's packer goes over each argument in Python first. hiredis' own type hint is too narrow.
_pack = cast(Callable[[tuple[Argument, ...]], bytes], hiredis.pack_command)

# So that a stampede of reconnecting clients doesn't make one batch outlast the timeout.
_LARGEST_BATCH = 500
# A replica that drops out is waited for this long, since that is how a failover often begins.
_REPLICA_MEMORY = 60.0


class NotReplicatedError(StoreUnavailableError):
    """The primary has the write, but too few of its replicas confirmed it."""


class PipelinedConnection:
    def __init__(self, connection: AbstractConnection, timeout: float, wait: int | None) -> None:
        self._connection = connection
        self._timeout = timeout
        self._wait = wait
        self._replica_seen_at = -math.inf
        self._waiting: list[_Waiting] = []
        self._batch: list[_Waiting] = []
        self._frozen = False
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._work = asyncio.Event()
        self._task = asyncio.create_task(self._run(), name="redis connection")

    @property
    def replicas_wanted(self) -> int:
        return int(self._replica_seen_at > -math.inf) if self._wait is None else self._wait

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

    async def survey(self) -> None:
        """Find out whether the primary has replicas to wait for."""
        if self._wait is None:
            self._note_replicas(await self.send("INFO", "replication"))

    async def close(self) -> None:
        self._closed = True
        self._task.cancel()
        self._fail("the connection was closed")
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
            except (RedisError, OSError, ValueError) as error:
                self._frozen = isinstance(error, TimeoutError)
                self._fail(str(error) or f"no answer within {self._timeout:g} s")
                await self._connection.disconnect(nowait=True)
            self._batch = []

    async def _exchange(self) -> None:
        connection = self._connection
        if self._wait is None and not connection.is_connected:
            await connection.send_command("INFO", "replication")
            self._note_replicas(await connection.read_response())
        packed = [command for command, _, _ in self._batch]
        wanted = self.replicas_wanted
        if wanted and any(durable for _, durable, _ in self._batch):
            packed.append(_pack(("WAIT", wanted, int(self._timeout * 500) or 1)))
        else:
            wanted = 0
        await connection.send_packed_command(b"".join(packed), check_health=False)
        replies = [await self._read() for _ in self._batch]
        confirmed = await connection.read_response() if wanted else 0
        for (_, durable, future), reply in zip(self._batch, replies, strict=True):
            if future.done():
                continue
            if isinstance(reply, ResponseError):
                future.set_exception(reply)
            elif durable and confirmed < wanted:
                cause = f"{confirmed} of {wanted} Redis replicas confirmed a write"
                future.set_exception(NotReplicatedError(cause))
            else:
                future.set_result(reply)

    async def _read(self) -> Any:
        try:
            return await self._connection.read_response()
        except ReadOnlyError:
            # The node was demoted. Its name may by now lead to the new primary, so reconnect.
            raise
        except ResponseError as error:
            return error

    def _note_replicas(self, info: bytes) -> None:
        if b"state=online" in info:
            self._replica_seen_at = time.monotonic()
        elif math.inf > time.monotonic() - self._replica_seen_at > _REPLICA_MEMORY:
            self._replica_seen_at = -math.inf
            log.warning("a Redis primary has lost its replicas; writes no longer wait for them")

    def _fail(self, cause: str) -> None:
        failed, self._batch, self._waiting = self._batch + self._waiting, [], []
        for _, _, future in failed:
            if not future.done():
                future.set_exception(StoreUnavailableError(cause))
