"""Games in Redis. A partition's keys share a hash tag, so each script stays in one slot."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import compress, groupby
from typing import TypeVar

from seti_server.errors import RefusalError, StoreUnavailableError
from seti_server.games.store import (
    BATCH,
    DELAY_MEMORY_MS,
    LEASE_MS,
    PARTITIONS,
    Commit,
    LoadedGame,
    Tick,
    partition_of,
)
from seti_server.store.redis_client import LuaScript, RedisClient
from seti_server.store.redis_connection import Argument
from seti_server.store.redis_errors import NotReplicatedError

_Result = TypeVar("_Result")

# Puts a game in the archive's backlog. It gets a century rather than no expiry, since an expiry is
# what tells that a game is over.
HOLD = """
local function hold(id, game, log, backlog)
  redis.call('ZADD', backlog, 'NX', 0, id)
  redis.call('PEXPIRE', game, '3155760000000')
  redis.call('PEXPIRE', log, '3155760000000')
end
"""

# Only a game's last commit is given the archive's keys, and ARGV[11].
_COMMIT_SOURCE = f"""{HOLD}
local game, log, watchers, deadlines, outbox, archiving, backlog = unpack(KEYS)
local id, parent, commit, snapshot, entry, change, deadline, keep, me, channel = unpack(ARGV)
if (redis.call('HGET', game, 'commit') or '') ~= parent then return 0 end
if entry ~= '' then redis.call('RPUSH', log, entry) end
redis.call('HSET', game, 'commit', commit, 'snapshot', snapshot)
if change ~= '' then redis.call('RPUSH', outbox, change) end
for _, replica in ipairs(redis.call('SMEMBERS', watchers)) do
  if replica ~= me then redis.call('PUBLISH', channel .. replica, id) end
end
if deadline ~= '' then
  redis.call('ZADD', deadlines, deadline, id)
else
  redis.call('ZREM', deadlines, id)
  redis.call('DEL', watchers)
  redis.call('PEXPIRE', game, keep)
  redis.call('PEXPIRE', log, keep)
  if redis.call('EXISTS', archiving) == 1 then
    local finished = ARGV[11] == '1'
    if finished then hold(id, game, log, backlog) else redis.call('HSET', game, 'archived', 0) end
  end
end
return 1
"""
# A full Redis refuses new games, and lets those that exist go on.
_CREATE = LuaScript(_COMMIT_SOURCE)
_COMMIT = LuaScript(_COMMIT_SOURCE, when_full=True)

# WAIT covers only what precedes the connection's last write. Writing the commit id again makes
# it cover the commit that is read, so nobody is shown a move that a failover could take back.
_LOAD = LuaScript(
    """
local game, log, watchers = unpack(KEYS)
local log_from, watcher, confirm = unpack(ARGV)
local found = redis.pcall('HMGET', game, 'commit', 'snapshot')
if not found[1] then return redis.call('EXISTS', game) == 1 and {'', '', {}} end
if confirm == '1' then redis.call('HSET', game, 'commit', found[1]) end
if watcher ~= '' and redis.call('PTTL', game) == -1 then redis.call('SADD', watchers, watcher) end
return {found[1], found[2] or '', log_from ~= '' and redis.call('LRANGE', log, log_from, -1) or {}}
""",
    when_full=True,
)

_COMMIT_IDS = LuaScript(
    """
local ids = {}
for i, game in ipairs(KEYS) do
  local id = redis.pcall('HGET', game, 'commit')
  ids[i] = type(id) == 'string' and id or ''
end
return ids
""",
    when_full=True,
)

_POSTPONE = LuaScript(
    """
if redis.pcall('HGET', KEYS[1], 'commit') ~= ARGV[2] then return 0 end
redis.call('ZADD', KEYS[4], 'XX', ARGV[3], ARGV[1])
return 1
""",
    when_full=True,
)

_RETIRE = LuaScript(
    """
