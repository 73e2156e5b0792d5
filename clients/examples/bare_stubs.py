"""A random player on generated gRPC stubs alone: it registers, queues, plays and reconnects.

    python -m grpc_tools.protoc -Iproto --python_out=. --grpc_python_out=. proto/seti/v1/*.proto
    SETI_SERVER=127.0.0.1:50051 python bare_stubs.py

The first line is needless where seti-server is installed. docs/protocol.md explains each step.
"""

import os
import queue
import random
import sys
import time
import uuid
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import grpc

from seti.v1 import game_pb2, game_service_pb2, matchmaking_service_pb2, player_service_pb2
from seti.v1.errors_pb2 import (
    ERROR_REASON_GAME_OVER,
    ERROR_REASON_SEAT_OUT,
    ERROR_REASON_STALE_VERSION,
)
from seti.v1.game_service_pb2_grpc import GameServiceStub
from seti.v1.matchmaking_service_pb2_grpc import MatchmakingServiceStub
from seti.v1.player_service_pb2_grpc import PlayerServiceStub

T = TypeVar("T")

OVER = (game_pb2.GAME_STATUS_FINISHED, game_pb2.GAME_STATUS_ABORTED)
BROKEN_CONNECTION = ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "INTERNAL", "UNKNOWN")
# An update follows these refusals. Any other means a bug in the answer.
TOO_LATE = (ERROR_REASON_STALE_VERSION, ERROR_REASON_SEAT_OUT, ERROR_REASON_GAME_OVER)
OPTIONS = [
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.max_reconnect_backoff_ms", 2_000),
    ("grpc.http2.bdp_probe", 0),
]


def choose(update: game_service_pb2.Update) -> int:
    """Your bot goes here. `update.view` is the position."""
    return random.randrange(len(update.legal_actions))


class Player:
    def __init__(self, server: str) -> None:
        self.channel = grpc.insecure_channel(server, OPTIONS)
        self.metadata: tuple[tuple[str, str], ...] = ()
        self.failures = 0
        self.version = 0

    def persist(self, attempt: Callable[[], T | None]) -> T:
        """Repeat a call or a stream until it has a result. The protocol makes that safe."""
        while True:
            try:
                if (result := attempt()) is not None:
                    return result
            except grpc.RpcError as error:
                if error.code() == grpc.StatusCode.OUT_OF_RANGE:
                    self.version = 0  # The server's store has lost moves.
                elif error.code().name not in BROKEN_CONNECTION or self.failures > 30:
                    sys.exit(f"{error.code().name}: {error.details()}")
            time.sleep(random.uniform(0, min(3, 0.1 * 2**self.failures)))
            self.failures += 1

    def register(self, name: str) -> str:
        request = player_service_pb2.RegisterPlayerRequest(name=name, request_id=str(uuid.uuid4()))
        players = PlayerServiceStub(self.channel)
        return self.persist(lambda: players.RegisterPlayer(request, timeout=20)).token

    def queue(self) -> str | None:
        request = matchmaking_service_pb2.QueueRequest(
            time_control=game_pb2.TimeControl(bank_ms=300_000, increment_ms=5_000),
            fill_after_ms=int(os.environ.get("SETI_FILL_AFTER_MS", 5_000)),
        )
        for response in MatchmakingServiceStub(self.channel).Queue(request, metadata=self.metadata):
            self.failures = 0
            if response.HasField("matched"):
                self.version = 0
                return response.matched.id
            if response.HasField("withdrawn"):
                sys.exit("Another client with this token took the ticket.")
        return None

    def play(self, game_id: str) -> game_service_pb2.Update | None:
        """Play on one stream, and return the last update if the game ends on it."""
        attach = game_service_pb2.Attach(
            game_id=game_id, after_version=self.version, mode=game_service_pb2.UPDATE_MODE_DECISIONS
        )
        requests: queue.SimpleQueue[game_service_pb2.PlayRequest | None] = queue.SimpleQueue()
        requests.put(game_service_pb2.PlayRequest(attach=attach))
        stream = GameServiceStub(self.channel).Play(
            iter(requests.get, None), metadata=self.metadata
        )
        answered = None  # Afresh for each stream: an answer may have been lost with the last one.
        try:
            for response in stream:
                self.failures = 0
                if response.HasField("refused") and response.refused.error.reason not in TOO_LATE:
                    sys.exit(f"The answer has a bug: {response.refused.error.message}")
                if not response.HasField("update"):
                    continue
                update = response.update
                self.version = update.version
                if update.status in OVER:
                    return update
                if update.legal_actions and update.decision_version != answered:
                    answered = update.decision_version
                    answer = game_service_pb2.Answer(
                        version=update.version, action_index=choose(update)
                    )
                    requests.put(game_service_pb2.PlayRequest(answer=answer))
        finally:
            requests.put(None)
        return None


def main(player: Player) -> None:
    name = os.environ.get("SETI_NAME", f"python-{uuid.uuid4().hex[:8]}")
    token = os.environ.get("SETI_TOKEN") or player.register(name)
    player.metadata = (("authorization", f"Bearer {token}"),)
    while True:  # A match is aborted if someone else never shows up.
        last = player.persist(partial(player.play, player.persist(player.queue)))
        if last.status == game_pb2.GAME_STATUS_FINISHED:
            result = last.game.results[last.seat]
            print(f"Game {last.game.id}: rank {result.rank}, {result.score} points")
            return


if __name__ == "__main__":
    me = Player(os.environ.get("SETI_SERVER", "127.0.0.1:50051"))
    # With a stream still open, gRPC's threads can keep a crashed program from ending.
    with me.channel:
        main(me)
