"""Rewrite the samples of a competition: python -m tests.formats.write_competitions

In Redis, it has a local bot and a player as entrants, and one published set. The other sample is
the file by which a results folder remembers it.
"""

import asyncio
import json
from pathlib import Path

from seti_arena.publishing import publication
from seti_server import embedded_server
from seti_server.store.packing import FORMAT
from tests.formats.write_matchmaking import dump
from tests.support.competitions import KEY, Cup
from tests.support.redis_servers import RedisServer
from tests.support.server_clients import close_channels, register

ENTRANTS = ("Deep", ("Champion", "Bob"))


async def fill(url):
    """Returns the organiser's token."""
    async with embedded_server(redis=url) as server:
        ada, _ = [await register(server.address, name) for name in ("Ada", "Bob")]
        cup = await Cup.open(ada, entrants=ENTRANTS)
        figures = [{"entrant": 1, "rating": {"value": 7, "low": -1, "high": 15}}, {"entrant": 0}]
        await cup.publish(await cup.finished(1, 2), 2, figures=figures)
        await close_channels()
    return ada.token


if __name__ == "__main__":
    with RedisServer() as redis:
        token = asyncio.run(fill(redis.url))
        client = redis.client
        players = {
            key.decode(): client.get(key).decode("latin-1") for key in client.keys("*:player:*")
        }
        sample = dump(client, "*{competitions}*") | {"players": players, "token": token}
    text = json.dumps(sample, indent=1, sort_keys=True)
    Path(__file__).with_name(f"competitions-{FORMAT}.json").write_text(text + "\n")
    folder = Path(__file__).with_name(f"publication-{publication.FORMAT_VERSION}")
    folder.mkdir(exist_ok=True)
    publication.Publication("Spring cup", KEY).save(folder)
