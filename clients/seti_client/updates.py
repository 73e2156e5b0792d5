"""A game's updates, each once and in order, however often the stream under them breaks."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Self

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import Game, GameStatus
from seti.v1.game_service_pb2 import Update, WatchGameRequest
from seti_client.connection import Connection, Metadata
from seti_client.errors import ClientError, UnavailableError
from seti_engine import restore_steps

OVER = (GameStatus.GAME_STATUS_FINISHED, GameStatus.GAME_STATUS_ABORTED)


class Updates(ABC):
    """Iterate for the updates, up to the one that shows the game over.

    A task of its own reads the stream, so a slow consumer never becomes a slow reader. Use
    `async with` to end that task when leaving early.
    """

    def __init__(self, connection: Connection, game_id: str, after_version: int) -> None:
        self.game_id = game_id
        self.game = Game()
        """The seats, settings and results, as of the latest update taken."""
        self.update = Update()
        """The latest update taken."""
        self._connection = connection
        self._backoff = connection.backoff()
        self._version = after_version
        self._newest: Update | None = None
        self._revision = 0
        self._arrived: asyncio.Queue[Update | None] = asyncio.Queue()
        self._reader: asyncio.Task[None] | None = None
        self._failure: Exception | None = None

    async def __aenter__(self) -> Self:
        self._start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        self._start()
        update = await self._arrived.get()
        if update is None:
            self._arrived.put_nowait(None)
            if self._failure:
                raise self._failure
            raise StopAsyncIteration
        if update.HasField("game"):
            self.game = update.game
        self.update = update
        return update

    async def close(self) -> None:
        """Stop following the game. A seat stays in it, and its clock runs on."""
        if self._reader:
            self._reader.cancel()
            await asyncio.wait([self._reader])

    def ended(self) -> "asyncio.Future[None]":
        """A future that is done once no more updates can arrive. Some may still be untaken."""
        return self._start()

    @abstractmethod
    def _stream(self) -> AsyncGenerator[Update, None]:
        """The updates of one new stream, from `_version` on."""

    def _is_new(self, update: Update, first: bool) -> bool:
        newest = self._newest
        if newest is None or update.version > newest.version:
            return True
        if update.version < newest.version:
            return False
        if update.version == 0:
            return update.game.revision > self._revision
        # The same version with another view: the store lost moves, and the game went another way.
        return update.status != newest.status or (first and update.view != newest.view)

    def _start(self) -> asyncio.Task[None]:
        if self._reader is None:
            self._reader = asyncio.create_task(self._read())
            self._reader.add_done_callback(self._on_end)
        return self._reader

    def _on_end(self, reader: asyncio.Task[None]) -> None:
        if reader.cancelled():
            self._failure = ClientError(f"the stream of game {self.game_id} was closed.")
        self._arrived.put_nowait(None)

    async def _read(self) -> None:
        try:
            while True:
                try:
                    return await self._read_one_stream()
                except ClientError as error:
                    await self._recover(error)
        except Exception as failure:
            self._failure = failure

    async def _read_one_stream(self) -> None:
        first = True
        async with aclosing(self._stream()) as updates:
            async for update in updates:
                restore_steps(update.view.table)
                is_new = self._is_new(update, first)
                if is_new:
                    self._version, self._newest = update.version, update
                    self._revision = max(self._revision, update.game.revision)
                    self._arrived.put_nowait(update)
                    if update.status in OVER:
                        return
                if is_new or self._is_healthy():
                    self._backoff.reset()
                first = False
        raise UnavailableError(f"the stream of game {self.game_id} ended before the game.")

    def _is_healthy(self) -> bool:
        """Whether a stream that has only repeated what is known counts as working again."""
        return True

    async def _recover(self, error: ClientError) -> None:
        if error.reason == ErrorReason.ERROR_REASON_VERSION_AHEAD and self._version:
            self._version, self._newest = 0, None
        else:
            await self._connection.recover(error, self._backoff, resuming=self._newest is not None)


class SpectatorUpdates(Updates):
    """A game as everyone may see it."""

    def __init__(
        self, connection: Connection, metadata: Metadata, request: WatchGameRequest
    ) -> None:
        super().__init__(connection, request.game_id, request.after_version)
        self._metadata = metadata
        self._request = request

    async def _stream(self) -> AsyncGenerator[Update, None]:
        self._request.after_version = self._version
        stream = self._connection.read(
            lambda stubs: stubs.games.WatchGame(self._request, metadata=self._metadata),
            self._request,
        )
        async with aclosing(stream) as responses:
            async for response in responses:
                if response.HasField("update"):
                    yield response.update
