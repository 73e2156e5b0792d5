"""The one connection on which a replica hears wake-ups, and the proof that it still does.

A subscriber can't tell silence from deafness: its node may be frozen, replaced, or out of the
Cluster, and even answer PING. So it sends itself a message, by the way that all the others take.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from redis import RedisError
from redis.asyncio.connection import AbstractConnection

from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.store.redis_client import RedisClient
from seti_server.store.redis_errors import failure_of
from seti_server.store.redis_url import Node

_PROBE_INTERVAL = 2.0


class Subscription:
    def __init__(
        self,
        redis: RedisClient,
        channels: dict[str, Callable[[str], None]],
        own_channel: str,
        on_subscribed: Callable[[], None],
        metrics: Metrics,
    ) -> None:
        """`own_channel` is one of `channels` that no other replica hears."""
        self._redis = redis
        self._handlers = {channel.encode(): handler for channel, handler in channels.items()}
        self._own_channel = own_channel
        self._on_subscribed = on_subscribed
        self._metrics = metrics
        self._node: Node | None = None
        # It ends with the reason why.
        self._reader: asyncio.Task[str] | None = None
        # Set when what was last sent has arrived, or never will.
        self._answered = asyncio.Event()
        self._next_probe = 0.0
        self._interrupted = False

    async def maintain(self) -> None:
        """Subscribe, or make sure of the subscription. Call it several times a second."""
        if cause := await self._find_fault():
            await self.close()
            self._metrics.wakeups_up.set(0)
            if not self._interrupted:
                self._interrupted = True
                log.warning("wake-ups from other replicas are interrupted", cause=cause)

    async def close(self) -> None:
        if reader := self._reader:
            self._reader = None
            reader.cancel()
            await asyncio.wait([reader])

    async def _find_fault(self) -> str:
        if self._reader is None:
            self._answered.clear()
            self._node, connection = self._redis.subscriber(after=self._node)
            self._reader = asyncio.create_task(self._read(connection), name="hear wake-ups")
            self._next_probe = 0
            if not await self._is_answered():
                return f"no answer within {self._redis.timeout:g} s"
        if self._reader.done():
            return self._reader.result()
        if not self._redis.is_primary(self._node):
            return "the node is no longer a primary"
        if time.monotonic() < self._next_probe:
            return ""
        self._answered.clear()
        await self._redis.publish(self._own_channel, "", last_resort=self._node)
        if not await self._is_answered():
            return "the node no longer passes messages on"
        if self._reader.done():
            return self._reader.result()
        self._next_probe = time.monotonic() + _PROBE_INTERVAL
        self._metrics.wakeups_up.set(1)
        if self._interrupted:
            self._interrupted = False
            log.info("wake-ups arrive again")
        return ""

    async def _is_answered(self) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._answered.wait(), self._redis.timeout)
        return self._answered.is_set()

    async def _read(self, connection: AbstractConnection) -> str:
        own_channel = self._own_channel.encode()
        try:
            await connection.send_command("SUBSCRIBE", *self._handlers)
            while True:
                kind, channel, content = await connection.read_response()
                if kind == b"message" and content:
                    self._handlers[channel](content.decode(errors="replace"))
                elif kind == b"message" and channel == own_channel:
                    self._answered.set()
                elif kind == b"subscribe" and content == len(self._handlers):
                    self._answered.set()
                    self._on_subscribed()
        except (RedisError, OSError) as error:
            return failure_of(error, self._redis.timeout)[1]
        except Exception:
            self._metrics.faults.inc()
            log.exception("a wake-up failed")
            return "a fault in the server"
        finally:
            await connection.disconnect(nowait=True)
            self._answered.set()
