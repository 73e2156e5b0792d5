"""A replica waits for a Redis that is late, and says in one line why one won't do."""

import resource

import pytest

from seti_server import StartupError
from seti_server.standalone import allow_many_connections
from tests.support.redis_relay import RedisRelay
from tests.support.redis_servers import RedisServer, free_port
from tests.support.server_clients import eventually, health_of, refusal, register, succeeds
from tests.support.server_processes import ReplicaProcess


async def waiting(replica, address, workers):
    def says_so():
        assert replica.process.poll() is None, replica.output
        return len(replica.logged("waiting for Redis")) >= workers

    await eventually(says_so)
    await eventually(lambda: succeeds(health_of(address)))


@pytest.mark.slow
@pytest.mark.usefixtures("start_replica")
@pytest.mark.parametrize("workers", [1, 2])
async def test_a_replica_that_starts_before_redis_waits_for_it(workers):
    address = f"127.0.0.1:{free_port()}"
    with RedisServer() as redis:
        redis.kill()
        flags = {"listen": address, "redis": redis.url, "redis_timeout": 30, "workers": workers}
        with ReplicaProcess(**flags) as replica:
            await waiting(replica, address, workers)
            assert await health_of(address) == "NOT_SERVING"
            assert await health_of(address, "liveness") == "SERVING"
            with refusal("UNAVAILABLE"):
                await register(address, "Ada")

            redis.start()

            await replica.ready()
            assert await health_of(address) == "SERVING"
            await register(address, "Ada")


@pytest.mark.slow
@pytest.mark.usefixtures("start_replica")
@pytest.mark.parametrize("workers", [1, 2])
async def test_a_replica_that_waits_for_redis_stops_on_sigterm(workers):
    address, url = f"127.0.0.1:{free_port()}", f"redis://:hunter2@127.0.0.1:{free_port()}"
    with ReplicaProcess(listen=address, redis=url, workers=workers) as replica:
        await waiting(replica, address, workers)
        replica.terminate()
        assert await replica.exit_status() == 0
        assert len(replica.logged("stopped")) == workers
        assert "hunter2" not in replica.output


@pytest.mark.parametrize(
    "rule", ['rename-command WAIT ""', "user default on nopass ~* &* +@all -wait"]
)
async def test_a_redis_without_wait_serves_only_where_no_replica_is_waited_for(start_server, rule):
    with RedisServer(rule) as primary:
        await start_server(redis=primary.url)
        with RedisServer(f"replicaof 127.0.0.1 {primary.port}"):
            await eventually(lambda: "online" in str(primary.client.info("replication")))
            with pytest.raises(StartupError, match=r"command WAIT.*--redis-wait-replicas 0\.$"):
                await start_server(redis=primary.url)
            server = await start_server(redis=primary.url, redis_wait_replicas=0)
            assert await succeeds(register(server.address, "Ada"))


async def test_shards_behind_one_address_are_refused(start_server):
    with RedisServer("cluster-enabled yes", f"cluster-port {free_port()}") as shards:
        shards.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        await eventually(lambda: b"state:ok" in shards.client.execute_command("CLUSTER", "INFO"))

        def as_one_node(reply):
            return reply.replace(b"cluster_enabled:1", b"cluster_enabled:0")

        async with RedisRelay(shards.port, as_one_node) as proxy:
            with pytest.raises(StartupError, match="several shards behind one address"):
                await start_server(redis=proxy.url)


@pytest.mark.parametrize(
    ("hard", "ceiling", "least"),
    [
        (resource.RLIM_INFINITY, 61_440, 50_000),
        (resource.RLIM_INFINITY, 10_240, 8000),
        (4096, 4096, 4096),
    ],
)
def test_the_open_file_limit_is_raised_as_far_as_the_system_allows(
    monkeypatch, hard, ceiling, least
):
    # Linux has no unlimited hard limit, so this stands in for macOS.
    limits = [256, hard]

    def set_limits(_, wanted):
        if not 0 <= wanted[0] <= ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", set_limits)

    allow_many_connections()

    assert least <= limits[0] <= ceiling
    assert limits[1] == hard
