"""Rewrite the sample of an archive: `python -m tests.formats.write_archive`."""

import asyncio
import gzip
import json
import tempfile
from pathlib import Path

from seti_server import embedded_server
from tests.formats.write_redis import NAMES
from tests.support.archives import finished, left_the_store, sqlite_at
from tests.support.matchmaking import rated_game
from tests.support.server_clients import close_channels, register

SAMPLE = Path(__file__).with_name("archive-1.json.gz")


async def write(url):
    async with embedded_server(archive=url, keep_archived=0.001) as server:
        players = [await register(server.address, name) for name in NAMES]
        games = {
            "rated": await rated_game(*players),
            "private": await finished(players, listed=False, seed=b"chosen"),
        }
        await left_the_store(server, *games.values())
        await close_channels()
    with sqlite_at(url) as database:
        saved = {"games": {k: g.id for k, g in games.items()}, "sql": list(database.iterdump())}
    SAMPLE.write_bytes(gzip.compress(json.dumps(saved).encode(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(write(f"sqlite:///{folder}/games.db"))
