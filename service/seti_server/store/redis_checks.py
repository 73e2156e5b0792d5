"""What a replica makes sure of before it uses a Redis."""

import asyncio
from collections.abc import Awaitable, Callable

from redis import ResponseError
from redis.exceptions import NoPermissionError

from seti_server.errors import StartupError, StoreUnavailableError
from seti_server.logs import log
from seti_server.store.redis_client import LuaScript, RedisClient
from seti_server.store.redis_errors import MisconfiguredError
from seti_server.store.redis_replicas import Info

# Raised by a change to the keys that older servers would misread.
FORMAT = 1
_OLDEST_REDIS = 7
_RETRY_DELAY = 0.5
_MARK_FORMAT = LuaScript(
    "redis.call('SET', KEYS[1], ARGV[1], 'NX') return redis.call('GET', KEYS[1])", when_full=True
)
_NOTHING = LuaScript("return 1", when_full=True)


async def reach_redis(
    redis: RedisClient,
    first_write: Callable[[], Awaitable[object]],
    while_waiting: Callable[[], Awaitable[object]] | None,
) -> None:
    """Wait until Redis takes writes. Raises StartupError if waiting can't help, or isn't wanted."""
    logged = ""
    while True:
        try:
            info = await check_redis(redis)
            await first_write()
            _advise(info)
            return
        except (StoreUnavailableError, ResponseError) as error:
            cause = str(error).rstrip(".")
            if isinstance(error, MisconfiguredError | ResponseError) or not while_waiting:
                raise StartupError(f"can't use Redis at {redis.url}: {cause}.") from None
        if cause != logged:
            log.warning("waiting for Redis", redis=str(redis.url), cause=cause)
            logged = cause
        await while_waiting()
        await asyncio.sleep(_RETRY_DELAY)


async def check_redis(redis: RedisClient) -> Info:
    info = await redis.connect()
    _check_kind(redis, info)
    stored = await redis.run(_MARK_FORMAT, [redis.key("format")], [FORMAT], durable=False)
    if not stored.isdigit() or int(stored) > FORMAT:
        raise StartupError(
            f"the data in Redis at {redis.url} has a newer format than this server's "
            f"({FORMAT}). Upgrade the server, or choose another --redis-prefix."
        )
    await _check_shards(redis)
    await _check_channels(redis)
    return info


def _advise(info: Info) -> None:
    if info.get("maxmemory_policy", "noeviction") != "noeviction":
        log.warning("Redis may evict games when full; set maxmemory-policy noeviction")
    if info.get("aof_enabled") == "0":
        log.info("Redis has no append-only file, so a restart of it can lose moves")


def _check_kind(redis: RedisClient, info: Info) -> None:
    version = info.get("redis_version", str(_OLDEST_REDIS))
    if int(version.partition(".")[0]) < _OLDEST_REDIS:
        raise StartupError(f"Redis at {redis.url} is {version}; version 7 or later is needed.")
    if info.get("redis_mode") == "sentinel":
        raise StartupError(
            f"{redis.url} is a Sentinel. Write the URL as redis+sentinel://{redis.url}/NAME."
        )


async def _check_shards(redis: RedisClient) -> None:
    """Outside a Cluster, one script may have keys of many slots."""
    if redis.clustered:
        return
    try:
        await redis.run(_NOTHING, [redis.key(f"{{p{n}}}") for n in range(16)], durable=False)
    except NoPermissionError:
        raise
    except ResponseError as error:
        raise StartupError(
            f"Redis at {redis.url} has several shards behind one address, which can't be used "
            f"({str(error).rstrip('.')}). Give it one shard, or have it speak Redis Cluster's "
            "protocol."
        ) from None


async def _check_channels(redis: RedisClient) -> None:
    """Redis gives a new user no channels, and a commit would then fail half-way."""
    try:
        await redis.call("PUBLISH", redis.key("wake"), "")
        await redis.call("PUBLISH", redis.key("wake", "nobody"), "")
    except NoPermissionError:
        raise StartupError(
            f"Redis at {redis.url} doesn't let this user publish. "
            f"Add &{redis.key('*')} and +@pubsub to the user's ACL."
        ) from None
