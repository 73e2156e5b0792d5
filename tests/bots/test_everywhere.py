"""One deal, played by one bot in every place that plays bots, looks the same to it."""

import asyncio
import json
import re

import pytest

from seti_bots import play_game
from seti_cli.main import main
from seti_client import Client
from seti_records import read_record
from tests.arena.running import seti, tournament
from tests.bots import diarist
from tests.bots.diarist import Diarist
from tests.client.tables import table_for

BOT = diarist.__file__
MATCH = ("--bots", f"{BOT},{BOT}", "--games", 1, "--seed", 1)


def read(diary):
    return sorted(map(json.loads, diary.read_text().splitlines()), key=lambda each: each["seat"])


@pytest.fixture(scope="module")
def in_a_tournament(tmp_path_factory):
    """The game's record, and the two seats' diaries."""
    folder = tmp_path_factory.mktemp("everywhere")
    tournament(folder, *MATCH, "--out", "out", "--replays", 0, DIARY=str(folder / "diary"))
    return folder / "out/games/0001.seti", read(folder / "diary")


@pytest.fixture
def diary(tmp_path, monkeypatch):
    monkeypatch.setenv("DIARY", str(tmp_path / "diary"))
    monkeypatch.setenv("SETI_CONFIG_DIR", str(tmp_path))
    return tmp_path / "diary"


def test_in_a_tournament_the_hooks_come_in_order_on_one_thread(in_a_tournament):
    _, diaries = in_a_tournament
    assert [bool(re.fullmatch("S(e?c)+eEX", each["calls"])) for each in diaries] == [True, True]
    assert [each["threads"] for each in diaries] == [1, 1]


def test_in_play_game(in_a_tournament, diary):
    record, diaries = in_a_tournament
    play_game([Diarist(), Diarist()], seed=read_record(record).seed)
    assert read(diary) == diaries


def test_in_a_simulation(in_a_tournament, diary, tmp_path):
    assert seti(tmp_path, "simulate", *MATCH).returncode == 0
    assert read(diary) == in_a_tournament[1]


async def test_on_a_server(in_a_tournament, diary, server):
    record, diaries = in_a_tournament
    async with Client(server.address) as ada, Client(server.address) as bob:
        await ada.register("ada")
        await bob.register("bob")
        game_id = await table_for(ada, bob, seed=read_record(record).seed)
        await asyncio.gather(ada.play_bot(game_id, Diarist()), bob.play_bot(game_id, Diarist()))
    assert read(diary) == diaries


def test_in_the_terminal(diary, tmp_path):
    play_game([Diarist(), Diarist()], seed=1)
    diaries = read(diary)
    diary.unlink()
    (script := tmp_path / "script").write_text("seed 1\n")
    assert main(["play", "--script", str(script), "--then", BOT, "--bots", BOT]) == 0
    assert read(diary) == diaries


def test_when_asked_about_a_record(in_a_tournament, diary):
    record, diaries = in_a_tournament
    assert main(["replay", str(record), "--at", "2", "--ask", BOT]) == 0
    (asked,) = read(diary)
    assert asked["calls"] == "SecX"
    assert asked["told"] == diaries[asked["seat"]]["told"][: len(asked["told"])]
