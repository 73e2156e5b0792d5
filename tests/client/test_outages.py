import asyncio
import random
import signal

import pytest

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import GameStatus
from seti_client import LimitError, UnavailableError
from tests.client.relay import Relay
from tests.client.tables import HastyBot, hasty, next_decision, play_on, table_for
from tests.support.redis_servers import free_port
from tests.support.server_clients import eventually


@pytest.fixture
async def far(relay, connect):
    """A player at the other end of the relay."""
    return await connect(relay.address, "far")


async def reaches(client, game_id, version):
    async def is_there():
        return (await client.get_game(game_id)).version >= version

    await eventually(is_there)


async def test_an_answer_whose_reply_is_lost_is_applied_once(relay, far, bob):
    game_id = await table_for(far, bob)
    async with far.play(game_id) as seat:
        update = await next_decision(seat)
        relay.lose_replies()
        acting = asyncio.create_task(seat.act(0))
        await reaches(bob, game_id, update.version + 1)
        relay.cut()
        assert await acting == update.version + 1
        assert (await anext(seat)).version == update.version + 1
    assert (await bob.get_game(game_id)).version == update.version + 1


async def test_an_answer_that_is_lost_is_sent_again(relay, far, bob):
    game_id = await table_for(far, bob)
    async with far.play(game_id) as seat:
        update = await next_decision(seat)
        relay.lose_requests()
        acting = asyncio.create_task(seat.act(0))
        await eventually(lambda: relay.lost_bytes)
        relay.cut()
        assert await acting == update.version + 1


async def test_the_last_answer_of_a_game_is_acknowledged_though_its_reply_is_lost(relay, far, bob):
    game_id = await table_for(far, bob)
    await bob.resign(game_id)
    async with far.play(game_id) as seat:
        async for update in seat:
            if update.legal_actions:
                relay.lose_replies()
                acting = asyncio.create_task(seat.act(hasty(update.legal_actions)))
                await reaches(bob, game_id, update.version + 1)
                relay.cut()
                acknowledged = await acting
    assert acknowledged == seat.game.version
    assert seat.game.status == GameStatus.GAME_STATUS_FINISHED


async def test_a_bot_never_notices_that_its_connection_keeps_breaking(relay, far, bob):
    loop, rng = asyncio.get_running_loop(), random.Random(1)

    class Counting:
        def __init__(self):
            self.actions, self.events = [], []

        def on_events(self, events):
            self.events += events

        def choose(self, view, actions):
            if len(self.actions) % 3 == 0:
                loop.call_soon_threadsafe(loop.call_later, rng.uniform(0, 0.003), relay.cut)
            self.actions.append(hasty(actions))
            return self.actions[-1]

    bot, game_id = Counting(), await table_for(far, bob)
    await asyncio.gather(far.play_bot(game_id, bot), bob.play_bot(game_id, HastyBot()))

    record = await bob.get_record(game_id)
    assert relay.connections > 1
    assert bot.actions == [decision.action for decision in record.decisions if decision.seat == 0]
    assert bot.events == list((await anext(far.play(game_id))).events)


@pytest.mark.slow
async def test_a_silent_stream_is_replaced(start_server, connect):
    server = await start_server(heartbeat_interval=0.05)
    async with Relay(server.address) as relay:
        far = await connect([relay.address, server.address], "far")
        bob = await connect(server.address, "bob")
        game = await far.create_game(2)
        async with far.play(game.id) as seat:
            await anext(seat)
            # Only a heartbeat tells the client how often they come.
            relayed = relay.relayed
            await eventually(lambda: relay.relayed > relayed + 10)
            relay.lose_replies()
            await bob.join_game(game.id)
            assert (await anext(seat)).status == GameStatus.GAME_STATUS_RUNNING


async def test_a_call_happens_once_though_its_reply_is_lost(relay, connect, bob):
    far = await connect(relay.address)
    await far.get_catalog()

    async def with_lost_reply(call, has_happened):
        relay.lose_replies()
        calling = asyncio.create_task(call)
        await eventually(has_happened)
        relay.cut()
        return await calling

    async def is_refused(call):
        return isinstance((await asyncio.gather(call, return_exceptions=True))[0], Exception)

    async def is_registered():
        return not await is_refused(bob.get_player("far"))

    assert (await with_lost_reply(far.register("far"), is_registered)).name == "far"
    game = await with_lost_reply(far.create_game(seats=["far", "bob"]), bob.my_games)
    assert [entry.game.id for entry in await bob.my_games()] == [game.id]

    old = bob.with_token(far.token)

    async def is_retired():
        return await is_refused(old.get_player())

    assert await with_lost_reply(far.rotate_token(), is_retired) != old.token
    assert (await far.get_player()).name == "far"


