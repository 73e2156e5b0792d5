"""A gateway, called as the site calls it, with the same methods as a replica."""

import gzip
import json
import ssl
import struct
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import urllib3
from google.protobuf import descriptor_pool, json_format
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from loadtest.suite.by_grpc import Metadata
from seti.v1.game_service_pb2 import (
    Answer,
    Attach,
    FollowGameRequest,
    PlayResponse,
    SubmitActionRequest,
)

# A stream's message comes after its flags and its length.
_PREFIX = struct.Struct(">BI")
_COMPRESSED, _END_OF_STREAM = 1, 2
_CALL = {"content-type": "application/json", "accept-encoding": "gzip"}
_STREAM = {"content-type": "application/connect+json", "connect-accept-encoding": "gzip"}
_IDLE_CONNECTIONS = 1000
_LONGEST_SILENCE = 60


class HttpError(Exception):
    """A call was refused, or its connection broke."""


def is_url(address: str) -> bool:
    return address.startswith(("http://", "https://"))


class HttpEndpoint:
    def __init__(self, url: str, ca: str | None) -> None:
        trusting = ssl.create_default_context(cadata=ca)
        pool = urllib3.PoolManager(maxsize=_IDLE_CONNECTIONS, retries=False, ssl_context=trusting)
        service = partial(_HttpService, pool, url.rstrip("/"))
        self.games = service("GameService")
        self.lobby = service("LobbyService")
        self.matchmaking = service("MatchmakingService")
        self.players = service("PlayerService")

    def play(self, attach: Attach, metadata: Metadata) -> "_HttpPlayStream":
        attach.include_labels = attach.include_facts = True
        return _HttpPlayStream(self.games, attach, metadata)


class _HttpService:
    """Like a gRPC stub."""

    def __init__(self, pool: urllib3.PoolManager, url: str, name: str) -> None:
        self._pool = pool
        self._service = descriptor_pool.Default().FindServiceByName(f"seti.v1.{name}")
        self._url = f"{url}/{self._service.full_name}"

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self._call, name)

    def _call(
        self, name: str, request: Message, metadata: Metadata = (), timeout: int = _LONGEST_SILENCE
    ) -> Any:
        method = self._service.methods_by_name[name]
        kind, streams = GetMessageClass(method.output_type), method.server_streaming
        body = json_format.MessageToJson(request).encode()
        with _as_http_errors():
            response = self._pool.request(
                "POST",
                f"{self._url}/{name}",
                body=_PREFIX.pack(0, len(body)) + body if streams else body,
                headers=(_STREAM if streams else _CALL) | dict(metadata),
                timeout=timeout,
                preload_content=not streams,
            )
            if response.status != 200:
                raise HttpError(f"{response.status}: {response.data[:200]!r}")
        return _HttpStream(response, kind) if streams else _parsed(response.data, kind)


class _HttpStream:
    def __init__(self, response: urllib3.BaseHTTPResponse, kind: type[Message]) -> None:
        self._response = response
        self._kind = kind

    def __iter__(self) -> Iterator[Any]:
        while True:
            with _as_http_errors():
                flags, size = _PREFIX.unpack(self._response.read(_PREFIX.size))
                data = self._response.read(size)
            if flags & _COMPRESSED:
                data = gzip.decompress(data)
            if flags & _END_OF_STREAM:
                if error := json.loads(data).get("error"):
                    raise HttpError(f"{error['code']}: {error['message']}")
                return
            yield _parsed(data, self._kind)

    def cancel(self) -> None:
        self._response.close()


class _HttpPlayStream:
    """FollowGame and SubmitAction, in the shape of the two-way stream."""

    def __init__(self, games: _HttpService, attach: Attach, metadata: Metadata) -> None:
        self._updates: _HttpStream = games.FollowGame(FollowGameRequest(attach=attach), metadata)
        self._submit = partial(games.SubmitAction, metadata=metadata)
        self._game_id = attach.game_id
        self._accepted: deque[PlayResponse] = deque()

    def __iter__(self) -> Iterator[PlayResponse]:
        for response in self._updates:
            if response.HasField("update"):
                yield PlayResponse(update=response.update)
            while self._accepted:
                yield self._accepted.popleft()

    def answer(self, answer: Answer) -> None:
        reply = self._submit(SubmitActionRequest(game_id=self._game_id, answer=answer))
        self._accepted.append(PlayResponse(accepted=reply.accepted))

    def cancel(self) -> None:
        self._updates.cancel()


def _parsed(data: bytes, kind: type[Message]) -> Message:
    return json_format.Parse(data, kind(), ignore_unknown_fields=True)


@contextmanager
def _as_http_errors() -> Iterator[None]:
    try:
        yield
    except (urllib3.exceptions.HTTPError, struct.error) as error:
        raise HttpError(f"the connection failed: {type(error).__name__}") from None
