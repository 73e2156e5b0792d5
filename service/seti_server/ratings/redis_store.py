"""Ratings in Redis, under one hash tag, so that one script counts a game.

It is the queue's tag, since each ticket needs a rating and both go by partition 0's clock.
"""

from collections.abc import Sequence

from seti_server.ratings.store import Change
from seti_server.store.redis_client import RedisClient, Script

_COUNT = Script(
    """
local profiles, leaderboard, outcomes, counted = unpack(KEYS)
local game, outcome, now, forget_before = unpack(ARGV, 1, 4)
local remembered = redis.call('HGET', outcomes, game)
if remembered then
  -- Written again, so that WAIT covers it before the outbox lets go of the game.
  redis.call('HSET', outcomes, game, remembered)
  return remembered
end
for i = 5, #ARGV, 5 do
  if (redis.call('HGET', profiles, ARGV[i]) or '') ~= ARGV[i + 1] then return '' end
end
for i = 5, #ARGV, 5 do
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

_KEYS_AFTER = Script(
    """
local ahead = redis.call('ZLEXCOUNT', KEYS[1], '-', '[' .. ARGV[1])
return {ahead, redis.call('ZRANGEBYLEX', KEYS[1], '(' .. ARGV[1], '+', 'LIMIT', 0, ARGV[2])}
""",
    when_full=True,
)

_FORGET = Script(
    "if redis.call('ZREM', KEYS[2], ARGV[2]) == 1 then redis.call('HDEL', KEYS[1], ARGV[1]) end",
    when_full=True,
)

_DROP_KEY = Script(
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
        names = ("profiles", "leaderboard", "outcomes", "counted")
        self._keys = [redis.key("{p0}", "ratings", name) for name in names]
        self._profiles, self._leaderboard = self._keys[:2]

    async def profiles(self, player_ids: Sequence[str]) -> list[bytes]:
        if not player_ids:
            return []
        return [p or b"" for p in await self._redis.call("HMGET", self._profiles, *player_ids)]

    async def count(
        self, game_id: str, outcome: bytes, changes: Sequence[Change], now: int, forget_before: int
    ) -> bytes:
        args: list[str | bytes | int] = [game_id, outcome, now, forget_before]
        args += [field for change in changes for field in change]
        return bytes(await self._redis.run(_COUNT, self._keys, args, durable=True))

    async def keys_after(self, key: str, count: int) -> tuple[int, list[str]]:
        args = key, count
        ahead, keys = await self._redis.run(_KEYS_AFTER, [self._leaderboard], args, durable=False)
        return ahead, [key.decode() for key in keys]

    async def forget(self, player_id: str, key: str) -> None:
        await self._redis.run(_FORGET, self._keys[:2], [player_id, key], durable=False)

    async def drop_key(self, player_id: str, key: str, profile: bytes) -> None:
        await self._redis.run(_DROP_KEY, self._keys[:2], [player_id, key, profile], durable=False)
