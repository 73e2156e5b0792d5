"""`seti replay` with a game's id."""

from functools import partial

import pytest

from seti_bots import load_bot
from seti_client import BuiltIn, Client
from seti_records import read_record


@pytest.fixture
def replay(seti, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return partial(seti, "replay")


async def finished_game(server, **settings):
    async with Client(server.address) as client:
        await client.login("Ada")
        game = await client.create_game(players=2, seats=["Ada", BuiltIn("random")], **settings)
        await client.play_bot(game.id, load_bot("random")())
    return game


async def test_anyone_can_fetch_verify_and_save_a_finished_game(server, replay):
    game = await finished_game(server)
    printed = await replay(game.id.lower(), "--verify", "--save", "game.seti", "--name", "Bea")
    assert "verified" in printed
    assert read_record("game.seti").seed_hash == game.seed_hash


async def test_a_chosen_seed_is_fetched_for_its_creator_alone(server, replay):
    game = await finished_game(server, seed=7)
    assert "verified" in await replay(game.id, "--verify", "--name", "Ada")
    assert "has no seed" in await replay(game.id, "--verify", "--name", "Bea", status=1)
    assert "Final scores" in await replay(game.id, "--name", "Bea")


async def test_an_unknown_id_is_neither_a_file_nor_a_game(replay):
    printed = await replay("0123456789", status=1)
    assert 'there is no file "0123456789", and as a game id: ' in printed
