"""The backlog in Redis: in each partition, a sorted set of game ids by when they are due.

A game's field `archived` is 1 once it is archived, and 0 if it never will be.
"""

from collections.abc import AsyncIterator, Sequence

from seti_server.archive.store import LEASE_MS, Survey
from seti_server.games.redis_store import HOLD, RedisGameStore
from seti_server.games.store import partition_of
from seti_server.store.redis_client import NOW, LuaScript, RedisClient

# How long the mark outlasts the last replica with an archive.
_MARK_MS = 7 * 24 * 3600 * 1000

_SURVEY = LuaScript(
    NOW
    + """
local lifetime, found = tonumber(ARGV[1]), {}
for i = 1, #KEYS, 2 do
  local mark, backlog = KEYS[i], KEYS[i + 1]
  if lifetime > 0 and redis.call('PTTL', mark) < lifetime - 60000 then
    redis.call('SET', mark, 1, 'PX', lifetime)
  end
  found[#found + 1] = {
    redis.call('ZCARD', backlog), redis.call('ZCOUNT', backlog, '-inf', now),
    redis.call('EXISTS', mark)
  }
end
return found
""",
    when_full=True,
)

_CLAIM = LuaScript(
    NOW
    + """
local due = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1]
if due then redis.call('ZADD', KEYS[1], now + ARGV[1], due) end
return due
""",
    when_full=True,
)

_PUT_OFF = LuaScript(
    NOW + " redis.call('ZADD', KEYS[1], 'XX', now + ARGV[2], ARGV[1])", when_full=True
)

_RELEASE = LuaScript(
    """
local game, log, backlog = unpack(KEYS)
local id, keep, archived = unpack(ARGV)
if redis.call('ZREM', backlog, id) == 0 or redis.call('PTTL', game) < 0 then return end
if redis.pcall('HEXISTS', game, 'unwanted') == 1 then keep = 0 end
redis.pcall('HSET', game, 'archived', archived)
redis.call('PEXPIRE', game, keep)
redis.call('PEXPIRE', log, keep)
""",
    when_full=True,
)

_ADD = LuaScript(
    HOLD
    + """
local game, log, backlog = unpack(KEYS)
if redis.call('PTTL', game) >= 0 then
  redis.pcall('HDEL', game, 'archived')
  hold(ARGV[1], game, log, backlog)
end
""",
    when_full=True,
)

_CLAIM_SCAN = LuaScript("return redis.call('SET', KEYS[1], 1, 'NX', 'PX', ARGV[1])", when_full=True)

_STATES = LuaScript(
    """
local states = {}
for i, id in ipairs(ARGV) do
  local game = KEYS[i + 1]
  local outside = redis.call('PTTL', game) >= 0 and not redis.call('ZSCORE', KEYS[1], id)
  local archived = redis.pcall('HGET', game, 'archived') or ''
  states[i] = outside and type(archived) == 'string' and archived or '0'
end
return states
""",
    when_full=True,
)


class RedisBacklog:
    def __init__(self, redis: RedisClient, games: RedisGameStore) -> None:
        self._redis = redis
        self._games = games

    async def survey(self, *, mark: bool) -> Survey:
        async def survey(partitions: Sequence[int]) -> list[tuple[int, list[int]]]:
            names = ("archiving", "backlog")
            keys = [self._games.key(partition, name) for partition in partitions for name in names]
            found = await self._redis.run(_SURVEY, keys, (_MARK_MS * mark,), durable=False)
            return list(zip(partitions, found, strict=True))

        found = await self._games.in_every_partition(survey)
        return Survey(
            waiting=sum(waiting for _, (waiting, _, _) in found),
            due=[partition for partition, (_, due, _) in found if due],
            marked=any(marked for _, (_, _, marked) in found),
        )

    async def claim(self, partition: int) -> str | None:
        keys = [self._games.key(partition, "backlog")]
        due = await self._redis.run(_CLAIM, keys, (LEASE_MS,), durable=False)
        return due.decode() if due else None

    async def put_off(self, game_id: str, delay_ms: int) -> None:
        await self._redis.run(_PUT_OFF, self._keys(game_id)[2:], (game_id, delay_ms), durable=False)

    async def release(self, game_id: str, keep_ms: int, *, archived: bool) -> None:
        arguments = (game_id, keep_ms, int(archived))
        await self._redis.run(_RELEASE, self._keys(game_id), arguments, durable=False)

    async def add(self, game_id: str) -> None:
        """Put a game that is over in the backlog."""
        await self._redis.run(_ADD, self._keys(game_id), (game_id,))

    async def claim_scan(self, interval_ms: int) -> bool:
        """True for one caller in each such interval."""
        keys = [self._redis.key("archive-scan")]
        return bool(await self._redis.run(_CLAIM_SCAN, keys, (interval_ms,), durable=False))

    async def scan(self) -> AsyncIterator[tuple[list[str], list[str]]]:
        """Batches of ended games outside the backlog: never in it, and released as archived."""
        async for game_ids in self._games.scan():
            keys = [self._keys(game_ids[0])[2], *(self._keys(each)[0] for each in game_ids)]
            found = await self._redis.run(_STATES, keys, game_ids, durable=False)
            states = dict(zip(game_ids, found, strict=True))
            yield [g for g in game_ids if not states[g]], [g for g in game_ids if states[g] == b"1"]

    def _keys(self, game_id: str) -> list[str]:
        names = (f"game:{game_id}", f"log:{game_id}", "backlog")
        return [self._games.key(partition_of(game_id), name) for name in names]
