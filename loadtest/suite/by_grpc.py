"""A replica, as the users call it."""

import queue
from collections.abc import Iterator

import grpc

from loadtest.channels import CHANNEL_OPTIONS
from seti.v1.game_service_pb2 import Answer, Attach, PlayRequest, PlayResponse
from seti.v1.game_service_pb2_grpc import GameServiceStub
from seti.v1.lobby_service_pb2_grpc import LobbyServiceStub
from seti.v1.matchmaking_service_pb2_grpc import MatchmakingServiceStub
from seti.v1.player_service_pb2_grpc import PlayerServiceStub

Metadata = tuple[tuple[str, str], ...]


class GrpcEndpoint:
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

    def play(self, attach: Attach, metadata: Metadata) -> "_GrpcPlayStream":
        return _GrpcPlayStream(self.games, attach, metadata)


class _GrpcPlayStream:
    def __init__(self, games: GameServiceStub, attach: Attach, metadata: Metadata) -> None:
        self._requests: queue.Queue[PlayRequest | None] = queue.Queue()
        self._requests.put(PlayRequest(attach=attach))
        self._stream = games.Play(iter(self._requests.get, None), metadata=metadata)

    def __iter__(self) -> Iterator[PlayResponse]:
        return self._stream

    def answer(self, answer: Answer) -> None:
        self._requests.put(PlayRequest(answer=answer))

    def cancel(self) -> None:
        self._stream.cancel()
        self._requests.put(None)