@pytest.mark.slow
async def test_a_client_moves_to_the_next_replica_when_one_is_killed(
    redis_url, start_replica, start_server, connect
):
    doomed, survivor = await start_replica(redis=redis_url), await start_server(redis=redis_url)
    ada = await connect(f"{doomed.address},{survivor.address}", "ada")
    bob = await connect(survivor.address, "bob")
    game_id = await table_for(ada, bob)
    async with ada.play(game_id) as seat:
        await next_decision(seat)
        doomed.kill()
        await seat.act(0)
        await asyncio.gather(play_on(seat), bob.play_bot(game_id, HastyBot()))
    assert seat.game.status == GameStatus.GAME_STATUS_FINISHED


@pytest.mark.parametrize("seen_the_lost_move", [False, True])
async def test_a_seat_follows_a_store_that_has_lost_its_move(
    redis_server, redis_url, start_server, connect, seen_the_lost_move
):
    store = redis_server.client
    async with Relay((await start_server(redis=redis_url)).address) as relay:
        ada, bob = await connect(relay.address, "ada"), await connect(relay.address, "bob")
        game_id = await table_for(ada, bob)
        async with ada.play(game_id, every_update=seen_the_lost_move) as seat:
            first = await next_decision(seat)
            backup = {key: store.dump(key) for key in store.keys(f"*{game_id}*")}
            await seat.act(0)
            if seen_the_lost_move:
                await anext(seat)
            for key, value in backup.items():
                store.restore(key, 0, value, replace=True)
            relay.target = (await start_server(redis=redis_url)).address
            relay.cut()
            assert (await next_decision(seat)).version == first.version
            assert await seat.act(1) == first.version + 1


async def test_a_dead_first_address_is_passed_over(server, connect):
    client = await connect(f"127.0.0.1:{free_port()}, {server.address}")
    assert (await client.register("ada")).name == "ada"


async def test_a_server_that_never_answered_is_reported_without_the_long_wait(connect):
    address = f"127.0.0.1:{free_port()}"
    client = await connect(address, patience=10_000)
    with pytest.raises(UnavailableError, match=f"{address}: the connection was refused"):
        await client.get_catalog()


async def test_an_outage_longer_than_the_patience_ends_calls_and_streams(server, connect, bob):
    async with Relay(server.address) as relay:
        far = await connect(relay.address, "far", patience=0.2)
        seat = far.play(await table_for(far, bob))
        await next_decision(seat)
    with pytest.raises(UnavailableError):
        await seat.act(0)
    with pytest.raises(UnavailableError):
        await anext(seat)
    with pytest.raises(UnavailableError):
        await far.get_player()


async def test_a_short_rate_limit_is_sat_out_and_a_long_one_is_raised(start_server, connect):
    server = await start_server(calls_per_second=20, registrations_per_minute=1)
    ada = await connect(server.address, "ada")
    assert {(await ada.get_player()).name for _ in range(25)} == {"ada"}
    with pytest.raises(LimitError) as refusal:
        await connect(server.address, "bob")
    assert refusal.value.reason == ErrorReason.ERROR_REASON_RATE_LIMITED
    assert refusal.value.retry_after > 10


@pytest.mark.slow
async def test_a_seat_that_waits_on_a_frozen_replica_moves_on_before_its_clock_runs_out(
    redis_url, start_replica, start_server, connect
):
    frozen, survivor = await start_replica(redis=redis_url), await start_server(redis=redis_url)
    ada = await connect(f"{frozen.address},{survivor.address}", "ada")
    bob = await connect(survivor.address, "bob")
    game = await ada.create_game(2, clock=30)
    async with ada.play(game.id) as seat:
        await anext(seat)
        frozen.process.send_signal(signal.SIGSTOP)
        await bob.join_game(game.id)

        update = await next_decision(seat)

        assert await seat.act(0) == update.version + 1
