"""Real Redis servers on free loopback ports: one node, Sentinel and Cluster."""

import random
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

PATIENCE = 120
_OWN_TOOLS = Path(__file__).resolve().parents[2] / ".tools" / "bin"


def free_port():
    """A port below those that the system hands out, so that it stays free across a restart."""
    for _ in range(1000):
        port = random.SystemRandom().randrange(12000, 32000)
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


class RedisServer:
    """One redis-server, with more lines for its configuration file. Use it as a context manager."""

    def __init__(self, *config, password=None, sentinel=False):
        self.port = free_port()
        self._folder = tempfile.TemporaryDirectory(prefix="seti-redis-")
        self.folder = Path(self._folder.name)
        lines = [f"port {self.port}", "bind 127.0.0.1", "logfile redis.log", *config]
        lines += [] if sentinel else ['save ""', "repl-diskless-sync-delay 0"]
        lines += [f'requirepass "{password}"'] if password else []
        (self.folder / "redis.conf").write_text("\n".join(lines) + "\n")
        self._flags = ["--sentinel"] if sentinel else []
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(
            "127.0.0.1", self.port, password=password, protocol=2, retry=Retry(NoBackoff(), 0)
        )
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

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        return self.client.ping()


class _Group(ExitStack):
    def __enter__(self):
        super().__enter__()
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self


class RedisSentinel(_Group):
    """A primary, two replicas and one Sentinel."""

    def _start(self):
        self.primary = self.enter_context(RedisServer())
        follow = f"replicaof 127.0.0.1 {self.primary.port}"
        self.replicas = [self.enter_context(RedisServer(follow)) for _ in range(2)]
        wait_until(self._replicating, "the replicas confirm writes")
        self.sentinel = self.enter_context(
            RedisServer(
                f"sentinel monitor main 127.0.0.1 {self.primary.port} 1",
                "sentinel down-after-milliseconds main 2000",
                "sentinel failover-timeout main 5000",
                sentinel=True,
            )
        )
        wait_until(self._knows_replicas, "Sentinel knows the replicas")
        self.url = f"redis+sentinel://127.0.0.1:{self.sentinel.port}/main"

    def _replicating(self):
        self.primary.client.delete("probe")
        self.primary.client.set("probe", 1, px=1000)
        return self.primary.client.wait(2, 100) == 2

    def _knows_replicas(self):
        known = self.sentinel.client.sentinel_slaves("main")
        return [replica.get("master-link-status") for replica in known] == ["ok", "ok"]


class RedisCluster(_Group):
    """Three primaries, each with an append-only file."""

    def _start(self):
        bus_ports = [free_port() for _ in range(3)]
        common = ("cluster-enabled yes", "cluster-require-full-coverage no", "appendonly yes")
        self.nodes = [
            self.enter_context(RedisServer(*common, f"cluster-port {port}")) for port in bus_ports
        ]
        first = self.nodes[0]
        for number, node in enumerate(self.nodes):
            slots = 16384 * number // 3, 16384 * (number + 1) // 3 - 1
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for node in self.nodes[1:]:
            node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", first.port, bus_ports[0])
        wait_until(lambda: all(map(self._is_whole, self.nodes)), "the Cluster has formed")
        self.url = "redis+cluster://" + ",".join(f"127.0.0.1:{node.port}" for node in self.nodes)

    @staticmethod
    def _is_whole(node):
        info = node.client.execute_command("CLUSTER", "INFO")
        return b"cluster_state:ok" in info and b"cluster_slots_ok:16384" in info
