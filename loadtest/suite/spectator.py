"""A user who finds a running game in the lobby, and watches it to its end."""

import random
import time

from locust import between, task

from loadtest.suite.visitor import CALL_TIMEOUT, ProtocolError, Visitor, check_follows
from seti.v1.game_pb2 import GameStatus
from seti.v1.game_service_pb2 import WatchGameRequest
from seti.v1.lobby_service_pb2 import ListGamesRequest


class Spectator(Visitor):
    weight = 1
    wait_time = between(0.2, 1)

    @task
    def watch_a_game(self) -> None:
        games = []
        with self.errors_as("list games"):
            start = time.perf_counter()
            request = ListGamesRequest(status=GameStatus.GAME_STATUS_RUNNING)
            lobby = self.any_replica().lobby
            page = lobby.ListGames(request, metadata=self.metadata, timeout=CALL_TIMEOUT)
            self.report("list games", start, page.ByteSize())
            games = list(page.games)
        if games:
            request_to_watch = WatchGameRequest(game_id=random.choice(games).id)
            with self.errors_as("watch"):
                while not self._watch(request_to_watch):
                    pass

    def _watch(self, request: WatchGameRequest) -> bool:
        """Whether the game is over. If not, the request now says where to resume."""
        opened: float | None = time.perf_counter()
        stream = self.any_replica().games.WatchGame(request, metadata=self.metadata)
        try:
            for response in stream:
                if not response.HasField("update"):
                    continue
                update = response.update
                check_follows(update, request.after_version)
                if update.view.HasField("secrets") or update.legal_actions:
                    raise ProtocolError("a spectator was shown a seat's secrets")
                if opened is not None:
                    self.report("watch", opened, update.ByteSize())
                    opened = None
                if update.status != GameStatus.GAME_STATUS_RUNNING:
                    return True
                request.after_version = update.version
                if self.wants_to_reconnect():
                    return False
        finally:
            stream.cancel()
        raise ProtocolError("the stream ended before the game")
