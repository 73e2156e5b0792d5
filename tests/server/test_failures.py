"""Real processes fail while bots play. No acknowledged move may be lost or doubled."""

import asyncio
import signal

import grpc
import psutil
import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED
from seti_records import verify_record
from tests.support.redis_relay import RedisRelay
from tests.support.redis_servers import RedisCluster, RedisSentinel, RedisServer
from tests.support.server_clients import (
    OVER,
    Caller,
    ada_and_bob,
    channel_to,
    error_of,
    eventually,
    health_becomes,
    health_of,
    play_out,
    reason_of,
    refusal,
    register,
    start_game,
    to_act,
)
from tests.support.server_traffic import Traffic

pytestmark = pytest.mark.slow
CLOCK = {"time_control": {"bank_ms": 600_000}}


@pytest.fixture
def two_replicas(start_replica):
    async def start(url, **settings):
        return await asyncio.gather(*(start_replica(redis=url, **settings) for _ in range(2)))

    return start


def traffic_on(replicas):
    return Traffic([replica.address for replica in replicas])


async def test_a_replica_is_killed(two_replicas, redis_url):
    victim, survivor = await two_replicas(redis_url)
    traffic = await traffic_on([victim, survivor]).start(**CLOCK)

    victim.kill()

    await traffic.finish_and_check(survivor.address)
    assert traffic.interruptions


async def test_a_replica_drains_on_sigterm(two_replicas, redis_url):
    leaving, staying = await two_replicas(redis_url)
    traffic = await traffic_on([leaving, staying]).start(**CLOCK)
    ada = await register(leaving.address, "Ada")
    idle = await ada.attach((await ada.CreateGame(settings={"players": 2})).game.id)
    await idle.update()

    leaving.terminate()

    with refusal("RECONNECT"):
        await idle.update()
    assert await leaving.exit_status() == 0
    assert leaving.logged("stopped")
    await traffic.finish_and_check(staying.address)


async def test_redis_is_killed_and_restarts_from_its_append_only_file(two_replicas):
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        replicas = await two_replicas(redis.url)
        traffic = await traffic_on(replicas).start(**CLOCK)

        redis.kill()
        await health_becomes(replicas[0].address, "NOT_SERVING")
        await asyncio.to_thread(redis.start)

        await traffic.finish_and_check(replicas[0].address)
        await health_becomes(replicas[0].address, "SERVING")


async def test_sentinel_fails_over_after_the_primary_is_killed(two_replicas):
    with RedisSentinel() as group:
        replicas = await two_replicas(group.url)
        traffic = await traffic_on(replicas).start(**CLOCK)

        group.primary.kill()

        await traffic.finish_and_check(replicas[0].address)
        assert traffic.interruptions


async def test_a_move_that_no_redis_replica_has_is_neither_acknowledged_nor_shown(two_replicas):
    with RedisSentinel() as group:
        here, there = await two_replicas(group.url, redis_timeout=4)
        players = await ada_and_bob(here.address)
        game_id = await start_game(players)
        actor, _ = await to_act(players, game_id)
        streams = [await player.at(there.address).attach(game_id) for player in players]
        for stream in streams:
            await stream.update()
        # Replication is cut off first, so what the primary takes from now on dies with it.
        group.primary.client.execute_command("ACL", "SETUSER", "default", "-psync", "-sync")
        group.primary.client.client_kill_filter(_type="replica")

        with refusal("UNAVAILABLE"):
            await actor.SubmitAction(game_id=game_id, answer={"version": 1, "action_index": 0})
        with refusal("UNAVAILABLE"):
            await actor.at(there.address).GetUpdate(game_id=game_id)
        group.primary.kill()

        async def answered_otherwise():
            answer = {"version": 1, "action_index": 1}
            try:
                return await actor.SubmitAction(game_id=game_id, answer=answer)
            except grpc.aio.AioRpcError as failure:
                if failure.code() != grpc.StatusCode.UNAVAILABLE:
                    raise

        assert (await eventually(answered_otherwise)).accepted.version == 2
        for player, stream in zip(players, streams, strict=True):
            shown = await stream.update()
            assert shown.view == (await player.GetUpdate(game_id=game_id)).update.view


async def test_a_cluster_of_three_primaries_loses_one_for_a_while(start_replica):
    with RedisCluster() as cluster:
        # A plain URL of one node is enough to find the others.
        urls = cluster.url, cluster.nodes[0].url
        replicas = await asyncio.gather(*(start_replica(redis=url) for url in urls))
        traffic = await traffic_on(replicas).start(games=6, players=2, **CLOCK)
        victim = max(cluster.nodes, key=lambda node: len(node.client.keys("*:game:*")))

        victim.kill()
        await eventually(lambda: replicas[0].logged("store unavailable"))
        assert await health_of(replicas[0].address) == "SERVING"
        await asyncio.to_thread(victim.start)

        await traffic.finish_and_check(replicas[0].address)


