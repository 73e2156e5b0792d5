"""Ratings in Redis, under one hash tag, so that one script counts a game.

It is the queue's tag, since each ticket needs a rating and both go by partition 0's clock.
"""

from collections.abc import Sequence

from seti_server.ratings.store import ProfileChange
from seti_server.store.redis_client import LuaScript, RedisClient

_COUNT = LuaScript(
    """
local profiles, leaderboard, outcomes, counted, seasons = unpack(KEYS)
local season, game, outcome, now, forget_before = unpack(ARGV, 1, 5)
local remembered = redis.call('HGET', outcomes, game)
if remembered then
  -- Written again, so that WAIT covers it before the outbox lets go of the game.
  redis.call('HSET', outcomes, game, remembered)
  return remembered
end
if redis.call('LLEN', seasons) + 1 ~= tonumber(season) then return '' end
for i = 6, #ARGV, 5 do
  if (redis.call('HGET', profiles, ARGV[i]) or '') ~= ARGV[i + 1] then return '' end
end
for i = 6, #ARGV, 5 do
  local player, _, new, old_key, new_key = unpack(ARGV, i, i + 4)
  redis.call('HSET', profiles, player, new)
  redis.call('ZREM', leaderboard, old_key)
  redis.call('ZADD', leaderboard, 0, new_key)
end
local old = redis.call('ZRANGEBYSCORE', counted, '-inf', '(' .. forget_before, 'LIMIT', 0, 16)
for _, id in ipairs(old) do
  redis.call('HDEL', outcomes, id)
  redis.call('ZREM', counted, id)
end
redis.call('HSET', outcomes, game, outcome)
redis.call('ZADD', counted, now, game)
return outcome
""",
    when_full=True,
)

_KEYS_AFTER = LuaScript(
    """
local ahead = redis.call('ZLEXCOUNT', KEYS[1], '-', '[' .. ARGV[1])
return {ahead, redis.call('ZRANGEBYLEX', KEYS[1], '(' .. ARGV[1], '+', 'LIMIT', 0, ARGV[2])}
""",
    when_full=True,
)

_START_SEASON = LuaScript(
    """
local current, number = redis.call('LLEN', KEYS[1]) + 1, tonumber(ARGV[1])
if number == current + 1 then
  redis.call('RPUSH', KEYS[1], ARGV[2])
elseif number == current and current > 1 then
  -- Written again, so that WAIT covers a start whose first try wasn't confirmed.
  redis.call('LSET', KEYS[1], -1, redis.call('LINDEX', KEYS[1], -1))
end
""",
    when_full=True,
)

_REMOVE = LuaScript(
    """
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[3] then return 0 end
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('ZREM', KEYS[2], ARGV[2])
return 1
""",
    when_full=True,
)

_DROP_KEY = LuaScript(
    """
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') == ARGV[3] then
  redis.call('ZREM', KEYS[2], ARGV[2])
end
""",
    when_full=True,
)


class RedisRatingStore:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis
        # A list, of the starts of seasons 2 and later.
        self._seasons = self._key("seasons")

    async def current_season(self) -> int:
        return int(await self._redis.call("LLEN", self._seasons)) + 1

    async def start_season(self, number: int, start: bytes) -> None:
        await self._redis.run(_START_SEASON, [self._seasons], [number, start], durable=True)

    async def season_starts(self, first: int, last: int) -> list[bytes]:
        return list(await self._redis.call("LRANGE", self._seasons, first - 2, last - 2))

    async def profiles(self, season: int, player_ids: Sequence[str]) -> list[bytes]:
        if not player_ids:
            return []
        profiles, _ = self._keys_of(season)
        return [p or b"" for p in await self._redis.call("HMGET", profiles, *player_ids)]

    async def count(
        self,
        season: int,
        game_id: str,
        outcome: bytes,
        changes: Sequence[ProfileChange],
        now: int,
        forget_before: int,
    ) -> bytes:
        keys = [*self._keys_of(season), self._key("outcomes"), self._key("counted"), self._seasons]
        args: list[str | bytes | int] = [season, game_id, outcome, now, forget_before]
        args += [field for change in changes for field in change]
        return bytes(await self._redis.run(_COUNT, keys, args, durable=True))

    async def outcome(self, game_id: str) -> bytes:
        return await self._redis.call("HGET", self._key("outcomes"), game_id) or b""

    async def keys_after(self, season: int, key: str, count: int) -> tuple[int, list[str]]:
        _, leaderboard = self._keys_of(season)
        ahead, keys = await self._redis.run(_KEYS_AFTER, [leaderboard], [key, count], durable=False)
        return ahead, [key.decode() for key in keys]

    async def remove(self, season: int, player_id: str, key: str, profile: bytes) -> bool:
        args = player_id, key, profile
        return bool(await self._redis.run(_REMOVE, self._keys_of(season), args, durable=True))

    async def drop_key(self, season: int, player_id: str, key: str, profile: bytes) -> None:
        args = player_id, key, profile
        await self._redis.run(_DROP_KEY, self._keys_of(season), args, durable=False)

    def _keys_of(self, season: int) -> list[str]:
        """Its profiles and its leaderboard. Season 1 has the keys of version 1.0."""
        suffix = f":{season}" if season > 1 else ""
        return [self._key(name + suffix) for name in ("profiles", "leaderboard")]

    def _key(self, name: str) -> str:
        return self._redis.key("{p0}", "ratings", name)
