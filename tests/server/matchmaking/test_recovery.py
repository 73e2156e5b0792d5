"""Work that one replica leaves half done, another finishes."""

import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from seti_server import embedded_server
from seti_server.errors import StoreUnavailableError
from seti_server.matchmaking.redis_store import RedisTicketStore
from seti_server.matchmaking.store import Swap
from tests.support.matchmaking import matched, names, next_of, players_on, queued, rated_game
from tests.support.server_clients import eventually, play_out, register


async def test_tickets_claimed_by_a_replica_that_dies_still_become_one_game(
    start_server, redis_url
):
    attempts = []

    async def die(plan, game_id):
        attempts.append(game_id)
        raise StoreUnavailableError("the replica is dying")

    async with embedded_server(redis=redis_url, queue_grace=600, redis_timeout=30) as dying:
        dying.replica.games.create = die
        ada, bob = [await register(dying.address, name) for name in ("ada", "bob")]
        await queued(ada)
        stream = bob.Queue()
        await eventually(lambda: attempts)
        stream.cancel()

    heir = await start_server(redis=redis_url, show_up_within=600)
    ada, bob = ada.at(heir.address), bob.at(heir.address)

    async def listed():
        return (await ada.ListGames()).games

    [game] = await eventually(listed)
    assert (game.id, names(game)) == (attempts[0], ["ada", "bob"])
    assert (await matched([ada, bob])).id == game.id


async def test_a_finished_game_that_is_delivered_again_is_counted_once(start_server, store_url):
    servers, (ada, bob) = await players_on(start_server, store_url, "ada bob")
    deliveries = []

    async def die_before_acknowledging(game):
        if game.status == GAME_STATUS_FINISHED:
            deliveries.append(game.id)
            if len(deliveries) < 3:
                raise StoreUnavailableError("the replica is dying")

    for server in servers:
        server.replica.on_game_change(die_before_acknowledging)
    await rated_game(ada, bob)
    await eventually(lambda: len(deliveries) >= 3)
    profile = (await ada.GetProfile()).profile
    [past] = (await ada.ListHistory()).games
    assert (profile.rated_games, past.rating_before.mu) == (1, 25)
    assert past.rating_after == profile.rating


async def test_an_unreadable_ticket_holds_nobody_up(start_server, redis_url):
    (server, _), players = await players_on(start_server, redis_url, "ada bob")
    now = server.replica.now()
    strange = [("newer", b"\2"), ("damaged", b"\1\xff")]
    swaps = [Swap(player, b"", ticket, now, now + 10**6) for player, ticket in strange]
    assert await RedisTicketStore(server.replica.redis).swap(swaps)
    assert names(await matched(players)) == ["ada", "bob"]


@pytest.mark.slow
async def test_the_bots_at_a_filled_table_survive_their_replica(start_replica, redis_url):
    doomed = await start_replica(redis=redis_url, fill_bot="random")
    heir = await start_replica(redis=redis_url, fill_bot="random")
    ada = await register(doomed.address, "ada")
    game = await next_of(ada.Queue(players=[4], fill_after_ms=0), "matched")
    stream = await ada.attach(game.id)
    update = await stream.update(lambda update: update.legal_actions)
    while update.legal_actions:
        await stream.answer(update.version, action_index=0)
        update = await stream.update()
    doomed.kill()
    assert update.status == GAME_STATUS_RUNNING
    assert (await play_out(ada.at(heir.address), game.id)).status == GAME_STATUS_FINISHED
