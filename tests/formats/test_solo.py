"""A solo game opens and goes on from each way in which it is stored, and so does a tournament."""

import gzip
import json
import shutil

import pytest

from seti_cli.main import main
from seti_records import read_record, verify_record
from tests.arena.running import by_name, journal, simulation
from tests.formats import write_solo_tournament
from tests.formats.write_redis import restore
from tests.formats.write_solo import DECISIONS_MADE, RECORD, REDIS, SAVED_GAME
from tests.support.server_clients import Caller, play_out


def begins_as_the_sample(record):
    return record.decisions[:DECISIONS_MADE] == read_record(RECORD).decisions[:DECISIONS_MADE]


def test_the_record_verifies():
    record = read_record(RECORD)
    verify_record(record)
    assert (list(record.names), record.rules.solo) == (["Ada", "rival"], 4)


def test_the_saved_game_is_played_to_its_end(tmp_path):
    script, record = tmp_path / "script.txt", tmp_path / "game.seti"
    script.write_text("rival\n")
    flags = ["--script", str(script), "--then", "random", "--record", str(record)]
    assert main(["play", "--resume", shutil.copy(SAVED_GAME, tmp_path), *flags]) == 0
    assert begins_as_the_sample(read_record(record))


async def test_the_game_in_redis_is_played_to_its_end(start_server, redis_url, redis_server):
    saved = json.loads(gzip.decompress(REDIS.read_bytes()))
    restore(redis_server.client, saved["commands"])
    ada = Caller((await start_server(redis=redis_url)).address, saved["token"])
    await play_out(ada, saved["game"])
    assert begins_as_the_sample((await ada.GetRecord(game_id=saved["game"])).record)


@pytest.mark.slow
def test_the_tournament_is_extended(tmp_path):
    out = shutil.copytree(write_solo_tournament.SAMPLE, tmp_path / "sample") / "out"
    before = journal(out)
    document = simulation(tmp_path, "--extend", "--games", 3, "--out", out, "--replays", 0)
    assert {name: row["games"] for name, row in by_name(document).items()} == {"Ada": 3, "rival": 3}
    assert journal(out)[:2] == before