local game, log, watchers, deadlines = unpack(KEYS)
redis.call('ZREM', deadlines, ARGV[1])
redis.call('DEL', watchers)
redis.call('PEXPIRE', game, ARGV[2], 'NX')
redis.call('PEXPIRE', log, ARGV[2], 'NX')
""",
    when_full=True,
)

# Only a game that is over has an expiry.
_DELETE = LuaScript(
    f"""{HOLD}
local game, log, archiving, backlog = unpack(KEYS)
local id, unarchived_too = unpack(ARGV)
if redis.call('PTTL', game) < 0 then return end
local waits = redis.call('EXISTS', archiving) == 1 and redis.call('HEXISTS', game, 'archived') == 0
if waits and unarchived_too == '0' then
  redis.call('HSET', game, 'unwanted', 1)
  hold(id, game, log, backlog)
else
  redis.call('DEL', game, log)
  redis.call('ZREM', backlog, id)
end
""",
    when_full=True,
)

_REWRITE = LuaScript(
    """
if redis.call('HGET', KEYS[1], 'commit') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'commit', ARGV[2], 'snapshot', ARGV[3])
redis.call('HDEL', KEYS[1], 'record')
return 1
""",
    when_full=True,
)

_HAVE_TEXT = LuaScript(
    """
local found = {}
for i, game in ipairs(KEYS) do
  local snapshot = redis.pcall('HGET', game, 'snapshot')
  found[i] = 0
  for _, text in ipairs(ARGV) do
    if type(snapshot) == 'string' and string.find(snapshot, text, 1, true) then found[i] = 1 end
  end
end
return found
""",
    when_full=True,
)

_SAVE_RECORD = LuaScript(
    "if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], 'record', ARGV[1]) end"
)

# A partition's time is Redis' own, less `lost`, and it stands still until `resume`. `seen` is when
# a replica last ticked: a longer gap is an outage, and is added to `lost` along with the grace.
_TICK = LuaScript(
    """
local grace, lease, batch, stalled = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], ARGV[4] == '1'
local reported, memory = tonumber(ARGV[5]), tonumber(ARGV[6])
local time = redis.call('TIME')
local wall = time[1] * 1000 + math.floor(time[2] / 1000)
local ticks = {}
for i = 1, #KEYS, 3 do
  local clock, deadlines, outbox = KEYS[i], KEYS[i + 1], KEYS[i + 2]
  local kept = redis.call('HMGET', clock, 'seen', 'lost', 'resume', 'delay', 'delay_until')
  local seen, lost, resume = tonumber(kept[1]), tonumber(kept[2]) or 0, tonumber(kept[3]) or 0
  if seen and (stalled or math.abs(wall - seen) > 2000) then
    local stopped_at = math.max(seen, resume) - lost
    resume = wall + grace
    lost = resume - stopped_at
    redis.call('HSET', clock, 'seen', wall, 'lost', lost, 'resume', resume)
  elseif not seen or wall - seen >= 700 then
    redis.call('HSET', clock, 'seen', wall)
  end
  local now = math.max(wall, resume) - lost
  local left = (tonumber(kept[5]) or 0) - wall
  local delay = left > 0 and tonumber(kept[4]) or 0
  -- A lower report takes over before the higher one lapses, so that there is no gap between them.
  if reported > 0 and (reported >= delay or left < memory / 3) then
    delay = reported
    redis.call('HSET', clock, 'delay', delay, 'delay_until', wall + memory)
  end
  local due = redis.call('ZRANGE', deadlines, '-inf', now - delay, 'BYSCORE', 'LIMIT', 0, batch)
  for _, game in ipairs(due) do redis.call('ZADD', deadlines, now + lease, game) end
  ticks[#ticks + 1] = {
    now, wall >= resume and 1 or 0, redis.call('ZCARD', deadlines), redis.call('LLEN', outbox),
    due, lost, delay
  }
end
return ticks
""",
    when_full=True,
)

_CLAIM_CHANGES = LuaScript(
    """
