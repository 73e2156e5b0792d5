"""Named lists kept in order of key, for the lobby, invitations and histories."""

import time
from collections import OrderedDict
from typing import Protocol

from seti_server.store.redis_client import RedisClient, Script


class SortedLists(Protocol):
    """Keys are ASCII, without NUL. Every change is safe to repeat, and an empty list is gone."""

    async def put(
        self, name: str, key: str, value: bytes = b"", *, keep: int = 0, lifetime: float = 0
    ) -> None:
        """Set a key. If given, keep only the `keep` highest, for `lifetime` seconds from now."""

    async def remove(self, name: str, key: str) -> None: ...

    async def page(self, name: str, below: str, count: int) -> list[tuple[str, bytes]]:
        """The highest entries under the key `below`, or of all if that is empty, falling."""


class MemorySortedLists:
    def __init__(self) -> None:
        self._lists: dict[str, dict[str, bytes]] = {}
        self._expiry: OrderedDict[str, float] = OrderedDict()

    async def put(
        self, name: str, key: str, value: bytes = b"", *, keep: int = 0, lifetime: float = 0
    ) -> None:
        self._expire()
        entries = self._lists.setdefault(name, {})
        entries[key] = value
        while keep and len(entries) > keep:
            del entries[min(entries)]
        if lifetime:
            self._expiry[name] = time.monotonic() + lifetime
            self._expiry.move_to_end(name)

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

    def _expire(self) -> None:
        while self._expiry and next(iter(self._expiry.values())) <= time.monotonic():
            self._lists.pop(self._expiry.popitem(last=False)[0], None)


# A list is one sorted set, with equal scores, whose members are a key, a NUL and the value.
_REMOVE_KEY = r"""
redis.call('ZREMRANGEBYLEX', KEYS[1], '[' .. ARGV[1] .. '\0', '(' .. ARGV[1] .. '\1')
"""
_REMOVE = Script(_REMOVE_KEY, when_full=True)
_PUT = Script(
    _REMOVE_KEY
    + r"""
redis.call('ZADD', KEYS[1], 0, ARGV[1] .. '\0' .. ARGV[2])
if ARGV[3] ~= '0' then redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - ARGV[3]) end
if ARGV[4] ~= '0' then redis.call('PEXPIRE', KEYS[1], ARGV[4]) end
""",
    when_full=True,
)


class RedisSortedLists:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis

    async def put(
        self, name: str, key: str, value: bytes = b"", *, keep: int = 0, lifetime: float = 0
    ) -> None:
        args = (key, value, keep, round(lifetime * 1000))
        await self._redis.run(_PUT, [self._key(name)], args, durable=True)

    async def remove(self, name: str, key: str) -> None:
        await self._redis.run(_REMOVE, [self._key(name)], [key], durable=True)

    async def page(self, name: str, below: str, count: int) -> list[tuple[str, bytes]]:
        top = f"({below}" if below else "+"
        members = await self._redis.call(
            "ZREVRANGEBYLEX", self._key(name), top, "-", "LIMIT", 0, count
        )
        entries = (member.split(b"\0", 1) for member in members)
        return [(key.decode(), value) for key, value in entries]

    def _key(self, name: str) -> str:
        return self._redis.key("shelf", name)
