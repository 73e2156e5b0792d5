"""Rewrite the sample of a game with the bots' levels: `python -m tests.formats.write_levels`."""

import asyncio
import gzip
import json
from pathlib import Path

from seti.v1.game_service_pb2 import UPDATE_MODE_DECISIONS
from seti_server import embedded_server
from tests.formats.write_redis import save
from tests.support.redis_servers import RedisServer
from tests.support.server_clients import close_channels, eventually, register

SAMPLE = Path(__file__).with_name("levels-1.json.gz")
LEVELS = ["easy", "medium", "hard"]


async def write(redis):
    async with embedded_server(redis=redis.url, redis_timeout=30) as server:
        ada = await register(server.address, "Ada")
        seats = [{"player_name": "Ada"}, *({"built_in_bot": level} for level in LEVELS)]
        game_id = (await ada.CreateGame(seats=seats)).game.id
        stream = await ada.attach(game_id, mode=UPDATE_MODE_DECISIONS)
        while (update := await stream.update(lambda it: it.legal_actions)).version < 30:
            await stream.answer(update.version, action=update.legal_actions[0])
        await eventually(lambda: not redis.client.keys("*:outbox"))
        await close_channels()
    # A lease would never run out.
    redis.client.delete("seti:{p0}:queue:leader")
    sample = {"token": ada.token, "game": game_id, "commands": save(redis.client)}
    SAMPLE.write_bytes(gzip.compress(json.dumps(sample, indent=1).encode(), mtime=0))


if __name__ == "__main__":
    with RedisServer() as server:
        asyncio.run(write(server))
