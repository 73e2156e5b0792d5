"""Competitions in Redis, under one hash tag, so that one script checks a limit and takes a name.

A competition is a hash, and a sorted set of its games by number. One more sorted set holds all the
lists: its members are an organiser's id or EVERYONE, a slash, and a position.
"""

from collections.abc import Mapping, Sequence

from seti_server.competitions.store import EVERYONE, PackedCompetition
from seti_server.store.redis_client import LuaScript, RedisClient

_KEYS = "local competition, games, lists = unpack(KEYS)"

_CREATE = LuaScript(
    _KEYS
    + """
local summary, standings, own, public, first, last, limit = unpack(ARGV)
if redis.call('EXISTS', competition) == 1 then return 0 end
if limit ~= '0' and redis.call('ZLEXCOUNT', lists, first, last) >= tonumber(limit) then return 0 end
redis.call('HSET', competition, 'summary', summary, 'standings', standings)
redis.call('HSET', competition, 'own', own, 'public', public)
redis.call('ZADD', lists, 0, own, 0, public)
return 1
"""
)

_UNLESS_CHANGED = """
if (redis.call('HGET', competition, 'summary') or '') ~= ARGV[1] then return 0 end
"""

_REPLACE = LuaScript(
    _KEYS
    + _UNLESS_CHANGED
    + """
redis.call('HSET', competition, 'summary', ARGV[2], 'standings', ARGV[3])
for i = 4, #ARGV, 2 do
  redis.call('ZREMRANGEBYSCORE', games, ARGV[i], ARGV[i])
  redis.call('ZADD', games, ARGV[i], ARGV[i + 1])
end
return 1
"""
)

_DELETE = LuaScript(
    _KEYS
    + _UNLESS_CHANGED
    + """
local listed = redis.call('HMGET', competition, 'own', 'public')
redis.call('ZREM', lists, listed[1] or '', listed[2] or '')
redis.call('UNLINK', competition, games)
return 1
""",
    when_full=True,
)

_GAMES_AT = LuaScript(
    """
local found = {}
for i, number in ipairs(ARGV) do
  found[i] = redis.call('ZRANGE', KEYS[1], number, number, 'BYSCORE')[1] or ''
end
return found
""",
    when_full=True,
)


class RedisCompetitionStore:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis
        self._lists = redis.key("{competitions}", "lists")

    async def load(self, key: str) -> PackedCompetition | None:
        summary, standings = await self._redis.call(
            "HMGET", self._hash(key), *PackedCompetition._fields
        )
        return PackedCompetition(summary or b"", standings or b"") if summary or standings else None

    async def summary(self, key: str) -> bytes | None:
        summary: bytes | None = await self._redis.call("HGET", self._hash(key), "summary")
        return summary

    async def create(
        self, key: str, stored: PackedCompetition, organiser_id: str, position: str, limit: int
    ) -> bool:
        listed = (f"{organiser_id}/{position}", f"{EVERYONE}/{position}")
        arguments = (*stored, *listed, *_bounds(organiser_id), limit)
        return bool(await self._redis.run(_CREATE, self._keys(key), arguments))

    async def replace(
        self, key: str, old_summary: bytes, stored: PackedCompetition, games: Mapping[int, bytes]
    ) -> bool:
        arguments: list[bytes | int] = [old_summary, *stored]
        for game in games.items():
            arguments += game
        return bool(await self._redis.run(_REPLACE, self._keys(key), arguments))

    async def delete(self, key: str, summary: bytes) -> bool:
        return bool(await self._redis.run(_DELETE, self._keys(key), [summary]))

    async def count(self, organiser_id: str) -> int:
        return int(await self._redis.call("ZLEXCOUNT", self._lists, *_bounds(organiser_id)))

    async def positions(self, organiser_id: str, below: str, count: int) -> list[str]:
        first, last = _bounds(organiser_id)
        top = f"({organiser_id}/{below}" if below else last
        found = await self._redis.call("ZREVRANGEBYLEX", self._lists, top, first, "LIMIT", 0, count)
        return [member.decode().partition("/")[2] for member in found]

    async def games_after(self, key: str, number: int, count: int) -> list[tuple[int, bytes]]:
        found = await self._redis.call(
            "ZRANGEBYSCORE", self._games(key), f"({number}", "+inf", "WITHSCORES", "LIMIT", 0, count
        )
        return list(zip(map(int, found[1::2]), found[::2], strict=True))

    async def games_at(self, key: str, numbers: Sequence[int]) -> list[bytes]:
        return list(await self._redis.run(_GAMES_AT, [self._games(key)], numbers, durable=False))

    def _keys(self, key: str) -> tuple[str, str, str]:
        return self._hash(key), self._games(key), self._lists

    def _hash(self, key: str) -> str:
        return self._redis.key("{competitions}", "competition", key)

    def _games(self, key: str) -> str:
        return self._redis.key("{competitions}", "games", key)


def _bounds(organiser_id: str) -> tuple[str, str]:
    """Of the members of one list. A zero is the character after a slash."""
    return f"[{organiser_id}/", f"({organiser_id}0"
