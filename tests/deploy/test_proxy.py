"""Real replicas and Redis behind the real HAProxy, in the shipped configuration."""

import asyncio
import signal

import grpc
import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED
from seti_bots import load_bot
from seti_client import Client, NotFoundError
from seti_records import verify_record
from tests.deploy.stack import HOSTS, get
from tests.support.certificates import write_certificate
from tests.support.server_clients import (
    PATIENCE,
    Caller,
    ada_and_bob,
    error_of,
    eventually,
    reason_of,
    refusal,
    register,
    start_game,
    succeeds,
    to_act,
)
from tests.support.server_traffic import Traffic

pytestmark = pytest.mark.tools


async def test_a_rolling_restart_loses_no_move(stack):
    await stack.start()
    traffic = await Traffic([stack.address]).start(games=6)
    # Compose keeps a replica's address; Kubernetes gives it a new one.
    for old, new in zip(HOSTS, (HOSTS[0], "127.0.0.23"), strict=True):
        await stack.replace_replica(old, new)
    await traffic.finish_and_check(stack.address)
    assert traffic.interruptions


async def test_killing_a_replica_and_redis_loses_no_move(stack):
    await stack.start()
    durability = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
    assert stack.redis.config_get(*durability) == durability
    traffic = await Traffic([stack.address]).start()
    stack.replicas[max(HOSTS, key=lambda host: stack.metric(host, "seti_streams"))].kill()
    stack.redis_process.kill()
    stack.redis_process.wait()
    await stack.until_healthy(0)
    await stack.start_redis()
    await stack.until_healthy(1)
    await traffic.finish_and_check(stack.address)
    assert traffic.interruptions


async def test_the_sdk_plays_on_over_tls_through_a_rolling_restart(stack, tmp_path):
    certificate, _ = write_certificate(tmp_path, "tls")
    await stack.start(certificate=certificate)
    finished = []
    restarted = asyncio.Event()

    async def play_on(client, table):
        players = [client.with_token(None) for _ in range(2)]
        for seat, player in enumerate(players):
            await player.register(f"{table}.{seat}")
        while not restarted.is_set():
            game = await players[0].create_game(players=2, clock=None)
            await players[1].join_game(game.id)
            await asyncio.gather(
                *(each.play_bot(game.id, load_bot("random")()) for each in players)
            )
            record = await players[0].get_record(game.id)
            verify_record(record)
            finished.append(await players[0].get_game(game.id))

    async with Client(stack.address, ca=certificate) as client, asyncio.TaskGroup() as tables:
        for table in range(3):
            tables.create_task(play_on(client, table))
        await eventually(lambda: any(stack.metric(host, "seti_moves_total") for host in HOSTS))
        for host in HOSTS:
            await stack.replace_replica(host, host)
        restarted.set()
    assert {game.status for game in finished} == {GAME_STATUS_FINISHED}
    assert not await succeeds(Caller(stack.address).GetCatalog())


async def test_the_sdk_knows_why_a_play_stream_was_refused(stack):
    await stack.start(HOSTS[:1])
    async with Client(stack.address) as ada:
        await ada.register("Ada")
        with pytest.raises(NotFoundError):
            await ada.play_bot("0123456789", load_bot("random")())


async def test_each_address_has_one_quota_whatever_it_claims(stack):
    await stack.start(registrations_per_minute=1)
    for number in range(4):
        entrance = await stack.entrance_from(f"127.0.0.{100 + number}")
        await register(entrance, f"Honest {number}")
    entrance = await stack.entrance_from("127.0.0.99")
    claims = [
        [],
        [("x-forwarded-for", "192.0.2.1")],
        [("x-forwarded-for", "192.0.2.2, 127.0.0.1")],
        [("x-forwarded-for", "192.0.2.3"), ("x-forwarded-for", "192.0.2.4")],
        [("forwarded", "for=192.0.2.5"), ("x-real-ip", "192.0.2.5")],
        *([("authorization", f"Bearer made-up-{number}")] for number in range(12)),
    ]
    await register(entrance, "Eve")
    for number, claim in enumerate(claims):
        with refusal("RATE_LIMITED", "registrations"):
            await Caller(entrance, metadata=claim).RegisterPlayer(name=f"Eve {number}")


async def test_a_players_streams_are_counted_together_from_any_address(stack):
    await stack.start(max_streams_per_player=1)
    ada, bob = await ada_and_bob(stack.address)
    game_id = await start_game([ada, bob])
    streams = [await player.attach(game_id) for player in (ada, bob)]
    for stream in streams:
        await stream.update()
    for number in range(12):
        elsewhere = ada.at(await stack.entrance_from(f"127.0.0.{100 + number}"))
        with refusal("LIMIT_REACHED"):
            await elsewhere.WatchGame(game_id=game_id).read()


