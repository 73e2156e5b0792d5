"""Channels to a server's replicas, and calls that outlast the failure of any of them."""

import asyncio
import re
import ssl
from collections.abc import AsyncGenerator, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import grpc
from google.protobuf.message import Message

from seti.v1.admin_service_pb2_grpc import AdminServiceStub
from seti.v1.archive_service_pb2_grpc import ArchiveServiceStub
from seti.v1.competition_service_pb2_grpc import CompetitionServiceStub
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_service_pb2_grpc import GameServiceStub
from seti.v1.lobby_service_pb2_grpc import LobbyServiceStub
from seti.v1.matchmaking_service_pb2_grpc import MatchmakingServiceStub
from seti.v1.player_service_pb2_grpc import PlayerServiceStub
from seti.v1.rating_service_pb2_grpc import RatingServiceStub
from seti_client.backoff import Backoff, is_passing
from seti_client.errors import (
    AuthenticationError,
    ClientError,
    InvalidRequestError,
    OldServerError,
    UnavailableError,
    failed_call,
)
from seti_client.older_servers import VersionCheck, call_of
from seti_records.whole_files import read_limited

DEFAULT_SERVER = "127.0.0.1:50051"
DEFAULT_PATIENCE = 120.0

_CALL_TIMEOUT = 20.0
_USUAL_HEARTBEAT = 20.0
_SHORTEST_SILENCE = 2.0
# gRPC's own threads answer pings, so only a late heartbeat shows that a server's loop has hung.
_LATEST_HEARTBEAT = 10.0
# A server that has never answered is more likely misspelt than restarting.
_FIRST_PATIENCE = 0.5
_CHANNEL_OPTIONS = (
    # A seat's clock runs until a frozen replica is found out.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 5_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
    # Updates are small, so probing for a larger window would only add a ping to each.
    ("grpc.http2.bdp_probe", 0),
    # Despite its name, the time allowed for connecting. A frozen replica's kernel still accepts.
    ("grpc.min_reconnect_backoff_ms", 10_000),
    # By default gRPC would wait up to two minutes before it tries a restarted replica.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 2_000),
    ("grpc.use_local_subchannel_pool", 1),
)
_LARGEST_PEM = 4 << 20
_ADDRESS = re.compile(r"(?P<host>\[[0-9a-f:.]+\]|[\w.-]+):(?P<port>[0-9]{1,5})")
_LOOPBACK = re.compile(r"(localhost|127\.[0-9.]+|\[::1\]):\d+")

Request = TypeVar("Request", bound=Message)
Response = TypeVar("Response")
Metadata = tuple[tuple[str, str], ...]
if TYPE_CHECKING:
    Stream = grpc.aio.UnaryStreamCall[Any, Response] | grpc.aio.StreamStreamCall[Any, Response]


class Stubs:
    """The generated stubs of one replica."""

    def __init__(self, channel: grpc.aio.Channel) -> None:
        self.channel = channel
        self.players = PlayerServiceStub(channel)
        self.games = GameServiceStub(channel)
        self.matchmaking = MatchmakingServiceStub(channel)
        self.lobby = LobbyServiceStub(channel)
        self.ratings = RatingServiceStub(channel)
        self.competitions = CompetitionServiceStub(channel)
        self.archive = ArchiveServiceStub(channel)
        self.admin = AdminServiceStub(channel)
        self.version = VersionCheck(channel)


