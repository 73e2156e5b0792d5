"""Tickets, matches, ratings and histories of format 1 are taken up where they were left."""

import json
from pathlib import Path

import pytest

from seti.v1.player_service_pb2 import Account
from seti_server.matchmaking.redis_store import RedisTicketStore
from tests.formats.write_matchmaking import MISSED_AT, history_on, restore, won_by_ada
from tests.support.matchmaking import names, next_of
from tests.support.server_clients import eventually, register
from tests.support.stores import open_store


@pytest.fixture
def sample_url(redis_url, redis_server):
    sample = json.loads(Path(__file__).with_name("matchmaking-1.json").read_text())
    restore(redis_server.client, sample)
    return redis_url


async def test_the_pending_match_gets_its_game_and_the_waiting_ticket_a_table(
    start_server, sample_url
):
    server = await start_server(redis=sample_url, show_up_timeout=600)
    [game] = await eventually(lambda: server.replica.games.get_many(["0123456789"]))
    assert ([seat.name for seat in game.seats], game.rated) == (["bob", "ada"], True)
    dan = await register(server.address, "dan")
    assert names(await next_of(dan.Queue(), "matched")) == ["cyd", "dan"]


async def test_a_no_show_is_remembered(sample_url):
    async with open_store(sample_url, None, RedisTicketStore) as store:
        assert await store.no_shows("eve") == (1, MISSED_AT)


async def test_ratings_and_histories_go_on(sample_url):
    async with open_store(sample_url, None, history_on) as (ladder, history):
        for game in (won_by_ada("aaaaaaaaaa", 1), won_by_ada("bbbbbbbbbb", 2)):
            await history.follow(game)
        ada = await ladder.profile(1, Account(id="ada"))
        (newer, older), _ = await history.page("ada", "", 9, unlisted=True)
        assert (ada.place, ada.rated_games, len((await ladder.page(1, "", 9))[0])) == (1, 2, 2)
    assert 25 < older.rating_after.mu == newer.rating_before.mu < ada.rating.mu
