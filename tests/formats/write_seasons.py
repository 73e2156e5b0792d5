"""Rewrite the sample of a Redis with seasons: `python -m tests.formats.write_seasons`.

Ada won season 1. In season 2 she has had a walkover, and a game runs that Cyd left in round 1.
"""

import asyncio
import gzip
import json
from pathlib import Path

from seti_server import embedded_server
from tests.formats.write_redis import save
from tests.support.matchmaking import finish, pass_first_round, rated_game, started
from tests.support.redis_servers import RedisServer
from tests.support.server_clients import Caller, close_channels, eventually, register

SAMPLE = Path(__file__).with_name("seasons-1.json.gz")
_OPERATOR = "the operator's own token"


async def write(redis):
    async with embedded_server(redis=redis.url, redis_timeout=30, admin_token=_OPERATOR) as server:
        ada, bob, cyd = players = [await register(server.address, n) for n in ("Ada", "Bob", "Cyd")]
        await rated_game(ada, bob)
        season = (await Caller(server.address, _OPERATOR).StartSeason(number=2)).season
        await finish((await started([ada, bob])).id, ada, bob)
        running = await started(players)
        await cyd.Resign(game_id=running.id)
        await pass_first_round(running.id, [ada, bob])
        await eventually(lambda: not redis.client.keys("*:outbox"))
        await close_channels()
    # A lease would never run out.
    redis.client.delete("seti:{p0}:queue:leader")
    sample = {
        "tokens": [player.token for player in players],
        "running": running.id,
        "season_start": season.start_time.ToJsonString(),
        "commands": save(redis.client),
    }
    SAMPLE.write_bytes(gzip.compress(json.dumps(sample, indent=1).encode(), mtime=0))


if __name__ == "__main__":
    with RedisServer() as server:
        asyncio.run(write(server))
