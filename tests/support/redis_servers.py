"""Real Redis servers on free loopback ports: one node, Sentinel and Cluster."""

import os
import random
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

PATIENCE = 120
_OWN_TOOLS = Path(__file__).resolve().parents[2] / ".tools" / "bin"


def _own_ports():
    """This process's share of the ports, which no other worker of pytest-xdist has."""
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = list(range(12000 + worker % workers, 32000, workers))
    random.SystemRandom().shuffle(ports)
    return ports


_PORTS = cycle(_own_ports())


def free_port():
    """A port below those that the system hands out, so that it stays free across a restart.

    Ports are given in turn, since one that nothing listens on may still be spoken for.
    """
    for port in islice(_PORTS, 1000):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port
    raise AssertionError("no free port")


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if result := condition():
                return result
        except redis.RedisError:
            pass
        assert time.monotonic() < deadline, f"still waiting until {what}"
        time.sleep(0.02)


def _url(kind, place, tls, authority=None):
    if not tls:
        return f"redis{kind}://{place}"
    files = f"ssl_ca_certs={authority or tls[0]}&ssl_certfile={tls[0]}&ssl_keyfile={tls[1]}"
    return f"rediss{kind}://{place}?{files}"


class RedisServer:
    """One redis-server, with more lines for its configuration file. Use it as a context manager.

    With `tls`, a certificate and its key, it speaks only TLS and wants that certificate of clients.
    """

    def __init__(self, *config, password=None, sentinel=False, tls=None, authority=None):
        self.port = free_port()
        self._folder = tempfile.TemporaryDirectory(prefix="seti-redis-")
        self.folder = Path(self._folder.name)
        lines = [f"port {0 if tls else self.port}", "bind 127.0.0.1", "logfile redis.log", *config]
        options = {"password": password, "protocol": 2, "retry": Retry(NoBackoff(), 0)}
        if tls:
            certificate, key = map(str, tls)
            lines += [f"tls-port {self.port}", "tls-replication yes", "tls-cluster yes"]
            trusted = str(authority or certificate)
            lines += [f"tls-cert-file {certificate}", f"tls-ca-cert-file {trusted}"]
            lines += [f"tls-key-file {key}"]
            options |= {"ssl": True, "ssl_keyfile": key, "ssl_certfile": certificate}
            options |= {"ssl_cert_reqs": "none"}
        lines += [] if sentinel else ['save ""', "repl-diskless-sync-delay 0"]
        lines += [f'requirepass "{password}"'] if password else []
        (self.folder / "redis.conf").write_text("\n".join(lines) + "\n")
        self._flags = ["--sentinel"] if sentinel else []
        self.url = _url("", f"127.0.0.1:{self.port}", tls, authority)
        self.client = redis.Redis("127.0.0.1", self.port, **options)
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()
        self._folder.cleanup()

    def start(self):
        program = shutil.which("redis-server") or shutil.which("redis-server", path=_OWN_TOOLS)
        assert program, "redis-server is not installed. Run `make redis`."
        command = [program, str(self.folder / "redis.conf"), *self._flags]
        self.process = subprocess.Popen(command, cwd=self.folder)
        wait_until(self._answers, "Redis answers")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @property
    def is_primary(self):
        return self.client.info("replication")["role"] == "master"

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        return self.client.ping()


class _Group(ExitStack):
    def __init__(self, *, tls=None):
        super().__init__()
        self._tls = tls

    def _add(self, *config, **options):
        return self.enter_context(RedisServer(*config, tls=self._tls, **options))

    def __enter__(self):
        super().__enter__()
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self


