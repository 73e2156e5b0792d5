"""The operator moves a healthy primary's role to one of its replicas, while bots play."""

import asyncio
import signal
from contextlib import suppress

import pytest
import redis

from seti_server.store.redis_client import Script
from seti_server.store.redis_errors import NotReplicatedError
from tests.support.redis_servers import RedisCluster, RedisSentinel
from tests.support.server_clients import eventually
from tests.support.server_traffic import Traffic
from tests.support.stores import linked

pytestmark = pytest.mark.slow
CLOCK = {"time_control": {"bank_ms": 600_000}}
# So that a loaded machine doesn't set off a failover of Redis' own.
NEVER_MS = 600_000
LEAVING = "writes no longer wait for a Redis replica"
WRITE = Script("return redis.call('INCR', KEYS[1])")


@pytest.mark.parametrize("settings", [{}, {"redis_wait_replicas": 1}], ids=["default", "one"])
async def test_sentinel_failover_loses_no_move(start_replica, settings):
    with RedisSentinel(sentinels=3, down_after_ms=NEVER_MS) as group:
        replica = await start_replica(redis=group.url, **settings)
        traffic = await Traffic([replica.address]).start(games=2, **CLOCK)

        def accepted():
            with suppress(redis.ResponseError):
                return group.sentinels[-1].client.execute_command("SENTINEL", "FAILOVER", "main")

        await eventually(accepted)
        await eventually(lambda: any(node.is_primary for node in group.replicas))
        traffic.play_on()

        # The records must come from the new primary.
        await eventually(lambda: not group.primary.client.info()["connected_slaves"])
        await traffic.finish_and_check(replica.address)


@pytest.mark.parametrize("how", [(), ("FORCE",), ("TAKEOVER",)], ids=str)
async def test_cluster_failover_loses_no_move(start_replica, how):
    with RedisCluster() as cluster:
        primary = cluster.nodes[0]
        heir, _ = [cluster.add_replica(primary, node_timeout_ms=NEVER_MS) for _ in range(2)]
        replica = await start_replica(redis=cluster.url)
        traffic = await Traffic([replica.address]).start(games=8, players=2, **CLOCK)
        traffic.play_on()
        await traffic.until_moves(traffic.moves + 20)

        heir.client.execute_command("CLUSTER", "FAILOVER", *how)

        await eventually(lambda: heir.is_primary and not primary.is_primary)
        await traffic.finish_and_check(replica.address)


async def test_nothing_is_acknowledged_between_a_promotion_and_sentinels_news_of_it():
    with RedisSentinel(down_after_ms=NEVER_MS) as group:
        async with linked(group.url, redis_timeout=4) as before:
            group.replicas[0].client.replicaof("NO", "ONE")
            await eventually(lambda: group.primary.client.info()["connected_slaves"] == 1)
            # This one has never seen the primary have two replicas.
            async with linked(group.url, redis_timeout=4) as after:
                writes = [client.run(WRITE, ["key"]) for client in (before, after)]
                outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [NotReplicatedError] * 2


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
async def test_play_goes_on_unbroken_without_one_of_two_redis_replicas(start_replica, how):
    with RedisSentinel(down_after_ms=NEVER_MS) as group:
        replica = await start_replica(redis=group.url, redis_timeout=60)
        traffic = await Traffic([replica.address]).start(games=2, **CLOCK)

        group.replicas[0].process.send_signal(how)

        await traffic.finish_and_check(replica.address)
        assert not traffic.interruptions
        entries = await eventually(lambda: replica.logged(LEAVING))
        assert f"127.0.0.1:{group.replicas[0].port}" in [entry["replica"] for entry in entries]


async def test_play_goes_on_unbroken_when_a_replica_is_removed_from_the_cluster(start_replica):
    with RedisCluster() as cluster:
        removed = cluster.add_replica(cluster.nodes[0], node_timeout_ms=NEVER_MS)
        replica = await start_replica(redis=cluster.url)
        traffic = await Traffic([replica.address]).start(games=2, **CLOCK)

        # What `del-node` does. It leaves the node looking much like one that was promoted.
        removed.client.execute_command("CLUSTER", "RESET", "SOFT")

        await eventually(lambda: "it has left the Cluster" in replica.output)
        await traffic.finish_and_check(replica.address)
        assert not replica.logged("store unavailable")
