"""The Redis of a server of format 1 still opens, and its games go on."""

import asyncio
import base64
import gzip
import json

import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from seti.v1.rating_service_pb2 import ListLeaderboardResponse
from seti_records import verify_record
from tests.formats.write_redis import NAMES, SAMPLE, restore
from tests.support.server_clients import Caller, eventually, play_out, to_act

SAVED = json.loads(gzip.decompress(SAMPLE.read_bytes()))
GAMES = SAVED["games"]


@pytest.fixture
async def players(start_server, redis_url, redis_server):
    restore(redis_server.client, SAVED["commands"])
    server = await start_server(redis=redis_url)
    return [Caller(server.address, token) for token in SAVED["tokens"]]


async def test_the_players_keep_their_tokens_ratings_and_records(players):
    assert [(await player.GetPlayer()).player.name for player in players] == NAMES
    ladder = await players[0].ListLeaderboard()
    assert ladder == ListLeaderboardResponse.FromString(base64.b64decode(SAVED["leaderboard"]))
    assert all(name.encode() in ladder.SerializeToString() for name in NAMES)
    verify_record((await players[0].GetRecord(game_id=GAMES["rated"])).record)


async def test_its_players_are_listed_and_its_ratings_stay_unchanged_as_season_one(
    start_server, players, redis_url, redis_server
):
    def stored():
        return [redis_server.client.dump(key) for key in redis_server.client.keys("*:profiles")]

    token, before = "the operator's own token", stored()
    operator = Caller((await start_server(redis=redis_url, admin_token=token)).address, token)
    listed = (await operator.ListPlayers()).players
    assert {each.player.name: each.rated_games for each in listed} == dict.fromkeys(NAMES, 1)
    await operator.StartSeason(number=2)
    ladder = await players[0].ListLeaderboard(season=1)
    assert ladder == ListLeaderboardResponse.FromString(base64.b64decode(SAVED["leaderboard"]))
    assert stored() == before != []


async def test_the_game_in_the_middle_of_a_cards_effect_goes_on_to_its_end(players):
    _, update = await to_act(players, GAMES["running"])
    assert update.view.table.prompt.card
    assert min(update.clocks_ms) > 0

    last, _ = await asyncio.gather(*(play_out(player, GAMES["running"]) for player in players))

    assert last.status == GAME_STATUS_FINISHED
    verify_record((await players[0].GetRecord(game_id=GAMES["running"])).record)


async def test_the_waiting_game_is_listed_from_the_outbox_and_can_be_joined(players):
    async def listed():
        return [game.id for game in (await players[1].ListGames()).games]

    assert await eventually(listed) == [GAMES["waiting"]]
    joined = await players[1].JoinGame(game_id=GAMES["waiting"])
    assert joined.game.status == GAME_STATUS_RUNNING
