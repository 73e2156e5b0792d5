"""`seti games --finished` and `seti export`, against a real server."""

import json

import pytest

from seti_records import read_record, verify_record
from tests.support.archives import finished, left_the_store, sqlite_at
from tests.support.server_clients import register

MARKUP = "[red]สมชาย[/red]"


@pytest.fixture
def archive_url(tmp_path):
    return f"sqlite:///{tmp_path}/games.db"


@pytest.fixture
async def server(start_server, archive_url):
    return await start_server(archive=archive_url, keep_archived=0.001)


@pytest.fixture
async def games(server):
    ada, bob, eve = [await register(server.address, name) for name in (MARKUP, "bob", "eve")]
    games = [await finished(players) for players in ([ada, bob], [bob, eve], [eve, ada])]
    await left_the_store(server, *games)
    return games


async def test_finished_games_are_listed_with_their_results(seti, games):
    async def listed(*flags):
        return [game["id"] for game in json.loads(await seti("games", "--json", *flags))]

    assert await listed("--finished") == [game.id for game in games[::-1]]
    assert await listed("--player", "bob", "--since", games[1].end_time.ToJsonString()) == [
        games[1].id
    ]
    *_, row, footer = (await seti("games", "--finished", "--limit", "1")).splitlines()
    assert row.startswith(games[2].id)
    assert f"{MARKUP} (resigned) {games[2].results[1].score}" in row
    assert "--limit" in footer
    assert "no such" in await seti("games", "--finished", "--until", "2020-01-01")
    assert "not a time" in await seti("games", "--since", "yesterday", status=2)
    assert "--mine" in await seti("games", "--finished", "--mine", status=2)


async def test_an_export_resumes_and_passes_over_a_damaged_game(seti, games, archive_url, tmp_path):
    out = tmp_path / "new" / "records"
    assert "Downloaded: 2." in await seti("export", "--out", out, "--player", "bob")
    files = {path: path.stat().st_ino for path in out.iterdir()}
    with sqlite_at(archive_url) as database:
        database.execute("CREATE TEMP TABLE sound AS SELECT * FROM records")
        database.execute("UPDATE records SET record = x'00'")
        assert games[2].id in await seti("export", "--out", out, status=1)
        database.execute("REPLACE INTO records SELECT * FROM sound")

    counts = json.loads(await seti("export", "--out", out, "--json"))

    assert counts == {"downloaded": 1, "skipped": 2, "failed": 0}
    assert files == {path: path.stat().st_ino for path in files}
    for game in games:
        verify_record(record := read_record(out / f"{game.id}.seti"))
        assert list(record.names) == [seat.name for seat in game.seats]