async def test_a_cluster_promotes_the_replica_of_a_primary_that_is_killed(two_replicas):
    with RedisCluster() as cluster:
        heirs = {node: cluster.add_replica(node) for node in cluster.nodes}
        replicas = await two_replicas(cluster.url)
        traffic = await traffic_on(replicas).start(games=6, players=2, **CLOCK)
        victim = max(cluster.nodes, key=lambda node: len(node.client.keys("*:game:*")))

        victim.kill()

        await traffic.finish_and_check(replicas[0].address)
        assert heirs[victim].client.info("replication")["role"] == "master"
        assert traffic.interruptions


async def test_two_replicas_race_for_every_decision(two_replicas, redis_url):
    replicas = await two_replicas(redis_url)
    players = await ada_and_bob(replicas[0].address)
    game_id = await start_game(players)
    acknowledged = []

    while (await players[0].GetGame(game_id=game_id)).game.status not in OVER:
        actor, update = await to_act(players, game_id)
        rivals = update.legal_actions[0], update.legal_actions[-1]
        calls = [
            actor.at(replica.address).SubmitAction(
                game_id=game_id, answer={"version": update.version, "action": action}
            )
            for replica, action in zip(replicas, rivals, strict=True)
        ]
        outcomes = await asyncio.gather(*calls, return_exceptions=True)
        won = [a for a, o in zip(rivals, outcomes, strict=True) if not isinstance(o, Exception)]
        assert len(won) == (2 if rivals[0] == rivals[1] else 1)
        for lost in (outcome for outcome in outcomes if isinstance(outcome, Exception)):
            assert reason_of(error_of(lost)) in ("STALE_VERSION", "GAME_OVER")
        acknowledged.append(won[0])

    record = (await players[0].GetRecord(game_id=game_id)).record
    verify_record(record)
    assert [decision.action for decision in record.decisions] == acknowledged


async def test_replies_are_lost_after_the_commit(two_replicas, redis_url, redis_server):
    async with RedisRelay(redis_server.port) as relay:
        replicas = await two_replicas(relay.url)
        traffic = await traffic_on(replicas).start(**CLOCK)
        finishing = asyncio.create_task(traffic.finish_and_check(replicas[0].address))

        for count in range(1, 4):
            # Only a commit names the channel of wake-ups, as its last argument.
            relay.lose_reply_to(b"\r\nseti:wake:\r\n")
            await eventually(lambda count=count: relay.lost_replies == count)

        await finishing
        assert traffic.interruptions >= 3


async def test_a_reader_that_stalls_is_cut_off_and_delays_nobody(start_replica, redis_url):
    replica = await start_replica(redis=redis_url, max_backlog_bytes=16_000)
    players = [await register(replica.address, f"player {seat}") for seat in range(4)]
    game_id = await start_game(players)
    small_window = ("grpc.http2.lookahead_bytes", 1024), ("grpc.http2.bdp_probe", 0)
    stalled = Caller(replica.address, channel=channel_to(replica.address, *small_window))
    watching = stalled.WatchGame(game_id=game_id)
    updates = [(await watching.read()).update]

    await asyncio.gather(*(play_out(player, game_id) for player in players))

    with refusal("SLOW_READER"):
        while (response := await watching.read()) is not grpc.aio.EOF:
            updates += [response.update] if response.HasField("update") else []
    resumed = stalled.WatchGame(game_id=game_id, after_version=updates[-1].version)
    updates.append((await resumed.read()).update)
    whole = (await stalled.WatchGame(game_id=game_id).read()).update
    assert [event for update in updates for event in update.events] == list(whole.events)
    verify_record((await stalled.GetRecord(game_id=game_id)).record)


async def test_another_replica_takes_over_the_bots_of_one_that_is_killed(two_replicas, redis_url):
    victim, survivor = await two_replicas(redis_url)
    ada = await register(victim.address, "Ada")
    bots = [{"built_in_bot": "random"}] * 2
    game = (await ada.CreateGame(seats=bots, organise_only=True)).game
    (child,) = await eventually(psutil.Process(victim.process.pid).children)

    victim.kill()

    async for response in ada.at(survivor.address).WatchGame(game_id=game.id):
        last = response.update
    assert last.status == GAME_STATUS_FINISHED
    await eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


async def test_a_worker_that_is_killed_is_replaced(start_replica, redis_url):
    parent = await start_replica(redis=redis_url, workers=2)
    workers = psutil.Process(parent.process.pid).children()
    traffic = await Traffic([parent.address]).start(**CLOCK)
    busy = max(workers, key=lambda worker: len(worker.net_connections()))

    busy.send_signal(signal.SIGKILL)

    await traffic.finish_and_check(parent.address)
    await eventually(lambda: parent.logged("a worker died, and is restarted"))
    await eventually(lambda: len(psutil.Process(parent.process.pid).children()) == 2)
    workers = psutil.Process(parent.process.pid).children()
    parent.terminate()
    assert await parent.exit_status() == 0
    assert not any(worker.is_running() for worker in workers)
