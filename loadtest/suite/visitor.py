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

from loadtest.channels import CHANNEL_OPTIONS
from seti.v1.game_service_pb2 import Update
from seti.v1.game_service_pb2_grpc import GameServiceStub
from seti.v1.lobby_service_pb2_grpc import LobbyServiceStub
from seti.v1.matchmaking_service_pb2_grpc import MatchmakingServiceStub
from seti.v1.player_service_pb2 import RegisterPlayerRequest
from seti.v1.player_service_pb2_grpc import PlayerServiceStub

CALL_TIMEOUT = 60
_PAUSE_AFTER_ERROR = 1.0


class ProtocolError(Exception):
    """The server did what docs/protocol.md rules out. Like messages are counted together."""


class Replica:
    def __init__(self, address: str, tls: bool, ca: str | None) -> None:
        if tls or ca:
            credentials = grpc.ssl_channel_credentials(ca.encode() if ca else None)
            channel = grpc.secure_channel(address, credentials, CHANNEL_OPTIONS)
        else:
            channel = grpc.insecure_channel(address, CHANNEL_OPTIONS)
        self.games = GameServiceStub(channel)
        self.lobby = LobbyServiceStub(channel)
        self.matchmaking = MatchmakingServiceStub(channel)
        self.players = PlayerServiceStub(channel)


@cache
def _replicas(hosts: str, tls: bool, ca: str | None) -> list[Replica]:
    """A worker's users share their connections, since under gevent each one needs a thread."""
    return [Replica(address.strip(), tls, ca) for address in hosts.split(",")]


class Visitor(User):
    abstract = True
    metadata: tuple[tuple[str, str], ...] = ()

    @property
    def options(self) -> Namespace:
        options: Namespace = self.environment.parsed_options
        return options

    def any_replica(self) -> Replica:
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
            request_type="gRPC",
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
        except (grpc.RpcError, ProtocolError) as error:
            self.report(name, start, error=_describe(error))
            time.sleep(random.uniform(0, 2 * _PAUSE_AFTER_ERROR))


def check_follows(update: Update, version: int) -> None:
    if update.previous_version != version or update.version < version:
        raise ProtocolError("an update left a gap, or repeated events")


def _describe(error: Exception) -> str:
    if isinstance(error, grpc.Call):
        return f"{error.code().name}: {error.details()}"
    return str(error)