if redis.call('LLEN', KEYS[1]) == 0 then return {} end
if not redis.call('SET', KEYS[2], ARGV[1], 'NX', 'PX', ARGV[2]) then return {} end
return redis.call('LRANGE', KEYS[1], 0, ARGV[3] - 1)
""",
    when_full=True,
)

_SETTLE_CHANGES = LuaScript(
    """
if redis.call('GET', KEYS[2]) ~= ARGV[1] then return end
redis.call('LTRIM', KEYS[1], ARGV[2], -1)
redis.call('DEL', KEYS[2])
""",
    when_full=True,
)


class RedisGameStore:
    def __init__(self, redis: RedisClient, replica_id: str, outage_grace: float) -> None:
        self._redis = redis
        self._replica_id = replica_id
        self._grace_ms = round(outage_grace * 1000)
        self._channel = redis.key("wake", "")
        self._tags = [redis.key(f"{{p{number}}}", "") for number in range(PARTITIONS)]
        # Partitions whose writes Redis' replicas aren't confirming: an outage, though ticks land.
        self._stalled: set[int] = set()

    async def commit(self, game_id: str, commit: Commit) -> bool:
        keys = self._keys(game_id)
        arguments: tuple[Argument, ...] = (
            game_id,
            commit.parent_id,
            commit.id,
            commit.snapshot,
            commit.entry,
            commit.change,
            "" if commit.deadline is None else commit.deadline,
            commit.keep_ms,
            self._replica_id,
            self._channel,
        )
        if commit.deadline is None:
            keys, arguments = keys + self._archive_keys(game_id), (*arguments, int(commit.finished))
        script = _COMMIT if commit.parent_id else _CREATE
        return bool(await self._redis.run(script, keys, arguments))

    async def load(
        self, game_id: str, *, log_from: int | None = None, watch: bool = False
    ) -> LoadedGame | None:
        keys = self._keys(game_id)[:3]
        arguments = (
            "" if log_from is None else log_from,
            self._replica_id if watch else "",
            int(self._redis.waits_for_replicas(keys[0])),
        )
        found = await self._redis.run(_LOAD, keys, arguments)
        return LoadedGame(*found) if found else None

    async def unwatch(self, game_id: str) -> None:
        await self._redis.call("SREM", self._keys(game_id)[2], self._replica_id)

    async def commit_ids(self, partition: int, game_ids: Sequence[str]) -> list[bytes]:
        keys = [f"{self._tags[partition]}game:{game_id}" for game_id in game_ids]
        return list(await self._redis.run(_COMMIT_IDS, keys, durable=False))

    async def log(self, game_id: str, start: int, stop: int) -> list[bytes]:
        if stop <= start:
            return []
        return list(await self._redis.call("LRANGE", self._keys(game_id)[1], start, stop - 1))

    async def postpone(self, game_id: str, commit_id: bytes, until: int) -> bool:
        keys, arguments = self._keys(game_id)[:4], (game_id, commit_id, until)
        return bool(await self._redis.run(_POSTPONE, keys, arguments, durable=False))

    async def retire(self, game_id: str, keep_ms: int) -> None:
        await self._redis.run(_RETIRE, self._keys(game_id)[:4], (game_id, keep_ms))

    async def delete(self, game_id: str, *, unarchived_too: bool = False) -> None:
        keys = self._keys(game_id)[:2] + self._archive_keys(game_id)
        await self._redis.run(_DELETE, keys, (game_id, int(unarchived_too)))

    async def rewrite(self, game_id: str, commit: Commit) -> bool:
        arguments = (commit.parent_id, commit.id, commit.snapshot)
        return bool(await self._redis.run(_REWRITE, self._keys(game_id)[:1], arguments))

    async def games_with(self, texts: Sequence[str]) -> list[str]:
        found: list[str] = []
        async for game_ids in self.scan():
            keys = [self._keys(game_id)[0] for game_id in game_ids]
            found += compress(
                game_ids, await self._redis.run(_HAVE_TEXT, keys, texts, durable=False)
            )
        return found

    async def scan(self) -> AsyncIterator[list[str]]:
        """The ids of all games, in batches that are each of one partition."""
        async for keys in self._redis.scan_all(self._redis.key("{p*}", "game", "*")):
            game_ids = sorted((key.rpartition(":")[2] for key in keys), key=partition_of)
            for _, batch in groupby(game_ids, partition_of):
                yield list(batch)

    async def save_record(self, game_id: str, record: bytes) -> None:
        # It can be built again from the log, so failing to keep it is no loss.
        with suppress(RefusalError, StoreUnavailableError):
            await self._redis.run(_SAVE_RECORD, self._keys(game_id)[:1], (record,), durable=False)

    async def record(self, game_id: str) -> bytes | None:
        record: bytes | None = await self._redis.call("HGET", self._keys(game_id)[0], "record")
        return record

    async def tick(self, delay: int = 0) -> list[Tick]:
        return await self.in_every_partition(lambda partitions: self._tick(partitions, delay))

    async def in_every_partition(
        self, work: Callable[[Sequence[int]], Awaitable[list[_Result]]]
    ) -> list[_Result]:
        """All at once, or in a Cluster each alone. Those that don't answer are then left out."""
        if not self._redis.clustered:
            return await work(range(PARTITIONS))
        each = (work([partition]) for partition in range(PARTITIONS))
        outcomes = await asyncio.gather(*each, return_exceptions=True)
        results = [outcome[0] for outcome in outcomes if isinstance(outcome, list)]
        for outcome in outcomes:
            passing = results and isinstance(outcome, StoreUnavailableError)
            if isinstance(outcome, BaseException) and not passing:
                raise outcome
        return results

    async def read_clock(self, partition: int) -> Tick:
        return (await self._tick([partition], 0, batch=0))[0]

    async def claim_changes(self, partition: int, claim: bytes) -> list[bytes]:
        arguments = (claim, LEASE_MS, BATCH)
        return list(await self._redis.run(_CLAIM_CHANGES, self._outbox(partition), arguments))

    async def settle_changes(self, partition: int, claim: bytes, count: int) -> None:
        keys = self._outbox(partition)
        await self._redis.run(_SETTLE_CHANGES, keys, (claim, count), durable=False)

    async def _tick(self, partitions: Sequence[int], delay: int, batch: int = BATCH) -> list[Tick]:
        names = ("clock", "deadlines", "outbox")
        keys = [self._tags[partition] + name for partition in partitions for name in names]
        stalled = int(partitions[0] in self._stalled)
        arguments = (self._grace_ms, LEASE_MS, batch, stalled, delay, DELAY_MEMORY_MS)
        try:
            replies = await self._redis.run(_TICK, keys, arguments)
        except NotReplicatedError:
            self._stalled.update(partitions)
            raise
        self._stalled.difference_update(partitions)
        return [
            Tick(partition, now, bool(running), games, changes, [g.decode() for g in due], *rest)
            for partition, (now, running, games, changes, due, *rest) in zip(
                partitions, replies, strict=True
            )
        ]

    def key(self, partition: int, name: str) -> str:
        return self._tags[partition] + name

    def _keys(self, game_id: str) -> tuple[str, ...]:
        tag = self._tags[partition_of(game_id)]
        return (
            f"{tag}game:{game_id}",
            f"{tag}log:{game_id}",
            f"{tag}watchers:{game_id}",
            f"{tag}deadlines",
            f"{tag}outbox",
        )

    def _archive_keys(self, game_id: str) -> tuple[str, str]:
        partition = partition_of(game_id)
        return self.key(partition, "archiving"), self.key(partition, "backlog")

    def _outbox(self, partition: int) -> tuple[str, str]:
        return f"{self._tags[partition]}outbox", f"{self._tags[partition]}outbox-claim"