class Connection:
    """Talks to one replica at a time, and moves on to the next when that one fails."""

    def __init__(
        self, server: str | Sequence[str], tls: bool, ca: str | Path | None, patience: float
    ) -> None:
        self.addresses = parse_addresses(server)
        self._credentials = credentials_for(tls, ca)
        self._patience = patience
        self._stubs: dict[str, Stubs] = {}
        self._current = 0
        self._has_answered = False
        self._closed = False

    async def close(self) -> None:
        self._closed = True
        while self._stubs:
            await self._stubs.popitem()[1].channel.close()

    async def call(
        self,
        method: Callable[[Stubs], "grpc.aio.UnaryUnaryMultiCallable[Request, Response]"],
        request: Request,
        token: str | None,
    ) -> Response:
        """Make a call, and repeat it for as long as its failure may pass."""
        metadata = bearer(token)
        backoff = self.backoff()
        while True:
            address, stubs = self._replica()
            try:
                await _require(stubs, request, address)
                response = await method(stubs)(request, metadata=metadata, timeout=_CALL_TIMEOUT)
            except grpc.aio.AioRpcError as failure:
                error = self._failed(failure, address, request)
            else:
                self._has_answered = True
                return response
            await self.recover(error, backoff)

    async def read(
        self, start: Callable[[Stubs], "Stream[Response]"], request: Message
    ) -> AsyncGenerator[Response, None]:
        """The messages of one stream, which ends in a ClientError if it breaks or falls silent.

        `request` is the one that `start` sends first.
        """
        address, stubs = self._replica()
        try:
            await _require(stubs, request, address)
        except grpc.aio.AioRpcError as failure:
            raise self._failed(failure, address, request) from None
        stream = start(stubs)
        # Every stream begins with a message, so the first is due as soon as a call's reply.
        silence, interval = _CALL_TIMEOUT, _USUAL_HEARTBEAT
        try:
            while True:
                async with asyncio.timeout(silence):
                    message = await stream.read()
                if message is grpc.aio.EOF:
                    return
                self._has_answered = True
                interval = _heartbeat_interval(message) or interval
                silence = max(min(3 * interval, interval + _LATEST_HEARTBEAT), _SHORTEST_SILENCE)
                yield cast(Response, message)
        except grpc.aio.AioRpcError as failure:
            raise self._failed(failure, address, request) from None
        except TimeoutError:
            self._move_on(address)
            raise UnavailableError(f"the server at {address} has stopped answering.") from None
        finally:
            stream.cancel()

    def backoff(self) -> Backoff:
        return Backoff(len(self.addresses))

    async def recover(self, error: ClientError, backoff: Backoff, resuming: bool = False) -> None:
        """Wait until it is worth trying again after `error`, or raise it."""
        # The server may still be counting the very stream that is being replaced.
        crowded = resuming and error.reason == ErrorReason.ERROR_REASON_LIMIT_REACHED
        if not (crowded or is_passing(error)):
            raise error
        await backoff.wait(
            error, self._patience if self._has_answered else min(self._patience, _FIRST_PATIENCE)
        )

    def _replica(self) -> tuple[str, Stubs]:
        if self._closed:
            raise ClientError("the client is closed.")
        address = self.addresses[self._current]
        if address not in self._stubs:
            self._stubs[address] = Stubs(open_channel(address, self._credentials))
        return address, self._stubs[address]

    def _failed(self, failure: grpc.aio.AioRpcError, address: str, request: Message) -> ClientError:
        if failure.code() == grpc.StatusCode.UNIMPLEMENTED:
            return OldServerError(
                f"the server at {address} lacks {call_of(request)}: it is older than version 1.1, "
                "or not a SETI server."
            )
        error = failed_call(failure, address, tls=self._credentials is not None)
        if error.reason:
            self._has_answered = True
        if isinstance(error, UnavailableError):
            self._move_on(address)
        return error

    def _move_on(self, failed: str) -> None:
        # Many streams fail together; only the first to notice moves the connection.
        if self.addresses[self._current] == failed:
            self._current = (self._current + 1) % len(self.addresses)


async def _require(stubs: Stubs, request: Message, address: str) -> None:
    if feature := await stubs.version.lacking(request):
        raise OldServerError(
            f"the server at {address} lacks {feature}: it is older than version 1.1."
        )


def open_channel(address: str, credentials: grpc.ChannelCredentials | None) -> grpc.aio.Channel:
    options = list(_CHANNEL_OPTIONS)
    if _LOOPBACK.fullmatch(address):
        options.append(("grpc.enable_http_proxy", 0))
    # The scheme keeps a host called "unix" or "dns" from being read as one.
    target = f"dns:///{address}"
    if credentials:
        return grpc.aio.secure_channel(target, credentials, options)
    return grpc.aio.insecure_channel(target, options)


def parse_addresses(server: str | Sequence[str]) -> tuple[str, ...]:
    parts = server.split(",") if isinstance(server, str) else server
    addresses = tuple(dict.fromkeys(part.strip().lower() for part in parts if part.strip()))
    for address in addresses or ("",):
        found = _ADDRESS.fullmatch(address)
        if not found or not 0 < int(found["port"]) < 65536:
            raise InvalidRequestError(
                f'"{address}" is not a server\'s address. Give HOST:PORT, as in {DEFAULT_SERVER}.'
            )
    return addresses


def bearer(token: str | None) -> Metadata:
    if token is None:
        return ()
    if not (token.isascii() and token.isprintable()):
        raise AuthenticationError("the token has characters that no token has. Copy it again.")
    return (("authorization", f"Bearer {token}"),)


def _heartbeat_interval(message: Any) -> float:
    # The queue's heartbeat is a part of its status.
    holder = getattr(message, "waiting", message)
    return float(holder.heartbeat.interval_ms) / 1000


def credentials_for(tls: bool, ca: str | Path | None) -> grpc.ChannelCredentials | None:
    if ca is None:
        return grpc.ssl_channel_credentials() if tls else None
    too_large = InvalidRequestError(f"{ca} is over 4 MB, too large to be an authority.")
    try:
        pem = read_limited(Path(ca), _LARGEST_PEM, too_large)
        # gRPC would report a bad file only as a failure to connect.
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(ca)
        return grpc.ssl_channel_credentials(pem)
    except ssl.SSLError:
        raise InvalidRequestError(f"{ca} holds no certificate in PEM form.") from None
    except OSError as error:
        raise InvalidRequestError(f"can't read the authority {ca}: {error.strerror}.") from None
