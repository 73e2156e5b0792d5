"""Faults that leave a process running: its log, its loops, its subscription, a hung worker."""

import asyncio
import fcntl
import json
import os
import resource
import signal
from contextlib import suppress

import psutil
import pytest
import structlog

from seti.v1.game_pb2 import GAME_STATUS_FINISHED
from seti_server import background
from seti_server.matchmaking.matcher import Matcher
from tests.support.matchmaking import rated_game
from tests.support.redis_relay import RedisRelay
from tests.support.redis_servers import RedisCluster, free_port
from tests.support.server_clients import (
    eventually,
    health_becomes,
    health_of,
    register,
    start_game,
    succeeds,
)
from tests.support.server_processes import ReplicaProcess, read_metrics
from tests.support.server_traffic import Traffic

on_linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux's limits")


async def matches_and_keeps_time(address, suffix=""):
    ada, bob = [await register(address, name + suffix) for name in ("Ada", "Bob")]
    await rated_game(ada, bob)
    game_id = await start_game([ada, bob], time_control={"bank_ms": 100})

    async def timed_out():
        return (await ada.GetGame(game_id=game_id)).game.status == GAME_STATUS_FINISHED

    await eventually(timed_out)


@on_linux
@pytest.mark.slow
async def test_games_go_on_while_the_disk_of_the_log_is_full(start_replica):
    metrics = f"127.0.0.1:{free_port()}"
    replica = await start_replica(metrics_listen=metrics, show_up_timeout=600)
    pid, usual = replica.process.pid, resource.getrlimit(resource.RLIMIT_FSIZE)

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (len(replica.output) + 10, usual[1]))
    await matches_and_keeps_time(replica.address)
    await eventually(lambda: read_metrics(metrics)["seti_log_lines_lost_total",])
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)

    await register(replica.address, "Eve")
    (line,) = await eventually(lambda: [s for s in replica.output.split("\n")[:-1] if "Eve" in s])
    assert json.loads(line)["event"] == "player registered"


@on_linux
@pytest.mark.slow
@pytest.mark.usefixtures("start_replica")
async def test_games_go_on_and_the_replica_can_stop_while_nobody_reads_its_log():
    address, (unread, log) = f"127.0.0.1:{free_port()}", os.pipe()
    os.write(log, bytes(fcntl.fcntl(log, fcntl.F_GETPIPE_SZ)))
    patient = {"show_up_timeout": 600, "max_move_delay": 0}
    with ReplicaProcess(stderr=log, listen=address, **patient) as replica:
        await eventually(lambda: succeeds(health_of(address)))
        await matches_and_keeps_time(address)
        replica.terminate()
        assert await replica.exit_status() == 0
    os.close(unread)
    os.close(log)


async def test_an_embedded_server_survives_its_hosts_broken_logger(start_server):
    def broken(*_):
        raise OSError("no space left")

    address = (await start_server(show_up_timeout=600)).address
    before = structlog.get_config()
    structlog.configure(processors=[broken], wrapper_class=structlog.BoundLogger)
    try:
        await matches_and_keeps_time(address)
    finally:
        structlog.configure(**before)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["ends", "hangs"])
async def test_liveness_follows_a_loop_that_stops_and_the_loop_is_restarted(
    start_server, monkeypatch, how
):
    real_step, sick = Matcher.step, True

    async def step(matcher):
        if not sick:
            return await real_step(matcher)
        if how == "ends":
            raise asyncio.CancelledError
        return await asyncio.Event().wait()

    monkeypatch.setattr(Matcher, "step", step)
    monkeypatch.setattr(background, "STUCK_AFTER_CHECKS", 1)
    server = await start_server(show_up_timeout=600)

    await health_becomes(server.address, "NOT_SERVING", "liveness")
    assert await health_of(server.address) == "NOT_SERVING"
    assert server.replica.metrics.registry.get_sample_value("seti_faults_total")

    sick = False
    await health_becomes(server.address, "SERVING", "liveness")
    monkeypatch.undo()
    await health_becomes(server.address, "SERVING")
    await matches_and_keeps_time(server.address)


@pytest.mark.slow
async def test_a_health_check_does_not_wait_behind_other_calls(start_replica):
    # Otherwise the proxy would cut the streams of a replica on which many seats resume.
    replica = await start_replica(calls_per_second=0)
    ada = await register(replica.address, "Ada")
    replica.process.send_signal(signal.SIGSTOP)
    calls = [ada.GetPlayer() for _ in range(1000)]
    checking = asyncio.create_task(health_of(replica.address))
    await asyncio.sleep(0)

    replica.process.send_signal(signal.SIGCONT)

    assert await checking == "SERVING"
    assert not all(call.done() for call in calls)
    await asyncio.gather(*calls)


@pytest.mark.slow
async def test_a_worker_that_is_stopped_is_replaced(start_replica, redis_url):
    parent = await start_replica(redis=redis_url, workers=2)
    workers = psutil.Process(parent.process.pid).children()
    traffic = await Traffic([parent.address]).start(games=2, time_control={"bank_ms": 600_000})
    busy = max(workers, key=lambda worker: len(worker.net_connections()))

    busy.send_signal(signal.SIGSTOP)

    try:
        await eventually(lambda: parent.logged("a worker died, and is restarted"))
    finally:
        with suppress(psutil.NoSuchProcess):
            busy.kill()
    await traffic.finish_and_check(parent.address)
    assert parent.logged("a worker doesn't respond, and is killed")
    await eventually(lambda: len(psutil.Process(parent.process.pid).children()) == 2)


@pytest.mark.slow
async def test_the_subscription_leaves_a_node_that_is_removed_from_the_cluster(start_replica):
    with RedisCluster() as cluster:

        def subscribed():
            return [node for node in cluster.nodes if node.client.pubsub_channels("seti:wake")]

        replica = await start_replica(redis=cluster.url)
        (removed,) = await eventually(subscribed)

        await asyncio.to_thread(cluster.remove, removed)

        await eventually(subscribed)
        await eventually(lambda: replica.logged("wake-ups arrive again"))
        assert replica.logged("wake-ups from other replicas are interrupted")


@pytest.mark.slow
async def test_a_subscription_that_hears_nothing_is_reported_and_made_anew(
    start_server, redis_url, redis_server
):
    deaf = False

    def without_messages(reply):
        return b"" if deaf and b"\r\nmessage\r\n" in reply else reply

    async with RedisRelay(redis_server.port, without_messages) as relay:
        metrics = (await start_server(redis=relay.url, redis_timeout=3)).replica.metrics.registry
        await eventually(lambda: metrics.get_sample_value("seti_wakeups_up") == 1)
        deaf = True
        await eventually(lambda: metrics.get_sample_value("seti_wakeups_up") == 0)
        deaf = False
        await eventually(lambda: metrics.get_sample_value("seti_wakeups_up") == 1)
        assert b"".join(relay.requests).count(b"SUBSCRIBE") > 1
