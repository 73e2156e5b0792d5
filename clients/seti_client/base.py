"""What all of a client's calls rest on: its connection and its token."""

import copy
from collections.abc import AsyncGenerator, Callable, Sequence
from pathlib import Path
from typing import Any, Self

import grpc

from seti_client.connection import (
    DEFAULT_PATIENCE,
    DEFAULT_SERVER,
    Connection,
    Request,
    Response,
    Stubs,
)
from seti_client.tokens import SavedTokens


class BaseClient:
    def __init__(
        self,
        server: str | Sequence[str] = DEFAULT_SERVER,
        token: str | None = None,
        *,
        tls: bool = False,
        ca: str | Path | None = None,
        patience: float = DEFAULT_PATIENCE,
    ) -> None:
        self.token = token
        self._connection = Connection(server, tls, ca, patience)
        self._saved: SavedTokens | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close the connection, also for every client made by `with_token`."""
        await self._connection.close()

    def with_token(self, token: str | None) -> Self:
        """Another player, or nobody yet, on the same connection."""
        other = copy.copy(self)
        other.token, other._saved = token, None
        return other

    async def call(
        self,
        method: Callable[[Stubs], "grpc.aio.UnaryUnaryMultiCallable[Request, Response]"],
        request: Request,
    ) -> Response:
        """Any unary call, with retries: `call(lambda stubs: stubs.games.GetGame, request)`."""
        return await self._connection.call(method, request, self.token)

    async def _paged(
        self, method: Callable[[Stubs], Any], request: Any, field: str
    ) -> AsyncGenerator[Any, None]:
        while True:
            page = await self.call(method, request)
            for item in getattr(page, field):
                yield item
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
