"""Where ratings are kept. In Redis they share a hash tag, so that one script counts a game.

It is the queue's tag, since each ticket needs a rating and both go by partition 0's clock.
"""

from bisect import bisect_left, bisect_right, insort
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from seti_server.store.redis_link import RedisLink, Script


class Change(NamedTuple):
    """Replace a profile and its key on the leaderboard, if it still is `old` (empty for none)."""

    player_id: str
    old: bytes
    new: bytes
    old_key: str
    new_key: str


class RatingStore(Protocol):
    """Values are opaque here. The leaderboard is a list of ASCII keys in rising order."""

    async def profiles(self, player_ids: Sequence[str]) -> list[bytes]:
        """Each player's profile; empty for none."""

    async def count(
        self, game_id: str, outcome: bytes, changes: Sequence[Change], now: int, forget_before: int
    ) -> bytes:
        """Atomically make the changes and remember the game, unless it is remembered already.

        Returns the outcome remembered. That is empty, and nothing is done, if a profile changed.
        """

    async def keys_after(self, key: str, count: int) -> tuple[int, list[str]]:
        """How many keys there are up to and including this one, and those that follow it."""

    async def forget(self, player_id: str, key: str) -> None:
        """Remove a player's profile, if this is still its key."""

    async def drop_key(self, player_id: str, key: str, profile: bytes) -> None:
        """Remove a key that isn't this profile's, unless the profile has changed."""


class MemoryRatingStore:
    def __init__(self) -> None:
        self._profiles: dict[str, bytes] = {}
        self._keys: list[str] = []
        self._counted: OrderedDict[str, tuple[int, bytes]] = OrderedDict()

    async def profiles(self, player_ids: Sequence[str]) -> list[bytes]:
        return [self._profiles.get(player_id, b"") for player_id in player_ids]

    async def count(
        self, game_id: str, outcome: bytes, changes: Sequence[Change], now: int, forget_before: int
    ) -> bytes:
        if game_id in self._counted:
            return self._counted[game_id][1]
        if any(self._profiles.get(change.player_id, b"") != change.old for change in changes):
            return b""
        for change in changes:
            self._profiles[change.player_id] = change.new
            self._remove(change.old_key)
            insort(self._keys, change.new_key)
        while self._counted and next(iter(self._counted.values()))[0] < forget_before:
            self._counted.popitem(last=False)
        self._counted[game_id] = now, outcome
        return outcome

    async def keys_after(self, key: str, count: int) -> tuple[int, list[str]]:
        ahead = bisect_right(self._keys, key)
        return ahead, self._keys[ahead : ahead + count]

    async def forget(self, player_id: str, key: str) -> None:
        if self._remove(key):
            del self._profiles[player_id]

    async def drop_key(self, player_id: str, key: str, profile: bytes) -> None:
        if self._profiles.get(player_id, b"") == profile:
            self._remove(key)

    def _remove(self, key: str) -> bool:
        index = bisect_left(self._keys, key)
        if found := self._keys[index : index + 1] == [key]:
            del self._keys[index]
        return found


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
    def __init__(self, redis: RedisLink) -> None:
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
