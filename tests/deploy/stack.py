"""What the compose file runs, as processes on loopback: only addresses and paths differ."""

import asyncio
import http.client
import os
import socket
import struct
import subprocess
import sys
from contextlib import AsyncExitStack, suppress

import redis
from prometheus_client.parser import text_string_to_metric_families

from tests.deploy.shipped import DEPLOY, SECRETS, compose_services
from tests.support.redis_servers import free_port
from tests.support.server_clients import close_channels, eventually
from tests.support.server_processes import ReplicaProcess, WebProcess

HOSTS = ("127.0.0.21", "127.0.0.22")
GATEWAY_HOSTS = ("127.0.0.31", "127.0.0.32")


class Stack(AsyncExitStack):
    def __init__(self, folder):
        super().__init__()
        self.replicas, self.gateways = {}, {}
        self.web_port, self.inner_port, self.gateway_port = (free_port() for _ in range(3))
        self.address = f"127.0.0.1:{free_port()}"
        self.status_address = f"127.0.0.1:{free_port()}"
        self.replica_port, self.metrics_port, self.redis_port = (free_port() for _ in range(3))
        self._folder = folder
        self.names = _NameServer({b"replicas": self.replicas, b"gateways": self.gateways})
        self._settings = {}

    async def start(self, hosts=HOSTS, certificate=None, gateways=(), **settings):
        self.push_async_callback(close_channels)
        self._settings = settings
        await self.start_redis()
        await asyncio.gather(*map(self.start_replica, hosts), *map(self.start_gateway, gateways))
        await self._start_proxy(certificate)
        await self.until_healthy(len(hosts))
        await self.until_healthy(len(gateways), "gateways")
        return self

    async def start_redis(self):
        shipped = (DEPLOY / "config" / "redis.conf").read_text()
        config = self._folder / "redis.conf"
        config.write_text(shipped.replace("dir /data", f"dir {self._folder}"))
        program, _, *flags = compose_services()["redis"]["command"]
        flags += ["--bind", "127.0.0.1", "--port", str(self.redis_port), "--logfile", "redis.log"]
        self.redis_process = self._spawn([program, config, *flags])
        self.redis = self.enter_context(
            redis.Redis.from_url(self._redis_url(), decode_responses=True)
        )

        def answers():
            assert self.redis_process.poll() is None
            with suppress(redis.RedisError):
                return self.redis.ping()

        await eventually(answers)

    async def start_replica(self, host):
        settings = {
            "listen": f"{host}:{self.replica_port}",
            "metrics_listen": f"{host}:{self.metrics_port}",
            "redis": self._redis_url(),
            "admin_token": SECRETS["SETI_ADMIN_TOKEN"],
            # As in the shipped files, the trusted network may hold clients too.
            "trusted_proxies": "127.0.0.0/8",
            "redis_timeout": 30,
            "outage_grace": 0.5,
            "max_move_delay": 0,
        }
        replica = self.replicas[host] = ReplicaProcess(**settings | self._settings)
        self.callback(replica.close)
        await replica.ready()

    async def start_gateway(self, host):
        gateway = self.gateways[host] = WebProcess(
            listen=f"{host}:{self.gateway_port}",
            metrics_listen=f"{host}:{self.metrics_port}",
            server=f"127.0.0.1:{self.inner_port}",
            trusted_proxies="127.0.0.0/8",
        )
        self.callback(gateway.close)
        await gateway.ready()

    async def stop_replica(self, host):
        self.replicas[host].terminate()
        assert await self.replicas[host].exit_status() == 0
        del self.replicas[host]

    async def replace_replica(self, old, new):
        await self.stop_replica(old)
        await self.until_healthy(len(self.replicas))
        await self.start_replica(new)
        await self.until_healthy(len(self.replicas))

    async def until_healthy(self, count, backend="replicas"):
        def reached():
            assert self.proxy.poll() is None
            with suppress(ConnectionError):
                states = self.proxy_metrics("haproxy_server_check_status", backend)
                passed = [each for each in states if each.labels["state"] == "L7OK" and each.value]
                (active,) = self.proxy_metrics("haproxy_backend_active_servers", backend)
                return len(passed) == active.value == count

        await eventually(reached)

    async def until_unchanged_for(self, seconds):
        """Until the proxy has kept to its opinion of every replica for that long."""
        name = "haproxy_server_check_last_change_seconds"
        await eventually(lambda: min(each.value for each in self.proxy_metrics(name)) >= seconds)

    def proxy_metrics(self, name, backend="replicas"):
        samples = scrape(self.status_address, "?no-maint=empty")
        return [each for each in samples if each.name == name and each.labels["proxy"] == backend]

    def metric(self, host, name):
        samples = scrape(f"{host}:{self.metrics_port}")
        return sum(sample.value for sample in samples if sample.name == name)

    async def entrance_from(self, source):
        """An address whose connections reach the proxy from `source`, which gRPC can't choose."""
        host, port = self.address.split(":")

        async def relay(reader, writer):
            back, onward = await asyncio.open_connection(host, port, local_addr=(source, 0))
            await asyncio.gather(_copy(reader, onward), _copy(back, writer))

        server = await asyncio.start_server(relay, "127.0.0.1", 0)
        self.callback(server.close)
        return f"127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def _start_proxy(self, certificate):
        names, _ = await asyncio.get_running_loop().create_datagram_endpoint(
            lambda: self.names, ("127.0.0.1", 0)
        )
        self.callback(names.close)
        service = compose_services()["proxy"]
        replicas, gateways = (
            service["environment"][name].split(":")[0]
            for name in ("PROXY_REPLICAS", "PROXY_GATEWAYS")
        )
        variables = {
            "PATH": os.environ["PATH"],
            "PROXY_LISTEN": self.address,
            "PROXY_STATUS_LISTEN": self.status_address,
            "PROXY_REPLICAS": f"{replicas}:{self.replica_port}",
            "PROXY_WEB_LISTEN": f"127.0.0.1:{self.web_port}",
            "PROXY_GATEWAYS": f"{gateways}:{self.gateway_port}",
            "PROXY_INNER_LISTEN": f"127.0.0.1:{self.inner_port}",
            "PROXY_DNS": f"127.0.0.1:{names.get_extra_info('sockname')[1]}",
        }
        if certificate:
            variables["PROXY_CERTIFICATE"] = str(certificate)
        command = [word.replace("/etc/seti", str(DEPLOY / "config")) for word in service["command"]]
        self.proxy = self._spawn(command, env=variables)

    def _redis_url(self):
        shipped = compose_services()["seti-1"]["environment"]["SETI_REDIS"]
        assert shipped.endswith("@redis:6379")
        return shipped.replace("@redis:6379", f"@127.0.0.1:{self.redis_port}")

    def _spawn(self, command, **options):
        process = self.enter_context(subprocess.Popen(command, stdout=sys.__stderr__, **options))
        self.callback(process.kill)
        return process


def get(address, path):
    connection = http.client.HTTPConnection(address, timeout=120)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def scrape(address, query=""):
    _, page = get(address, f"/metrics{query}")
    return [sample for family in text_string_to_metric_families(page) for sample in family.samples]


async def _copy(reader, writer):
    with suppress(ConnectionError, asyncio.CancelledError):
        while data := await reader.read(2**16):
            writer.write(data)
    writer.close()


class _NameServer(asyncio.DatagramProtocol):
    """Answers a name with all its hosts' addresses, as Docker's and a cluster's DNS do."""

    def __init__(self, hosts):
        self._hosts = hosts
        self.silent = False

    def connection_made(self, transport):
        self._transport = transport

    def datagram_received(self, query, asker):
        if self.silent:
            return
        question = query[12 : query.index(0, 12) + 5]
        name = question[1 : 1 + question[0]]
        hosts = list(self._hosts[name]) if question.endswith(b"\0\1\0\1") else []
        header = query[:2] + struct.pack("!5H", 0x8180, 1, len(hosts), 0, 0)
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 1, 4)
        answers = b"".join(record + socket.inet_aton(host) for host in hosts)
        self._transport.sendto(header + question + answers, asker)
