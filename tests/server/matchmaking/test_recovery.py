"""Work that one replica leaves half done, another finishes."""

import asyncio

import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from seti_server import embedded_server
from seti_server.errors import StoreUnavailableError
from seti_server.matchmaking.redis_store import RedisTicketStore
from seti_server.matchmaking.store import Swap
from tests.support.matchmaking import (
    finish,
    matched,
    names,
    next_of,
    pass_first_round,
    players_on,
    queued,
    rated_game,
)
from tests.support.redis_servers import RedisServer
from tests.support.server_clients import eventually, health_becomes, play_out, refusal, register


@pytest.mark.slow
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

    heir = await start_server(redis=redis_url, show_up_timeout=600)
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
        server.replica.outbox.follow(die_before_acknowledging)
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


async def test_a_match_waits_for_room_in_a_full_redis_and_that_is_no_fault(start_server):
    with RedisServer() as redis:
        server = await start_server(redis=redis.url, queue_grace=600, show_up_timeout=600)
        ada, bob = [await register(server.address, name) for name in ("ada", "bob")]
        (await queued(ada)).cancel()
        create, refused = server.replica.games.create, asyncio.Event()

        async def create_when_full(plan, game_id):
            server.replica.games.create = create
            redis.client.config_set("maxmemory", 1)
            try:
                await create(plan, game_id)
            finally:
                redis.client.config_set("maxmemory", 0)
                refused.set()

        server.replica.games.create = create_when_full
        stream = bob.Queue()
        await refused.wait()

        assert names(await next_of(ada.Queue(), "matched")) == ["ada", "bob"]
        assert server.replica.metrics.registry.get_sample_value("seti_faults_total") == 0
        stream.cancel()


@pytest.mark.slow
async def test_tickets_matches_and_ratings_outlast_a_restart_of_redis(start_server):
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        patient = {"queue_grace": 600, "show_up_timeout": 600, "heartbeat_interval": 0.2}
        servers, players = await players_on(start_server, redis.url, "ada bob cyd dan", **patient)
        ada, bob, cyd, dan = players
        await rated_game(ada, bob)
        game = await matched([ada, bob])
        stream = await queued(cyd, players=[2])

        redis.kill()
        with refusal("UNAVAILABLE"):
            await next_of(stream, "matched")
        for server in servers:
            await health_becomes(server.address, "NOT_SERVING")
        await asyncio.to_thread(redis.start)
        for server in servers:
            await health_becomes(server.address, "SERVING")

        assert names(await next_of(dan.Queue(), "matched")) == ["cyd", "dan"]
        assert (await matched([ada, bob])).id == game.id
        for player in (ada, bob):
            await player.JoinGame(game_id=game.id)
        await pass_first_round(game.id, [ada, bob])
        await finish(game.id, ada, bob)
        assert (await ada.GetProfile()).profile.rated_games == 2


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
