"""Rewrite the sample of a server's Redis: `python -m tests.formats.write_redis`.

Values are kept by type rather than as a dump, which only a Redis at least as new could read.
"""

import asyncio
import base64
import gzip
import json
import random
from pathlib import Path

from seti_server import embedded_server
from seti_server.errors import StoreUnavailableError
from tests.support.redis_servers import RedisServer
from tests.support.server_clients import (
    close_channels,
    eventually,
    play_out,
    register,
    start_game,
    to_act,
)

SAMPLE = Path(__file__).with_name("redis-1.json.gz")
NAMES = ["Ada", "สมชาย"]
_HOUR = 3_600_000


def save(redis):
    def text(data):
        return base64.b64encode(data).decode()

    commands = []
    for key in sorted(redis.keys()):
        match redis.type(key):
            case b"string":
                command, values = "SET", [redis.get(key)]
            case b"hash":
                command, values = "HSET", [x for pair in redis.hgetall(key).items() for x in pair]
            case b"list":
                command, values = "RPUSH", redis.lrange(key, 0, -1)
            case b"set":
                command, values = "SADD", sorted(redis.smembers(key))
            case b"zset":
                scored = redis.zrange(key, 0, -1, withscores=True)
                command, values = "ZADD", [x for m, s in scored for x in (repr(s).encode(), m)]
        commands.append([command, key.decode(), *map(text, values)])
    return commands


def write_one_game(redis, file, player, game_id):
    """Once the server has stopped: all that it stored, and what it takes to play on."""
    # A lease would never run out.
    redis.delete("seti:{p0}:queue:leader")
    sample = {"token": player.token, "game": game_id, "commands": save(redis)}
    file.write_bytes(gzip.compress(json.dumps(sample, indent=1).encode(), mtime=0))


def restore(redis, commands):
    for command, key, *values in commands:
        redis.execute_command(command, key, *map(base64.b64decode, values))


async def rated_game(players):
    async def match(player):
        async for response in player.Queue(players=[2]):
            if response.HasField("matched"):
                return response.matched.id
        raise AssertionError("no match")

    game_id, _ = await asyncio.gather(*map(match, players))
    await asyncio.gather(*(play_out(player, game_id) for player in players))
    await players[0].GetRecord(game_id=game_id)
    return game_id


async def game_in_mid_effect(players):
    game_id = await start_game(players, seed=b"sample", time_control={"bank_ms": _HOUR})
    rng = random.Random(1)
    while True:
        player, update = await to_act(players, game_id)
        if update.version > 20 and update.view.table.in_play and update.view.table.prompt.card:
            return game_id
        answer = {"version": update.version, "action": rng.choice(update.legal_actions)}
        await player.SubmitAction(game_id=game_id, answer=answer)


async def leave_in_the_outbox(game):
    raise StoreUnavailableError("the replica is dying")


async def write(redis):
    async with embedded_server(redis=redis.url, redis_timeout=30) as server:
        players = [await register(server.address, name) for name in NAMES]
        games = {"rated": await rated_game(players), "running": await game_in_mid_effect(players)}
        await eventually(lambda: not redis.client.keys("*:outbox"))
        server.replica.outbox.follow(leave_in_the_outbox)
        waiting = await players[0].CreateGame(settings={"players": 2}, listed=True)
        games["waiting"] = waiting.game.id
        ladder = (await players[0].ListLeaderboard()).SerializeToString()
        await close_channels()
    # Leases would never run out, and the listing is the outbox's to make.
    for pattern in ("*:outbox-claim", "*:leader", "*:shelf:lobby:waiting"):
        for key in redis.client.keys(pattern):
            redis.client.delete(key)
    sample = {
        "tokens": [player.token for player in players],
        "games": games,
        "leaderboard": base64.b64encode(ladder).decode(),
        "commands": save(redis.client),
    }
    SAMPLE.write_bytes(gzip.compress(json.dumps(sample, indent=1).encode(), mtime=0))


def main():
    with RedisServer() as redis:
        asyncio.run(write(redis))


if __name__ == "__main__":
    main()
