"""What every call goes through: admission, parsing, errors, logs and metrics.

A handler is a method named after its rpc, in one of these forms:

    async def Rpc(self, request, call) -> Response
    async def Rpc(self, request, call) -> AsyncIterator[Response]   # a server stream
    async def Rpc(self, request, call) -> None    # a server stream that uses call.write
    async def Rpc(self, call) -> None             # a two-way stream that reads call.context too
"""

import asyncio
import inspect
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Any, TypeVar, cast

import grpc
from google.protobuf import message_factory
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import DecodeError, Message

from seti.v1.errors_pb2 import ErrorReason
from seti_server.errors import (
    RefusalError,
    StoreUnavailableError,
    internal_fault,
    invalid,
    unavailable,
)
from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.rpc.admission import Admission
from seti_server.rpc.calls import Access, Call, CallContext
from seti_server.rpc.trailers import trailers_for

_Request = TypeVar("_Request", bound=Message)


def bind(
    service: ServiceDescriptor, handlers: object, admission: Admission, metrics: Metrics
) -> dict[str, "grpc.RpcMethodHandler[Any, Any]"]:
    methods: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}
    for method in service.methods:
        # gRPC is given bytes both ways: its own parser would call a malformed request INTERNAL.
        serve: Any = _Method(method, getattr(handlers, method.name), admission, metrics).serve
        if method.client_streaming:
            methods[method.name] = grpc.stream_stream_rpc_method_handler(serve)
        elif method.server_streaming:
            methods[method.name] = grpc.unary_stream_rpc_method_handler(serve)
        else:
            methods[method.name] = grpc.unary_unary_rpc_method_handler(serve)
    return methods


def parse(kind: type[_Request], data: bytes) -> _Request:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise invalid(f"The message is not a well-formed {kind.DESCRIPTOR.full_name}.") from None


def count_refusal(refusal: RefusalError, call: Call, method: str, metrics: Metrics) -> None:
    reason = ErrorReason.Name(refusal.reason).removeprefix("ERROR_REASON_")
    metrics.refusals.labels(reason).inc()
    # Not the message: it may quote the request, and people paste tokens into the wrong field.
    log.debug("refused", method=method, reason=reason, **_who(call))


class _Method:
    def __init__(
        self, method: MethodDescriptor, handler: Any, admission: Admission, metrics: Metrics
    ) -> None:
        self._name = method.name
        self._request = message_factory.GetMessageClass(method.input_type)
        self._two_way = method.client_streaming
        self._streaming = method.server_streaming
        self._handler = handler
        self._access = getattr(handler, "access", Access.PLAYER)
        self._cost = getattr(handler, "cost", 1)
        self._admission = admission
        self._metrics = metrics

    async def serve(self, data: bytes, context: CallContext) -> bytes | None:
        call = Call(context, self._admission.settings)
        code, counted = grpc.StatusCode.CANCELLED, False
        if not self._streaming:
            self._admission.unary_calls.add(call)
        try:
            try:
                await self._admission.admit(call, self._access, self._cost)
                if self._streaming:
                    self._admission.open_stream(call)
                    counted = True
                reply = await self._run(data, call)
                if call.ending:
                    # Ended from outside in its very last step: take the cancellation here.
                    await asyncio.sleep(0)
                code = grpc.StatusCode.OK
                return reply
            except RefusalError as error:
                refusal = error
            except StoreUnavailableError as error:
                refusal = unavailable(error.what)
            except asyncio.CancelledError:
                if call.ending is None:
                    raise
                refusal = call.ending
            except grpc.aio.InternalError:
                # A write failed, because the client has gone.
                return None
            except Exception:
                refusal = self._fault(call)
            finally:
                call.close()
            code = refusal.code
            count_refusal(refusal, call, self._name, self._metrics)
            await call.finish_first_write()
            await _abort(context, refusal)
            return None
        finally:
            # Only now: a stream whose client doesn't read holds memory until the abort is through.
            if counted:
                self._admission.close_stream(call)
            self._admission.unary_calls.discard(call)
            self._metrics.calls.labels(self._name, code.name).inc()

    async def _run(self, data: bytes, call: Call) -> bytes | None:
        if self._two_way:
            await self._handler(call)
            return None
        work = self._handler(parse(self._request, data or b""), call)
        if inspect.isasyncgen(work):
            async with aclosing(work):
                async for message in cast(AsyncIterator[Message], work):
                    await call.write(message.SerializeToString())
            return None
        response = await work
        if self._streaming:
            return None
        reply: bytes = response.SerializeToString()
        self._admission.calls.charge_for(call.client, reply)
        return reply

    def _fault(self, call: Call) -> RefusalError:
        self._metrics.faults.inc()
        log.exception("call failed", method=self._name, **_who(call))
        return internal_fault()


async def _abort(context: CallContext, refusal: RefusalError) -> None:
    with suppress(grpc.aio.InternalError):
        await context.abort(refusal.code, str(refusal), trailers_for(refusal))


def _who(call: Call) -> dict[str, str]:
    return {"game": call.game_id, "player": call.viewer.id if call.viewer else ""}
