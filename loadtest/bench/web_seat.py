"""A seat that plays through a gateway as the site does, on HTTP/1.1 by hand to stay light."""

import asyncio
import gzip
import json
import struct
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

from loadtest.bench.driver import BenchSeat
from loadtest.service import LoadError
from seti.v1.actions_pb2 import Action
from seti.v1.game_service_pb2 import Accepted, PlayResponse, Update

_CALL = "content-type: application/json\r\naccept-encoding: gzip"
_STREAM = "content-type: application/connect+json\r\nconnect-accept-encoding: gzip"
_PREFIX = struct.Struct(">BI")
_END_OF_STREAM = 2


class WebSeat(BenchSeat):
    """It takes over from a seat that has played by gRPC."""

    def __init__(self, seat: BenchSeat, gateway: str) -> None:
        super().__init__(seat.table, seat.connection)
        self.name, self.metadata, self.version = seat.name, seat.metadata, seat.version
        self._gateway = gateway

    async def attach(self, after_version: int) -> None:
        self.version, self.attached, self.over = after_version, False, False
        attach = {"gameId": self.table.game_id, "afterVersion": after_version}
        body = json.dumps({"attach": attach | {"includeLabels": True, "includeFacts": True}})
        framed = _PREFIX.pack(0, len(body)) + body.encode()
        self._reader = asyncio.create_task(self._follow(framed))

    async def answer(self, version: int, index: int) -> None:
        answer = {"version": version, "actionIndex": index}
        body = json.dumps({"gameId": self.table.game_id, "answer": answer}).encode()
        async with self._post("SubmitAction", _CALL, body) as reader:
            await _chunk(reader)
        self.table.hear(self, PlayResponse(accepted=Accepted(answered_version=version)))

    def drop(self) -> None:
        if self._reader:
            self._reader.cancel()

    async def _follow(self, request: bytes) -> None:
        try:
            async with self._post("FollowGame", _STREAM, request) as reader:
                # The gateway sends each message as one chunk.
                while (chunk := await _chunk(reader))[0] & _END_OF_STREAM == 0:
                    if update := json.loads(gzip.decompress(chunk[_PREFIX.size :])).get("update"):
                        self.table.hear(self, PlayResponse(update=_outline(update)))
            if not self.over:
                raise LoadError(f"a stream ended early: {gzip.decompress(chunk[_PREFIX.size :])!r}")
        except LoadError as error:
            self.table.fail(error)

    @asynccontextmanager
    async def _post(
        self, method: str, headers: str, body: bytes
    ) -> AsyncIterator[asyncio.StreamReader]:
        """The response's body, on a connection of its own."""
        ((_, bearer),) = self.metadata
        head = (
            f"POST /seti.v1.GameService/{method} HTTP/1.1\r\nhost: {self._gateway}\r\n{headers}\r\n"
            f"authorization: {bearer}\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        host, port = self._gateway.split(":")
        try:
            reader, writer = await asyncio.open_connection(host, port)
            with closing(writer):
                writer.write(head.encode() + body)
                if not (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 200"):
                    raise LoadError(f"{method} was refused: {await _chunk(reader)!r}")
                yield reader
        except (OSError, EOFError) as error:
            raise LoadError(f"{method} lost its connection: {error}") from None


async def _chunk(reader: asyncio.StreamReader) -> bytes:
    size = int(await reader.readuntil(b"\r\n"), 16)
    return (await reader.readexactly(size + 2))[:size]


def _outline(update: dict[str, Any]) -> Update:
    """As much of an update as a table looks at."""
    return Update(
        version=update["version"],
        previous_version=update["previousVersion"],
        status=update["status"],
        legal_actions=[Action()] * len(update["legalActions"]),
    )
