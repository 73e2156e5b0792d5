"""Tickets in Redis, under one hash tag, so that one script can claim a whole table.

It is the tag of partition 0, whose clock times the waits. So in a Cluster the queue and its clock
stop together, and go on together.
"""

from collections.abc import Sequence
from typing import Any

from seti_server.matchmaking.store import (
    NO_SHOW_MEMORY_MS,
    MatchClosing,
    MatchOpening,
    NoShows,
    QueueState,
    Swap,
)
from seti_server.store.redis_client import LuaScript, RedisClient

_KEYS = (
    "waiting",  # hash: player -> ticket in the queue
    "ended",  # hash: player -> ticket that was matched or cancelled
    "since",  # sorted set: players in the queue, by the start of their wait
    "expiry",  # sorted set: players in either hash, by their ticket's end
    "matches",  # hash: game -> pending match
    "due",  # sorted set: pending matches, by their next check
    "no_shows",  # hash: player -> matches missed in a row
    "missed_at",  # sorted set: those players, by their latest no-show
    "leader",  # string: the replica that matches, until it expires
)


def _script(body: str) -> LuaScript:
    # These only finish work: a full Redis turns players away before they get a ticket.
    return LuaScript(
        f"""
local {", ".join(_KEYS)} = unpack(KEYS)
local function ticket(player)
  return redis.call('HGET', waiting, player) or redis.call('HGET', ended, player) or ''
end
local function drop(player)
  redis.call('HDEL', waiting, player)
  redis.call('HDEL', ended, player)
  redis.call('ZREM', since, player)
  redis.call('ZREM', expiry, player)
end
local function forgive(player)
  redis.call('HDEL', no_shows, player)
  redis.call('ZREM', missed_at, player)
end
{body}""",
        when_full=True,
    )


_TICKETS = _script("""
local found = {}
for i, player in ipairs(ARGV) do found[i] = ticket(player) end
return found
""")

_SWAP = _script("""
local closing, now, absent, present, opening, match, match_due = unpack(ARGV, 1, 7)
for i = 8, #ARGV, 5 do
  if ticket(ARGV[i]) ~= ARGV[i + 1] then return 0 end
end
if closing ~= '' then
  if redis.call('HDEL', matches, closing) == 0 then return 0 end
  redis.call('ZREM', due, closing)
  for player in absent:gmatch('%S+') do
    local before = tonumber(redis.call('HGET', no_shows, player)) or 0
    redis.call('HSET', no_shows, player, before + 1)
    redis.call('ZADD', missed_at, now, player)
  end
  for player in present:gmatch('%S+') do forgive(player) end
end
if opening ~= '' then
  redis.call('HSET', matches, opening, match)
  redis.call('ZADD', due, match_due, opening)
end
for i = 8, #ARGV, 5 do
  local player, _, new, waiting_since, expires = unpack(ARGV, i, i + 4)
  drop(player)
  redis.call('ZADD', expiry, expires, player)
  if waiting_since == '' then
    redis.call('HSET', ended, player, new)
  else
    redis.call('HSET', waiting, player, new)
    redis.call('ZADD', since, waiting_since, player)
  end
end
return 1
""")

_NO_SHOWS = _script("""
local in_a_row = tonumber(redis.call('HGET', no_shows, ARGV[1]))
return {in_a_row or 0, tonumber(redis.call('ZSCORE', missed_at, ARGV[1])) or 0}
""")

_HOLD = _script("""
if redis.call('HEXISTS', waiting, ARGV[1]) == 1 then
  redis.call('ZADD', expiry, 'GT', ARGV[2], ARGV[1])
end
return {ticket(ARGV[1]), redis.call('HLEN', waiting)}
""")

_TICK = _script("""
local replica, now, lease, forgive_until = unpack(ARGV)
local function up_to(players, time)
  return ipairs(redis.call('ZRANGEBYSCORE', players, '-inf', time, 'LIMIT', 0, 2000))
end
for _, player in up_to(expiry, now) do drop(player) end
for _, player in up_to(missed_at, forgive_until) do forgive(player) end
local leading = (redis.call('GET', leader) or replica) == replica
if leading then redis.call('SET', leader, replica, 'PX', lease) end
local oldest = redis.call('ZRANGE', since, 0, 0, 'WITHSCORES')[2] or ''
return {redis.call('HLEN', waiting), oldest, leading and 1 or 0}
""")

# Writing the match again makes WAIT cover it, so no game is made of a claim that a failover could
# take back.
_MATCH = _script("""
local match = redis.call('HGET', matches, ARGV[1])
if match then redis.call('HSET', matches, ARGV[1], match) end
return match or ''
""")

_DUE = _script("""
local games = redis.call('ZRANGEBYSCORE', due, '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do redis.call('ZADD', due, ARGV[2], game) end
return games
""")


class RedisTicketStore:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis
        self._keys = {name: redis.key("{p0}", "queue", name.replace("_", "-")) for name in _KEYS}

    async def tickets(self, player_ids: Sequence[str]) -> list[bytes]:
        return list(await self._run(_TICKETS, *player_ids))

    async def waiting(self) -> list[bytes]:
        return list(await self._redis.call("HVALS", self._keys["waiting"]))

    async def swap(
        self,
        swaps: Sequence[Swap],
        *,
        opening: MatchOpening | None = None,
        closing: MatchClosing | None = None,
    ) -> bool:
        closed, now, absent, present = closing or MatchClosing("")
        args: list[str | bytes | int] = [closed, now, " ".join(absent), " ".join(present)]
        args += opening or MatchOpening("", b"", 0)
        for swap in swaps:
            args += ["" if field is None else field for field in swap]
        return bool(await self._run(_SWAP, *args, durable=True))

    async def no_shows(self, player_id: str) -> NoShows:
        return NoShows(*await self._run(_NO_SHOWS, player_id))

    async def hold(self, player_id: str, until: int) -> tuple[bytes, int]:
        ticket, length = await self._run(_HOLD, player_id, until)
        return ticket, length

    async def tick(self, replica_id: str, now: int, lease: int) -> QueueState:
        args = replica_id, now, lease, now - NO_SHOW_MEMORY_MS
        length, oldest, leading = await self._run(_TICK, *args)
        return QueueState(length, int(oldest) if oldest else None, bool(leading))

    async def match(self, game_id: str) -> bytes:
        return bytes(await self._run(_MATCH, game_id, durable=True))

    async def due_matches(self, now: int, next_due: int, count: int) -> list[str]:
        return [game_id.decode() for game_id in await self._run(_DUE, now, next_due, count)]

    async def _run(self, script: LuaScript, *args: str | bytes | int, durable: bool = False) -> Any:
        return await self._redis.run(script, list(self._keys.values()), args, durable=durable)
