"""An archive of schema 1 still opens, and takes new games."""

import gzip
import json

from seti_records import verify_record
from tests.formats.write_archive import NAMES, SAMPLE
from tests.support.archives import finished, left_the_store, listed_ids, sqlite_at
from tests.support.server_clients import register


async def test_its_games_are_listed_and_their_records_verify(start_server, tmp_path):
    saved, url = json.loads(gzip.decompress(SAMPLE.read_bytes())), f"sqlite:///{tmp_path}/games.db"
    with sqlite_at(url) as database:
        database.executescript("\n".join(saved["sql"]))
    server = await start_server(archive=url, keep_archived=0.001)
    ada, other = [await register(server.address, name) for name in NAMES]

    await left_the_store(server, new := await finished([ada, other]))

    assert await listed_ids(ada, player_name=NAMES[1]) == [new.id, saved["games"]["rated"]]
    verify_record((await ada.GetRecord(game_id=saved["games"]["rated"])).record)
    private = (await ada.GetRecord(game_id=saved["games"]["private"])).record
    assert (list(private.names), private.seed) == (NAMES, b"")
