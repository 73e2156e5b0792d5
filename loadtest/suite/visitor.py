"""What players and spectators share: replicas, a token, and reporting to Locust."""

import random
import secrets
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import grpc
from locust import User

from loadtest.suite.by_grpc import GrpcEndpoint
from loadtest.suite.by_http import HttpEndpoint, HttpError, is_url
from seti.v1.game_service_pb2 import Update
from seti.v1.player_service_pb2 import RegisterPlayerRequest

CALL_TIMEOUT = 60
_PAUSE_AFTER_ERROR = 1.0


class ProtocolError(Exception):
    """The server did what docs/protocol.md rules out. Like messages are counted together."""


@cache
def _replicas(hosts: str, tls: bool, ca: str | None) -> list[GrpcEndpoint | HttpEndpoint]:
    """A worker's users share their connections, since under gevent each one needs a thread."""
    addresses = map(str.strip, hosts.split(","))
    return [
        HttpEndpoint(each, ca) if is_url(each) else GrpcEndpoint(each, tls, ca)
        for each in addresses
    ]


class Visitor(User):
    abstract = True
    metadata: tuple[tuple[str, str], ...] = ()

    @property
    def options(self) -> Namespace:
        options: Namespace = self.environment.parsed_options
        return options

    def any_replica(self) -> GrpcEndpoint | HttpEndpoint:
        assert self.host, "Locust refuses to start without a host"
        return random.choice(_replicas(self.host, self.options.tls_public, self.options.tls_ca))

    def on_start(self) -> None:
        name = f"locust {secrets.token_hex(6)}"
        request = RegisterPlayerRequest(name=name, request_id=secrets.token_hex(16))
        while not self.metadata:
            with self.errors_as("register"):
                start = time.perf_counter()
                reply = self.any_replica().players.RegisterPlayer(request, timeout=CALL_TIMEOUT)
                self.metadata = (("authorization", f"Bearer {reply.token}"),)
                self.report("register", start)

    def wants_to_reconnect(self) -> bool:
        return bool(random.random() < self.options.reconnect_share)

    def report(self, name: str, since: float, size: int = 0, error: str = "") -> None:
        self.environment.events.request.fire(
            request_type=protocol_of(self.host),
            name=name,
            response_time=(time.perf_counter() - since) * 1000,
            response_length=size,
            exception=error or None,
        )

    @contextmanager
    def errors_as(self, name: str) -> Iterator[None]:
        """Count a failure of the block under that name, pause, and go on after the block."""
        start = time.perf_counter()
        try:
            yield
        except (grpc.RpcError, HttpError, ProtocolError) as error:
            self.report(name, start, error=_describe(error))
            time.sleep(random.uniform(0, 2 * _PAUSE_AFTER_ERROR))


def protocol_of(hosts: str | None) -> str:
    """The type under which Locust lists a run's figures."""
    return "HTTP" if is_url(hosts or "") else "gRPC"


def check_follows(update: Update, version: int) -> None:
    if update.previous_version != version or update.version < version:
        raise ProtocolError("an update left a gap, or repeated events")


def _describe(error: Exception) -> str:
    if isinstance(error, grpc.Call):
        return f"{error.code().name}: {error.details()}"
    return str(error)
