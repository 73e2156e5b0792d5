"""Rewrite the sample of a game with the bots' levels: `python -m tests.formats.write_levels`."""

import asyncio
from pathlib import Path

from seti.v1.game_service_pb2 import UPDATE_MODE_DECISIONS
from seti_server import embedded_server
from tests.formats.write_redis import write_one_game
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
    write_one_game(redis.client, SAMPLE, ada, game_id)


if __name__ == "__main__":
    with RedisServer() as server:
        asyncio.run(write(server))
