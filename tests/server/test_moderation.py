"""The operator lists, ends and purges a player's games."""

import pytest

from seti.v1 import game_pb2 as table
from tests.support.matchmaking import pages
from tests.support.server_clients import Caller, eventually, refusal, start_game, succeeds

ADMIN = "the operator's own token"


@pytest.fixture
async def address(start_server, store_url):
    return (await start_server(redis=store_url, admin_token=ADMIN)).address


@pytest.fixture
async def operator(address):
    return Caller(address, ADMIN)


async def created(player):
    return (await player.CreateGame(settings={"players": 3})).game.id


async def called_off(player):
    return (await player.AbortGame(game_id=await created(player))).game.id


async def test_a_players_games_are_listed_unfinished_first(operator, ada, bob):
    unfinished = [await created(ada), await created(ada), await start_game([bob, ada])]
    ended = [await called_off(ada) for _ in range(4)]
    await created(bob)

    async def listed():
        found = await pages(operator.ListPlayerGames, "games", name="ada", page_size=2)
        return [game.id for page in found for game in page] == sorted(unfinished) + ended[::-1]

    await eventually(listed)
    with refusal("PLAYER_NOT_FOUND"):
        await operator.ListPlayerGames(name="nobody")


async def test_ending_aborts_a_players_own_games_and_lets_other_peoples_go_on(operator, bob, eve):
    own, running, waiting = (
        await start_game([eve, bob]),
        await start_game([bob, eve]),
        await created(bob),
    )
    await eve.JoinGame(game_id=waiting)

    assert (await operator.EndPlayerGames(name="eve")).ended == 3

    own, running, waiting = [(await bob.GetGame(game_id=g)).game for g in (own, running, waiting)]
    assert own.abort_reason == table.ABORT_REASON_OPERATOR
    assert running.status == table.GAME_STATUS_RUNNING
    assert running.seats[1].status == table.SEAT_STATUS_FORFEITED
    assert [seat.name for seat in waiting.seats] == ["Bob", "", ""]
    assert (await operator.EndPlayerGames(name="eve")).ended == 0


async def test_purging_deletes_the_games_that_no_other_player_has(operator, bob, eve):
    alone = [await created(eve), await called_off(eve), await called_off(eve)]
    shared, unrelated = await start_game([eve, bob]), await called_off(bob)

    done = await operator.PurgePlayerGames(name="eve")

    assert (done.ended, done.deleted, done.kept_for_others) == (2, 3, 1)
    for game_id in alone:
        with refusal("GAME_NOT_FOUND"):
            await bob.GetGame(game_id=game_id)
    assert await succeeds(bob.GetGame(game_id=shared))
    assert await succeeds(bob.GetGame(game_id=unrelated))
