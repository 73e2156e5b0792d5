"""Named lists kept in order of key, for the lobby, invitations and histories."""

import heapq
import time
from collections import OrderedDict, defaultdict
from typing import Protocol

from seti_server.store.redis_client import LuaScript, RedisClient


class SortedLists(Protocol):
    """Keys are ASCII, without NUL. Every change is safe to repeat, and an empty list is gone."""

    async def put(
        self, name: str, key: str, value: bytes = b"", *, keep: int = 0, lifetime: float = 0
    ) -> list[str]:
        """Set a key. If given, keep only the `keep` highest, for `lifetime` seconds from now.

        Returns the keys that this drops.
        """

    async def has(self, name: str, key: str) -> bool: ...

    async def remove(self, name: str, key: str) -> None: ...

    async def page(self, name: str, below: str, count: int) -> list[tuple[str, bytes]]:
        """The highest entries under the key `below`, or of all if that is empty, falling."""

    async def names(self, prefix: str) -> list[str]:
        """The lists whose names begin so. It looks through the whole store."""


class MemorySortedLists:
    def __init__(self) -> None:
        self._lists: dict[str, dict[str, bytes]] = {}
        # By lifetime, and then soonest first.
        self._expiries: defaultdict[float, OrderedDict[str, float]] = defaultdict(OrderedDict)

    async def put(
        self, name: str, key: str, value: bytes = b"", *, keep: int = 0, lifetime: float = 0
    ) -> list[str]:
        self._expire()
        entries = self._lists.setdefault(name, {})
        entries[key] = value
        dropped = heapq.nsmallest(len(entries) - keep, entries) if keep else []
        for old in dropped:
            del entries[old]
        if lifetime:
            self._expiries[lifetime][name] = time.monotonic() + lifetime
            self._expiries[lifetime].move_to_end(name)
        return dropped

    async def has(self, name: str, key: str) -> bool:
        self._expire()
        return key in self._lists.get(name, {})

    async def remove(self, name: str, key: str) -> None:
        entries = self._lists.get(name, {})
        entries.pop(key, None)
        if not entries:
            self._lists.pop(name, None)

    async def page(self, name: str, below: str, count: int) -> list[tuple[str, bytes]]:
        self._expire()
        entries = self._lists.get(name, {})
        keys = sorted((key for key in entries if not below or key < below), reverse=True)
        return [(key, entries[key]) for key in keys[:count]]

    async def names(self, prefix: str) -> list[str]:
        return [name for name in self._lists if name.startswith(prefix)]

    def _expire(self) -> None:
        for expiries in self._expiries.values():
            while expiries and next(iter(expiries.values())) <= time.monotonic():
                self._lists.pop(expiries.popitem(last=False)[0], None)


# A list is one sorted set, with equal scores, whose members are a key, a NUL and the value.
_REMOVE_KEY = r"""
redis.call('ZREMRANGEBYLEX', KEYS[1], '[' .. ARGV[1] .. '\0', '(' .. ARGV[1] .. '\1')
"""
_REMOVE = LuaScript(_REMOVE_KEY, when_full=True)
_PUT = LuaScript(
    _REMOVE_KEY
    + r"""
redis.call('ZADD', KEYS[1], 0, ARGV[1] .. '\0' .. ARGV[2])
if ARGV[4] ~= '0' then redis.call('PEXPIRE', KEYS[1], ARGV[4]) end
if ARGV[3] == '0' then return {} end
local dropped = redis.call('ZRANGE', KEYS[1], 0, -1 - ARGV[3])
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - ARGV[3])
return dropped
""",
    when_full=True,
)


class RedisSortedLists:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis

    async def put(
        self, name: str, key: str, value: bytes = b"", *, keep: int = 0, lifetime: float = 0
    ) -> list[str]:
        args = (key, value, keep, round(lifetime * 1000))
        dropped = await self._redis.run(_PUT, [self._key(name)], args, durable=True)
        return [member.partition(b"\0")[0].decode() for member in dropped]

    async def has(self, name: str, key: str) -> bool:
        return bool(await self._redis.call("ZLEXCOUNT", self._key(name), f"[{key}\0", f"({key}\1"))

    async def remove(self, name: str, key: str) -> None:
        await self._redis.run(_REMOVE, [self._key(name)], [key], durable=True)

    async def page(self, name: str, below: str, count: int) -> list[tuple[str, bytes]]:
        top = f"({below}" if below else "+"
        members = await self._redis.call(
            "ZREVRANGEBYLEX", self._key(name), top, "-", "LIMIT", 0, count
        )
        entries = (member.split(b"\0", 1) for member in members)
        return [(key.decode(), value) for key, value in entries]

    async def names(self, prefix: str) -> list[str]:
        batches = self._redis.scan_all(self._key(f"{prefix}*"))
        return [key.removeprefix(self._key("")) async for keys in batches for key in keys]

    def _key(self, name: str) -> str:
        return self._redis.key("shelf", name)