async def test_one_connection_holds_hundreds_of_streams_and_frees_them(stack):
    # With no heartbeat to write, only a cancellation that is passed on can end a stream.
    await stack.start(HOSTS[:1], heartbeat_interval=3600)
    ada, bob = await ada_and_bob(stack.address)
    game_id = await start_game([ada, bob])
    calls = [bob.WatchGame(game_id=game_id) for _ in range(300)]
    await asyncio.wait_for(asyncio.gather(*(call.read() for call in calls)), PATIENCE)
    await (playing := await ada.attach(game_id)).update()
    assert stack.metric(HOSTS[0], "seti_streams") == 301
    for call in (*calls, playing.call):
        call.cancel()
    await eventually(lambda: stack.metric(HOSTS[0], "seti_streams") == 0, patience=60)


async def test_a_draining_replicas_advice_arrives_and_then_the_proxy_says_unavailable(stack):
    await stack.start(HOSTS[:1])
    ada, bob = await ada_and_bob(stack.address)
    await (stream := await ada.attach(await start_game([ada, bob]))).update()
    await stack.stop_replica(HOSTS[0])
    with pytest.raises(grpc.aio.AioRpcError) as failure:
        await stream.update(lambda _: False)
    # By the typed error alone: HAProxy 2.6 turns a two-way stream's status into CANCELLED.
    assert reason_of(error_of(failure.value)) == "RECONNECT"
    await stack.until_healthy(0)
    assert get(stack.status_address, "/ready")[0] == 503
    with pytest.raises(grpc.aio.AioRpcError) as failure:
        await ada.GetCatalog()
    assert failure.value.code() == grpc.StatusCode.UNAVAILABLE
    assert "no answer from a replica" in failure.value.details()


async def seated(stack):
    """A player who is to act, her stream, and her game's id."""
    players = await ada_and_bob(stack.address)
    game_id = await start_game(players)
    actor, _ = await to_act(players, game_id)
    await (stream := await actor.attach(game_id)).update()
    return actor, stream, game_id


async def test_the_streams_of_a_frozen_replica_are_cut_so_that_they_resume_on_another(stack):
    await stack.start()
    actor, stream, game_id = await seated(stack)
    (frozen,) = [host for host in HOSTS if stack.metric(host, "seti_streams")]

    stack.replicas[frozen].process.send_signal(signal.SIGSTOP)

    with pytest.raises(grpc.aio.AioRpcError) as failure:
        # Sooner than the proxy's timeout for a silent stream.
        await asyncio.wait_for(stream.update(), 60)
    assert failure.value.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)
    await (stream := await actor.attach(game_id, after_version=1)).update()
    assert (await stream.answer(1, action_index=0)).HasField("accepted")


async def test_an_outage_of_redis_stops_new_calls_and_cuts_no_stream(stack):
    await stack.start(HOSTS[:1])
    _, stream, _ = await seated(stack)

    stack.redis_process.kill()
    stack.redis_process.wait()
    await stack.until_healthy(0)
    await eventually(lambda: get(stack.status_address, "/ready")[0] == 503)
    await stack.until_unchanged_for(3)
    await stack.start_redis()
    await stack.until_healthy(1)

    assert (await stream.answer(1, action_index=0)).HasField("accepted")


async def test_a_call_in_flight_finishes_on_a_replica_that_drains(stack):
    await stack.start(HOSTS[:1], drain_timeout=100, redis_timeout=100)
    actor, stream, game_id = await seated(stack)
    stream.call.cancel()
    await eventually(lambda: not stack.metric(HOSTS[0], "seti_streams"))
    stack.redis_process.send_signal(signal.SIGSTOP)
    slow = actor.GetGame(game_id=game_id)
    await actor.GetCatalog()

    stack.replicas[HOSTS[0]].terminate()
    await stack.until_healthy(0)
    await stack.until_unchanged_for(3)
    stack.redis_process.send_signal(signal.SIGCONT)

    assert (await slow).game.id == game_id
    assert await stack.replicas[HOSTS[0]].exit_status() == 0


async def test_replicas_stay_in_use_while_the_name_server_is_silent(stack):
    await stack.start(HOSTS[:1])
    _, stream, _ = await seated(stack)

    stack.names.silent = True
    # HAProxy's own default gives up after 30 s.
    await stack.until_unchanged_for(36)

    await register(stack.address, "Eve")
    assert (await stream.answer(1, action_index=0)).HasField("accepted")
    stack.names.silent = False
    await stack.start_replica(HOSTS[1])
    await stack.until_healthy(2)
