"""Scripts and commands on Redis, be it one node, Sentinel or Cluster.

redis-py's own clients are not used: their pools cost more than the rest of a move, and the Cluster
client can't put WAIT on the connection that made the write.
"""

import hashlib
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis import ResponseError
from redis.asyncio.connection import AbstractConnection
from redis.crc import key_slot
from redis.exceptions import (
    AskError,
    ClusterError,
    MovedError,
    NoPermissionError,
    NoScriptError,
    OutOfMemoryError,
    TryAgainError,
)

from seti.v1.errors_pb2 import ErrorReason
from seti_server.errors import RefusalError, StartupError, StoreUnavailableError
from seti_server.logs import log
from seti_server.settings import Settings
from seti_server.store.redis_connection import Argument, PipelinedConnection
from seti_server.store.redis_topology import Topology
from seti_server.store.redis_url import Node, parse_redis_url

# Raised by a change to the keys that older servers would misread.
FORMAT = 1
_OLDEST_REDIS = 7
# Replies that mean "not now", as opposed to a fault in a script.
_PASSING = ("BUSY", "MISCONF", "NOREPLICAS", "MASTERDOWN", "CLUSTERDOWN", "UNBLOCKED", "LOADING")
_RESURVEY = 5.0


class Script:
    """Lua that runs atomically. With `when_full`, it runs even when Redis is at `maxmemory`."""

    def __init__(self, source: str, *, when_full: bool = False) -> None:
        self.source = f"#!lua{' flags=allow-oom' if when_full else ''}\n{source}"
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


_MARK_FORMAT = Script(
    "redis.call('SET', KEYS[1], ARGV[1], 'NX') return redis.call('GET', KEYS[1])", when_full=True
)


class RedisClient:
    """Nothing here is retried unless Redis says that it didn't run."""

    def __init__(self, settings: Settings) -> None:
        assert settings.redis is not None
        self.timeout = settings.redis_timeout
        self._url = parse_redis_url(settings.redis.get_secret_value())
        self._prefix = settings.redis_prefix
        self._wait = settings.redis_wait_replicas
        self._topology = Topology(self._url, self.timeout)
        self._connections: dict[Node, PipelinedConnection] = {}
        self._subscriptions = 0
        self._next_survey = 0.0

    @property
    def clustered(self) -> bool:
        return self._topology.mode == "cluster"

    def key(self, *parts: str) -> str:
        return ":".join((self._prefix, *parts))

    async def run(
        self,
        script: Script,
        keys: Sequence[str],
        args: Sequence[Argument] = (),
        *,
        durable: bool = True,
    ) -> Any:
        """Run a script on keys of one slot. `durable` waits for Redis' replicas too."""
        try:
            return await self._send(
                keys[0], durable, "EVALSHA", script.sha, len(keys), *keys, *args
            )
        except NoScriptError:
            return await self._send(
                keys[0], durable, "EVAL", script.source, len(keys), *keys, *args
            )

    async def call(self, command: str, key: str, *args: Argument) -> Any:
        return await self._send(key, False, command, key, *args)

    async def publish(self, channel: str, message: str) -> None:
        """Through any primary that answers, since each passes it on to the whole Cluster."""
        try:
            await self.call("PUBLISH", channel, message)
        except StoreUnavailableError:
            for node in set(self._topology.primaries) - {self._primary(channel)}:
                with suppress(StoreUnavailableError, ResponseError):
                    await self._connection_to(node).send("PUBLISH", channel, message)
                    return
            raise

    def waits_for_replicas(self, key: str) -> bool:
        return self._connection_to(self._primary(key)).replicas_wanted > 0

    def subscriber(self) -> AbstractConnection:
        """An unopened connection to a primary: another one each time, in case the last is down."""
        primaries = sorted(filter(None, set(self._topology.primaries)))
        self._subscriptions += 1
        return self._url.connection(primaries[self._subscriptions % len(primaries)])

    async def open(self) -> None:
        try:
            await self._topology.refresh()
            info = await self._info()
            if info.get("cluster_enabled") == "1" and not self.clustered:
                self._topology.mode = "cluster"
                await self._topology.refresh()
            self._check(info)
            stored = await self.run(_MARK_FORMAT, [self.key("format")], [FORMAT], durable=False)
            await self._check_channels()
        except (StoreUnavailableError, ResponseError) as error:
            cause = error.cause if isinstance(error, StoreUnavailableError) else str(error)
            raise StartupError(
                f"can't use Redis at {self._url}: {cause.rstrip('.')}. "
                "Check --redis, or leave it out to keep games in memory."
            ) from None
        if not stored.isdigit() or int(stored) > FORMAT:
            raise StartupError(
                f"the data in Redis at {self._url} has a newer format than this server's "
                f"({FORMAT}). Upgrade the server, or choose another --redis-prefix."
            )

    async def maintain(self) -> None:
        """Follow failovers and resharding. It asks at once after a failure, otherwise seldom."""
        if time.monotonic() < self._next_survey:
            return
        await self._topology.refresh()
        self._next_survey = time.monotonic() + _RESURVEY
        for node in self._connections.keys() - set(self._topology.primaries):
            await self._connections.pop(node).close()
        for connection in list(self._connections.values()):
            await connection.survey()

    async def close(self) -> None:
        while self._connections:
            await self._connections.popitem()[1].close()

    async def _send(self, key: str, durable: bool, *command: Argument) -> Any:
        try:
            try:
                return await self._connection_to(self._primary(key)).send(*command, durable=durable)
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
            if moving or str(error).startswith(_PASSING):
                self._next_survey = 0
                raise StoreUnavailableError(str(error)) from None
            raise

    def _primary(self, key: str) -> Node | None:
        primaries = self._topology.primaries
        return primaries[key_slot(key.encode()) if len(primaries) > 1 else 0]

    def _connection_to(self, node: Node | None) -> PipelinedConnection:
        if node is None:
            raise StoreUnavailableError("no primary holds that slot")
        connection = self._connections.get(node)
        if connection is None:
            connection = self._connections[node] = PipelinedConnection(
                self._url.connection(node), self.timeout, self._wait
            )
        return connection

    async def _info(self) -> dict[str, str]:
        info = await self._send(self.key("format"), False, "INFO")
        return dict(line.split(":", 1) for line in info.decode().splitlines() if ":" in line)

    async def _check_channels(self) -> None:
        """Redis gives a new user no channels, and a commit would then fail half-way."""
        try:
            await self.call("PUBLISH", self.key("wake"), "")
            await self.call("PUBLISH", self.key("wake", "nobody"), "")
        except NoPermissionError:
            raise StartupError(
                f"Redis at {self._url} doesn't let this user publish. "
                f"Add &{self._prefix}:* and +@pubsub to the user's ACL."
            ) from None

    def _check(self, info: dict[str, str]) -> None:
        version = info.get("redis_version", str(_OLDEST_REDIS))
        if int(version.partition(".")[0]) < _OLDEST_REDIS:
            raise StartupError(f"Redis at {self._url} is {version}; version 7 or later is needed.")
        if info.get("redis_mode") == "sentinel":
            raise StartupError(
                f"{self._url} is a Sentinel. Write the URL as redis+sentinel://{self._url}/NAME."
            )
        if info.get("maxmemory_policy", "noeviction") != "noeviction":
            log.warning("Redis may evict games when full; set maxmemory-policy noeviction")
        if info.get("aof_enabled") == "0":
            log.info("Redis has no append-only file, so a restart of it can lose moves")
