"""The operator moves a healthy primary's role to one of its replicas, while bots play."""

import asyncio
import signal
from functools import partial

import pytest

from seti_server.store.redis_client import LuaScript
from seti_server.store.redis_errors import NotReplicatedError
from tests.support.redis_servers import RedisCluster, RedisSentinel, RedisServer, wait_until
from tests.support.server_clients import eventually, refusal, register
from tests.support.server_traffic import Traffic
from tests.support.stores import linked

pytestmark = pytest.mark.slow
CLOCK = {"time_control": {"bank_ms": 600_000}}
# So that a loaded machine doesn't set off a failover of Redis' own.
NEVER_MS = 600_000
LEAVING = "writes no longer wait for a Redis replica"
WRITE = LuaScript("return redis.call('INCR', KEYS[1])")


async def until(condition, what):
    """It ignores Redis' errors: Sentinel cuts the connections of a node that it changes."""
    await asyncio.to_thread(wait_until, condition, what)


@pytest.mark.parametrize("settings", [{}, {"redis_wait_replicas": 1}], ids=["default", "one"])
async def test_sentinel_failover_loses_no_move(start_replica, settings):
    with RedisSentinel(sentinels=3, down_after_ms=NEVER_MS) as group:
        replica = await start_replica(redis=group.url, **settings)
        traffic = await Traffic([replica.address]).start(games=2, **CLOCK)

        order = partial(group.sentinels[-1].client.execute_command, "SENTINEL", "FAILOVER", "main")
        await until(order, "Sentinel takes the order")
        await until(lambda: any(node.is_primary for node in group.replicas), "one is promoted")
        traffic.play_on()

        # The records must come from the new primary.
        await until(lambda: not group.primary.client.info()["connected_slaves"], "both have left")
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

        await until(lambda: heir.is_primary and not primary.is_primary, "the roles have changed")
        await traffic.finish_and_check(replica.address)


async def test_nothing_is_acknowledged_between_a_promotion_and_sentinels_news_of_it():
    with RedisSentinel(down_after_ms=NEVER_MS) as group:
        async with linked(group.url, redis_timeout=4) as before:
            # Or Sentinel would soon undo a promotion that is not its own.
            group.replicas[0].client.execute_command("ACL", "SETUSER", "default", "-slaveof")
            group.replicas[0].client.execute_command("REPLICAOF", "NO", "ONE")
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


async def test_a_repeated_rotation_is_not_acknowledged_before_a_redis_replica_has_it(start_server):
    with RedisServer() as primary, RedisServer(f"replicaof 127.0.0.1 {primary.port}") as copy:
        await eventually(lambda: "online" in str(primary.client.info("replication")))
        ada = await register((await start_server(redis=primary.url)).address, "Ada")
        server = await start_server(redis=primary.url, redis_wait_replicas=1, redis_timeout=4)
        copy.kill()

        for _ in range(2):
            with refusal("UNAVAILABLE"):
                await ada.at(server.address).RotateToken(request_id="the same in both calls")
