"""Players in Redis. Each script touches one key, so players spread over a Cluster."""

from seti_server.store.redis_client import NOW, LuaScript, RedisClient

_SWAP_SOURCE = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])
return 1
"""
_CREATE = LuaScript(_SWAP_SOURCE)
_REPLACE = LuaScript(_SWAP_SOURCE, when_full=True)
_DELETE = LuaScript("redis.call('DEL', KEYS[1])", when_full=True)

_HOLD = LuaScript(
    NOW
    + """
local game, limit, keep = ARGV[1], tonumber(ARGV[2]), ARGV[3]
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
local full = limit > 0 and redis.call('ZCARD', KEYS[1]) >= limit
if full and not redis.call('ZSCORE', KEYS[1], game) then return 0 end
redis.call('ZADD', KEYS[1], now + keep, game)
if redis.call('PTTL', KEYS[1]) < tonumber(keep) then redis.call('PEXPIRE', KEYS[1], keep) end
return 1
""",
    when_full=True,
)
_HELD = LuaScript(
    NOW
    + """
return redis.call('ZRANGE', KEYS[1], now + 1, ARGV[1] and now + ARGV[1] or '+inf', 'BYSCORE')
""",
    when_full=True,
)
# Redis refuses a script that might write, before running it, when it is at `maxmemory`.
_HAS_ROOM = LuaScript("return 1")
_SCANS_FOR_A_PAGE = 50


class RedisPlayerStore:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis

    async def load(self, key: str, *, keep_ms: int = 0) -> bytes | None:
        expiry = ("PX", keep_ms) if keep_ms else ()
        found: bytes | None = await self._redis.call("GETEX", self._player(key), *expiry)
        return found

    async def swap(self, key: str, old: bytes | None, new: bytes, keep_ms: int) -> bool:
        script = _CREATE if old is None else _REPLACE
        return bool(await self._redis.run(script, [self._player(key)], (old or b"", new, keep_ms)))

    async def delete(self, key: str) -> None:
        await self._redis.run(_DELETE, [self._player(key)])

    async def keys(self, position: str, count: int) -> tuple[list[str], str]:
        # No index is kept: it couldn't be written with the player, and version 1.0 has none.
        keys: list[str] = []
        for _ in range(_SCANS_FOR_A_PAGE):
            found, following = await self._redis.scan(position, self._player("*"), count)
            if keys and len(keys) + len(found) > count:
                break
            keys += [key.removeprefix(self._player("")) for key in found]
            if not (position := following):
                break
        return keys, position

    async def hold_game(self, player_id: str, game_id: str, limit: int, keep_ms: int) -> bool:
        keys = [self._held(player_id)]
        return bool(await self._redis.run(_HOLD, keys, (game_id, limit, keep_ms)))

    async def release_game(self, player_id: str, game_id: str) -> None:
        await self._redis.call("ZREM", self._held(player_id), game_id)

    async def held_games(self, player_id: str, lapsing_within_ms: int | None = None) -> list[str]:
        arguments = () if lapsing_within_ms is None else (lapsing_within_ms,)
        held = await self._redis.run(_HELD, [self._held(player_id)], arguments, durable=False)
        return [game_id.decode() for game_id in held]

    async def check_room(self) -> None:
        # Only the queue asks, so it is the queue's own primary that answers.
        await self._redis.run(_HAS_ROOM, [self._redis.key("{p0}", "clock")], durable=False)

    def _player(self, key: str) -> str:
        return self._redis.key("player", key)

    def _held(self, player_id: str) -> str:
        return self._redis.key("held", player_id)
