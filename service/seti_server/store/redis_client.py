"""Scripts and commands on Redis, be it one node, Sentinel or Cluster.

redis-py's own clients are not used: their pools cost more than the rest of a move, and the Cluster
client can't put WAIT on the connection that made the write.
"""

import hashlib
import re
import time
from collections.abc import AsyncIterator, Sequence
from typing import Any

from redis import ResponseError
from redis.asyncio.connection import AbstractConnection
from redis.crc import key_slot
from redis.exceptions import (
    AskError,
    ClusterError,
    MovedError,
    NoScriptError,
    OutOfMemoryError,
    TryAgainError,
)

from seti.v1.errors_pb2 import ErrorReason
from seti_server.errors import RefusalError, StoreUnavailableError, invalid
from seti_server.settings import Settings
from seti_server.store.redis_connection import Argument, PipelinedConnection
from seti_server.store.redis_errors import is_passing
from seti_server.store.redis_replicas import Info, RedisReplicas, parse_info
from seti_server.store.redis_topology import Topology
from seti_server.store.redis_url import Node, parse_redis_url

# Lua that sets `now` to Redis' time in milliseconds.
NOW = "local time = redis.call('TIME') local now = time[1] * 1000 + math.floor(time[2] / 1000)"
_RESURVEY = 5.0
_SCANNED_AT_ONCE = 1000


class LuaScript:
    """Lua that runs atomically. With `when_full`, it runs even when Redis is at `maxmemory`."""

    def __init__(self, source: str, *, when_full: bool = False) -> None:
        self.source = f"#!lua{' flags=allow-oom' if when_full else ''}\n{source}"
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class RedisClient:
    """Nothing here is retried unless Redis says that it didn't run."""

    def __init__(self, settings: Settings) -> None:
        assert settings.redis is not None
        self.timeout = settings.redis_timeout
        self.url = parse_redis_url(settings.redis.get_secret_value())
        self._prefix = settings.redis_prefix
        self._wait = settings.redis_wait_replicas
        self._topology = Topology(self.url, self.timeout)
        self._connections: dict[Node, PipelinedConnection] = {}
        self._next_survey = 0.0

    @property
    def clustered(self) -> bool:
        return self._topology.mode == "cluster"

    def key(self, *parts: str) -> str:
        return ":".join((self._prefix, *parts))

    async def run(
        self,
        script: LuaScript,
        keys: Sequence[str],
        args: Sequence[Argument] = (),
        *,
        durable: bool = True,
    ) -> Any:
        """Run a script on keys of one slot. `durable` waits for Redis' replicas too."""
        try:
            return await self._send(
                self._primary(keys[0]), durable, "EVALSHA", script.sha, len(keys), *keys, *args
            )
        except NoScriptError:
            return await self._send(
                self._primary(keys[0]), durable, "EVAL", script.source, len(keys), *keys, *args
            )

    async def call(self, command: str, key: str, *args: Argument) -> Any:
        return await self._send(self._primary(key), False, command, key, *args)

    async def scan(self, position: str, pattern: str, count: int) -> tuple[list[str], str]:
        """One step of SCAN over every primary in turn: some keys, and the position to go on from.

        That is empty at the start and at the end.
        """
        found = re.fullmatch(r"([0-9]{1,5})-([0-9]{1,19})", position or "0-0")
        primaries = self._topology.primaries
        if not found or int(found[1]) >= len(primaries):
            raise invalid("This page_token leads nowhere in this Redis. Start again without one.")
        index = int(found[1])
        command = "SCAN", found[2], "MATCH", pattern, "COUNT", count
        cursor, keys = await self._send(primaries[index], False, *command)
        index += cursor == b"0"
        position = f"{index}-{cursor.decode()}" if index < len(primaries) else ""
        return [key.decode() for key in keys], position

    async def scan_all(self, pattern: str) -> AsyncIterator[list[str]]:
        """Every key that is there throughout, at least once, in batches."""
        position = None
        while position != "":
            keys, position = await self.scan(position or "", pattern, _SCANNED_AT_ONCE)
            yield keys

    async def publish(self, channel: str, message: str, *, last_resort: Node | None = None) -> None:
        """Through any primary that answers, since each passes it on to the whole Cluster."""
        usual = self._primary(channel)
        nodes = sorted(self._topology.primaries, key=lambda n: (n == last_resort, n != usual))
        cause = "no primary is known"
        for node in nodes:
            try:
                await self._connection_to(node).send("PUBLISH", channel, message)
                return
            except (StoreUnavailableError, ResponseError) as error:
                self._next_survey, cause = 0, str(error)
        raise StoreUnavailableError(cause)

    def waits_for_replicas(self, key: str) -> bool:
        return self._connection_to(self._primary(key)).may_wait_for_replicas

    def is_primary(self, node: Node | None) -> bool:
        return node in self._topology.primaries

    def subscriber(self, *, after: Node | None) -> tuple[Node, AbstractConnection]:
        """A primary, and an unopened connection to it: the next one, in case the last is down."""
        primaries = self._topology.primaries
        node = next((node for node in primaries if after and node > after), primaries[0])
        return node, self.url.connection(node)

    async def connect(self) -> Info:
        """Find the primaries, and return the INFO of one."""
        await self._topology.refresh()
        info = parse_info(await self._send(self._primary(self.key("format")), False, "INFO"))
        if info.get("cluster_enabled") == "1" and not self.clustered:
            self._topology.mode = "cluster"
            await self._topology.refresh()
        return info

    async def maintain(self) -> None:
        """Follow failovers and resharding. It asks at once after a failure, otherwise seldom."""
        if time.monotonic() < self._next_survey:
            return
        await self._topology.refresh()
        self._next_survey = time.monotonic() + _RESURVEY
        for node in self._connections.keys() - set(self._topology.primaries):
            await self._connections.pop(node).close()

    async def close(self) -> None:
        while self._connections:
            await self._connections.popitem()[1].close()

    async def _send(self, node: Node | None, durable: bool, *command: Argument) -> Any:
        try:
            try:
                return await self._connection_to(node).send(*command, durable=durable)
            except MovedError as moved:
                self._next_survey = 0
                return await self._connection_to(moved.node_addr).send(*command, durable=durable)
        except StoreUnavailableError:
            self._next_survey = 0
            raise
        except OutOfMemoryError:
            raise RefusalError(
                ErrorReason.ERROR_REASON_STORE_FULL,
                "The server has no room for anything new. Running games go on; try again later.",
            ) from None
        except ResponseError as error:
            moving = isinstance(error, AskError | TryAgainError | ClusterError)
            if moving or is_passing(error):
                self._next_survey = 0
                raise StoreUnavailableError(str(error)) from None
            raise

    def _primary(self, key: str) -> Node | None:
        slots = self._topology.slots
        return slots[key_slot(key.encode()) if len(slots) > 1 else 0]

    def _connection_to(self, node: Node | None) -> PipelinedConnection:
        if node is None:
            raise StoreUnavailableError("no primary holds that slot")
        connection = self._connections.get(node)
        if connection is None:
            topology = self._topology
            replicas = RedisReplicas(self._wait, topology.ask_replica, topology.sentinels_replicas)
            connection = self._connections[node] = PipelinedConnection(
                self.url.connection(node), self.timeout, None if self._wait == 0 else replicas
            )
        return connection
