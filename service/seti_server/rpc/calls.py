"""What a handler knows of its call, and how it says who may make it."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar

import grpc

from seti.v1.game_service_pb2 import Heartbeat
from seti.v1.player_service_pb2 import Account
from seti_server.errors import RefusalError
from seti_server.limits import client_address
from seti_server.rpc.client_streams import ClientStreams
from seti_server.settings import Settings

CallContext = grpc.aio.ServicerContext[bytes, bytes]
_Handler = TypeVar("_Handler", bound=Callable[..., Any])


class Access(Enum):
    PLAYER = auto()
    # A player, or an organiser's seat player.
    SEAT = auto()
    # A token is optional, but one that is sent must be right.
    ANYONE = auto()
    # Any token is ignored: a client whose token has expired must be able to register again.
    NEWCOMER = auto()
    # A token is needed, and the handler judges it: one that was just replaced may still count.
    BEARER = auto()
    OPERATOR = auto()


def access(level: Access) -> Callable[[_Handler], _Handler]:
    """Say who may call a handler. Without this, only players may."""

    def mark(handler: _Handler) -> _Handler:
        vars(handler)["access"] = level
        return handler

    return mark


def anonymous(handler: _Handler) -> _Handler:
    return access(Access.ANYONE)(handler)


def costly(handler: _Handler) -> _Handler:
    """Mark a handler that writes and wakes others, or searches. It counts as many calls."""
    vars(handler)["cost"] = 10
    return handler


class Call:
    # Set once a stream is admitted.
    streams: ClientStreams

    def __init__(self, context: CallContext, settings: Settings) -> None:
        self.context = context
        self.settings = settings
        self.viewer: Account | None = None
        self.token: str | None = None
        # For the log.
        self.game_id = ""
        # How many seconds the call may have waited for the replica to take it.
        self.waited = 0.0
        # What a stream reports on.
        self.subject = ""
        # Why the server ended the call from outside its handler, if it did.
        self.ending: RefusalError | None = None
        self._forwarded_for: list[str] = []
        self.task = asyncio.current_task()
        self._first_write: asyncio.Task[None] | None = None
        for key, value in context.invocation_metadata() or ():
            if key == "authorization":
                scheme, _, token = str(value).strip().partition(" ")
                self.token = token.strip() if scheme.lower() == "bearer" else ""
            elif key == "x-forwarded-for":
                self._forwarded_for.append(str(value))

    @property
    def player(self) -> Account:
        assert self.viewer is not None, "an anonymous handler has only a viewer"
        return self.viewer

    @cached_property
    def address(self) -> str:
        trusted = self.settings.trusted_proxies
        return client_address(self.context.peer(), self._forwarded_for, trusted)

    @property
    def client(self) -> str:
        """Whose limits the call counts against."""
        return self.viewer.id if self.viewer else self.address

    @property
    def heartbeat_interval(self) -> float:
        return self.settings.heartbeat_interval

    def heartbeat(self) -> Heartbeat:
        return Heartbeat(interval_ms=round(self.heartbeat_interval * 1000))

    def write(self, message: bytes) -> Awaitable[None]:
        """Send a stream's next message.

        The first carries the headers, and must not be interrupted: gRPC would send them again with
        the status, fail, and leave the client waiting.
        """
        if self._first_write:
            return self.context.write(message)
        self._first_write = asyncio.create_task(self.context.write(message))
        # Once the handler has been interrupted, nobody else takes its failure.
        self._first_write.add_done_callback(lambda write: write.cancelled() or write.exception())
        return asyncio.shield(self._first_write)

    async def finish_first_write(self) -> None:
        if self._first_write and not self._first_write.done():
            await asyncio.wait([self._first_write])

    def end(self, refusal: RefusalError) -> None:
        """Interrupt the handler, wherever it waits, and fail the call with this."""
        if self.task:
            self.ending = refusal
            self.task.cancel()
            self.task = None

    def close(self) -> None:
        """The handler has returned, so there is nothing left to interrupt."""
        self.task = None