class RedisSentinel(_Group):
    """A primary, two replicas and their Sentinels."""

    def __init__(self, *, tls=None, sentinels=1, down_after_ms=2000):
        super().__init__(tls=tls)
        self._count, self._down_after_ms = sentinels, down_after_ms

    def _start(self):
        self.primary = self._add()
        follow = f"replicaof 127.0.0.1 {self.primary.port}"
        self.replicas = [self._add(follow) for _ in range(2)]
        wait_until(self._replicating, "the replicas confirm writes")
        config = (
            f"sentinel monitor main 127.0.0.1 {self.primary.port} {self._count // 2 + 1}",
            f"sentinel down-after-milliseconds main {self._down_after_ms}",
            f"sentinel failover-timeout main {self._down_after_ms + 3000}",
        )
        self.sentinels = [self._add(*config, sentinel=True) for _ in range(self._count)]
        wait_until(lambda: all(map(self._knows_replicas, self.sentinels)), "Sentinel is ready")
        places = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        self.url = _url("+sentinel", f"{places}/main", self._tls)

    def _replicating(self):
        self.primary.client.delete("probe")
        self.primary.client.set("probe", 1, px=1000)
        return self.primary.client.wait(2, 100) == 2

    @staticmethod
    def _knows_replicas(sentinel):
        known = sentinel.client.sentinel_slaves("main")
        return [replica.get("master-link-status") for replica in known] == ["ok", "ok"]


class RedisCluster(_Group):
    """Three primaries, each with an append-only file."""

    def _start(self):
        self.nodes = [self._add_node() for _ in range(3)]
        for number, node in enumerate(self.nodes):
            slots = 16384 * number // 3, 16384 * (number + 1) // 3 - 1
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for node in self.nodes[1:]:
            self._meet(node, self.nodes[0])
        wait_until(lambda: all(map(self._is_whole, self.nodes)), "the Cluster has formed")
        places = ",".join(f"127.0.0.1:{node.port}" for node in self.nodes)
        self.url = _url("+cluster", places, self._tls)

    def add_replica(self, primary, *, node_timeout_ms=3000):
        """A replica that the Cluster will promote soon after that primary dies."""
        count = primary.client.info("replication")["connected_slaves"] + 1
        replica = self._add_node()
        self._meet(replica, primary)
        primary_id = primary.client.execute_command("CLUSTER", "MYID")
        command = "CLUSTER", "REPLICATE", primary_id
        wait_until(lambda: replica.client.execute_command(*command), "the replica is accepted")

        def known_to(node):
            return len(node.client.execute_command("CLUSTER", "REPLICAS", primary_id)) == count

        wait_until(lambda: all(map(known_to, self.nodes)), "the primaries know the replica")
        wait_until(lambda: primary.client.wait(count, 100) == count, "the replica confirms writes")
        for node in (*self.nodes, replica):
            node.client.config_set("cluster-node-timeout", node_timeout_ms)
        return replica

    def remove(self, node):
        """Forget it and reset it, as `del-node` does. Another node gets its slots, but no keys."""
        heir = next(other for other in self.nodes if other is not node)
        node_id = node.client.execute_command("CLUSTER", "MYID")
        self.nodes.remove(node)
        ranges = node.client.execute_command("CLUSTER", "SLOTS")
        own = [slots[:2] for slots in ranges if slots[2][2] == node_id]
        for other in self.nodes:
            other.client.execute_command("CLUSTER", "FORGET", node_id)
        node.client.flushall()
        node.client.execute_command("CLUSTER", "RESET", "SOFT")
        for slots in own:
            heir.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
        wait_until(lambda: all(map(self._is_whole, self.nodes)), "the Cluster is whole")

    def _add_node(self):
        bus_port = free_port()
        node = self._add(
            "cluster-enabled yes",
            f"cluster-port {bus_port}",
            "cluster-require-full-coverage no",
            "cluster-replica-validity-factor 0",
            # Or a primary's second replica soon moves to a primary that has none.
            "cluster-migration-barrier 10",
            "appendonly yes",
        )
        node.bus_port = bus_port
        return node

    @staticmethod
    def _meet(node, other):
        node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus_port)

    @staticmethod
    def _is_whole(node):
        info = node.client.execute_command("CLUSTER", "INFO")
        return b"cluster_state:ok" in info and b"cluster_slots_ok:16384" in info
