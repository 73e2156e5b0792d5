"""The gRPC API's calls, served by the Connect and gRPC-Web protocols."""

import math
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

import grpc
import structlog
from connectrpc.compression.gzip import GzipCompression
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse

from seti.v1 import (
    admin_service_pb2,
    archive_service_pb2,
    competition_service_pb2,
    game_service_pb2,
    lobby_service_pb2,
    matchmaking_service_pb2,
    player_service_pb2,
    rating_service_pb2,
)
from seti_client.connection import Stubs
from seti_web import refusals
from seti_web.codecs import BinaryCodec, JsonCodec
from seti_web.metrics import GatewayMetrics
from seti_web.refusals import GatewayError
from seti_web.replicas import Caller, Replicas
from seti_web.settings import GatewaySettings
from seti_web.visitors import address_of

PREFIX = "/seti.v1."
# By the name of each one's stub in `Stubs`.
_SERVICES = {
    "admin": admin_service_pb2,
    "archive": archive_service_pb2,
    "competitions": competition_service_pb2,
    "games": game_service_pb2,
    "lobby": lobby_service_pb2,
    "matchmaking": matchmaking_service_pb2,
    "players": player_service_pb2,
    "ratings": rating_service_pb2,
}

_NATIVE_GRPC = re.compile(r"application/grpc(?!-web)")

_Context = RequestContext[Message, Message]
_log = structlog.get_logger()


class Api(ConnectASGIApplication[None]):
    def __init__(
        self, settings: GatewaySettings, replicas: Replicas, metrics: GatewayMetrics
    ) -> None:
        endpoints = {
            f"/{service.full_name}/{method.name}": _Forwarder(
                stub, method, settings, replicas, metrics
            ).endpoint()
            for stub, schema in _SERVICES.items()
            for service in schema.DESCRIPTOR.services_by_name.values()
            for method in service.methods
        }
        super().__init__(
            service=None,
            endpoints=lambda _: endpoints,
            read_max_bytes=settings.max_message_bytes,
            compressions=[GzipCompression(level=3)],
            codecs=[BinaryCodec(), JsonCodec()],
        )

    @property
    def path(self) -> str:
        return PREFIX

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The library would take either of these for a fault of its own.
        scope["headers"] = [(k, v.decode("latin-1").encode()) for k, v in scope["headers"]]
        if _NATIVE_GRPC.match(Headers(scope=scope).get("content-type", "")):
            advice = "This port speaks Connect and gRPC-Web. For gRPC, use the server's own port."
            await PlainTextResponse(advice, 415)(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


class _Forwarder:
    """Passes one method's calls on to a replica."""

    def __init__(
        self,
        stub: str,
        method: MethodDescriptor,
        settings: GatewaySettings,
        replicas: Replicas,
        metrics: GatewayMetrics,
    ) -> None:
        self._stub = stub
        self._method = method
        self._allowed = stub != "admin" or settings.operator_calls
        self._replicas = replicas
        self._metrics = metrics

    def endpoint(self) -> Any:
        method = self._method
        info = MethodInfo(
            name=method.name,
            service_name=method.containing_service.full_name,
            input=GetMessageClass(method.input_type),
            output=GetMessageClass(method.output_type),
            idempotency_level=IdempotencyLevel.UNKNOWN,
            stream_type=StreamType.SERVER_STREAM if method.server_streaming else StreamType.UNARY,
        )
        if method.server_streaming:
            return Endpoint.server_stream(info, self._stream)
        return Endpoint.unary(info, self._call)

    async def _call(self, request: Message, context: _Context) -> Any:
        with (
            self._answering(context) as caller,
            self._metrics.call_seconds.time(),
            self._metrics.calls_in_progress.track_inprogress(),
        ):
            return await self._replicas.call(self._of, request, caller)

    async def _stream(self, request: Message, context: _Context) -> AsyncIterator[Message]:
        with self._answering(context) as caller:
            async with aclosing(self._replicas.stream(self._of, request, caller)) as messages:
                async for message in messages:
                    yield message

    def _of(self, stubs: Stubs) -> Any:
        return getattr(getattr(stubs, self._stub), self._method.name)

    @contextmanager
    def _answering(self, context: _Context) -> Iterator[Caller]:
        """Admit a call, count it, and turn its failure into Connect's error."""
        status = grpc.StatusCode.CANCELLED
        try:
            if not self._allowed:
                raise refusals.operator_calls_are_off()
            if self._method.client_streaming:
                raise refusals.two_way_stream()
            host = (context.client_address or "").rpartition(":")[0]
            yield Caller(address_of(host), context.request_headers.get("authorization", ""))
            status = grpc.StatusCode.OK
        except Exception as error:
            refusal = error if isinstance(error, GatewayError) else self._fault()
            status = refusal.status
            if wait := refusal.error.retry_after_ms:
                context.response_headers["retry-after"] = str(math.ceil(wait / 1000))
            raise refusal.for_connect() from None
        finally:
            self._metrics.calls.labels(self._method.name, status.name).inc()
            _log.debug("call", method=self._method.name, code=status.name)

    def _fault(self) -> GatewayError:
        self._metrics.faults.inc()
        _log.exception("call failed", method=self._method.name)
        return refusals.fault()
