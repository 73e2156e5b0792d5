"""The gateway's channels to the server, and the choice of a replica for each call."""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Any

import grpc
from google.protobuf.message import Message
from grpc import ChannelConnectivity
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from seti.v1.errors_pb2 import ErrorReason
from seti_client.connection import Metadata, Request, Response, Stubs, credentials_for, open_channel
from seti_client.older_servers import call_of
from seti_web import refusals
from seti_web.settings import GatewaySettings

_CALL_TIMEOUT = 20.0
_HEALTH_TIMEOUT = 3.0
# Longer tokens would pass gRPC's limit on metadata. Real ones are far shorter.
_LONGEST_AUTHORIZATION = 1000


@dataclass(frozen=True)
class Caller:
    """On whose behalf a call is made."""

    address: str
    authorization: str = ""

    def metadata(self) -> Metadata:
        """All that a replica is told. No other header of the request is passed on."""
        given = self.authorization
        if len(given) > _LONGEST_AUTHORIZATION or not (given.isascii() and given.isprintable()):
            raise refusals.malformed_token()
        forwarded = ("x-forwarded-for", self.address)
        return (forwarded, ("authorization", given)) if given else (forwarded,)


class Replicas:
    """Its calls fail with a GatewayError. One that a replica may have seen is never repeated."""

    def __init__(self, settings: GatewaySettings) -> None:
        credentials = credentials_for(settings.tls, settings.ca)
        self._stubs = {each: Stubs(open_channel(each, credentials)) for each in settings.servers}
        self._streams: set[grpc.aio.UnaryStreamCall[Any, Any]] = set()
        self._draining = False
        for stubs in self._stubs.values():
            _is_connected(stubs)

    @property
    def open_streams(self) -> int:
        return len(self._streams)

    @property
    def connected(self) -> int:
        return sum(map(_is_connected, self._stubs.values()))

    async def any_is_serving(self) -> bool:
        async def is_serving(stubs: Stubs) -> bool:
            with suppress(grpc.aio.AioRpcError):
                check = HealthStub(stubs.channel).Check  # type: ignore[attr-defined]
                reply = await check(HealthCheckRequest(), timeout=_HEALTH_TIMEOUT)
                return bool(reply.status == HealthCheckResponse.SERVING)
            return False

        return any(await asyncio.gather(*map(is_serving, self._stubs.values())))

    async def call(
        self,
        method: Callable[[Stubs], "grpc.aio.UnaryUnaryMultiCallable[Request, Response]"],
        request: Request,
        caller: Caller,
    ) -> Response:
        metadata = caller.metadata()
        stubs = await anext(self._candidates(caller), None)
        if stubs is None:
            raise refusals.unreachable()
        try:
            await _require(stubs, request)
            return await method(stubs)(request, metadata=metadata, timeout=_CALL_TIMEOUT)
        except grpc.aio.AioRpcError as failure:
            raise refusals.from_replica(failure, call_of(request)) from None

    async def stream(
        self,
        method: Callable[[Stubs], "grpc.aio.UnaryStreamMultiCallable[Request, Response]"],
        request: Request,
        caller: Caller,
    ) -> AsyncGenerator[Response, None]:
        """Closing it cancels the replica's stream. A replica that drains is passed over."""
        metadata, refusal, begun = caller.metadata(), refusals.unreachable(), False
        async for stubs in self._candidates(caller):
            if self._draining:
                raise refusals.stopping()
            try:
                await _require(stubs, request)
                async with aclosing(self._read(method(stubs)(request, metadata=metadata))) as read:
                    async for message in read:
                        begun = True
                        yield message
                return
            except grpc.aio.AioRpcError as failure:
                refusal = refusals.from_replica(failure, call_of(request))
                if begun or refusal.error.reason != ErrorReason.ERROR_REASON_RECONNECT:
                    break
        raise refusal

    def drain(self) -> None:
        """Tell every stream to reconnect, and take no new ones."""
        self._draining = True
        for stream in list(self._streams):
            stream.cancel()

    async def aclose(self) -> None:
        for stubs in self._stubs.values():
            await stubs.channel.close()

    async def _read(
        self, stream: "grpc.aio.UnaryStreamCall[Any, Response]"
    ) -> AsyncGenerator[Response, None]:
        self._streams.add(stream)
        try:
            async for message in stream:
                yield message
        except asyncio.CancelledError:
            # gRPC raises this too when only the stream was cancelled, as `drain` does.
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise refusals.stopping() from None
        finally:
            self._streams.discard(stream)
            stream.cancel()

    async def _candidates(self, caller: Caller) -> AsyncIterator[Stubs]:
        """The replicas that can be reached, in an order that every gateway agrees on.

        Each replica counts limits for itself, so an address keeps to one for as long as it lives.
        """

        def rank(address: str) -> tuple[bool, bytes]:
            lot = hashlib.sha256(f"{caller.address} {address}".encode()).digest()
            return not _is_connected(self._stubs[address]), lot

        for address in sorted(self._stubs, key=rank):
            if await _connects(self._stubs[address].channel):
                yield self._stubs[address]


async def _require(stubs: Stubs, request: Message) -> None:
    if feature := await stubs.version.lacking(request):
        raise refusals.too_old(feature)


def _is_connected(stubs: Stubs) -> bool:
    """If it is not, this also sets about connecting."""
    return stubs.channel.get_state(try_to_connect=True) is ChannelConnectivity.READY


async def _connects(channel: grpc.aio.Channel) -> bool:
    connecting = (ChannelConnectivity.IDLE, ChannelConnectivity.CONNECTING)
    while (state := channel.get_state(try_to_connect=True)) in connecting:
        await channel.wait_for_state_change(state)
    return state is ChannelConnectivity.READY
