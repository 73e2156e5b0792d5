"""A user who queues, and plays whole games of random legal moves, thinking before each."""

import random
import time
from contextlib import suppress
from dataclasses import dataclass

import grpc
from locust import task

from loadtest.suite.by_http import HttpError
from loadtest.suite.visitor import CALL_TIMEOUT, ProtocolError, Visitor, check_follows
from seti.v1 import game_service_pb2 as api
from seti.v1.game_pb2 import Game, GameStatus, SeatStatus, TimeControl
from seti.v1.matchmaking_service_pb2 import CancelTicketRequest, QueueRequest

# Only tickets with the same clock meet, and no person asks for this one.
_CLOCK = TimeControl(bank_ms=1_801_000, increment_ms=5001)
_MOST_BREAKS_IN_A_ROW = 20
_OVER = (GameStatus.GAME_STATUS_FINISHED, GameStatus.GAME_STATUS_ABORTED)


@dataclass
class _CurrentGame:
    """What a player remembers of its game from one stream to the next."""

    game_id: str
    rated: bool
    started: float
    version: int = 0
    breaks: int = 0
    over: bool = False


class Player(Visitor):
    weight = 4
    _game: _CurrentGame | None = None

    @task
    def play_a_game(self) -> None:
        with self.errors_as("time to match"):
            game = self._find_match()
            self._game = _CurrentGame(game.id, game.rated, time.perf_counter())
        current, opening = self._game, "attach"
        while current and not current.over and current.breaks < _MOST_BREAKS_IN_A_ROW:
            current.breaks += 1
            with self.errors_as("play stream"):
                self._play(current, opening)
            opening = "reconnect"
        self._game = None

    def on_stop(self) -> None:
        """Leave no ticket behind."""
        if self.metadata and not self._game:
            with suppress(grpc.RpcError, HttpError):
                cancel = self.any_replica().matchmaking.CancelTicket
                cancel(CancelTicketRequest(), metadata=self.metadata, timeout=CALL_TIMEOUT)

    def _find_match(self) -> Game:
        start = time.perf_counter()
        request = QueueRequest(players=[self.options.table_size], time_control=_CLOCK)
        stream = self.any_replica().matchmaking.Queue(request, metadata=self.metadata)
        try:
            for response in stream:
                if response.HasField("matched"):
                    self.report("time to match", start)
                    matched: Game = response.matched
                    return matched
        finally:
            stream.cancel()
        raise ProtocolError("the queue's stream ended without a match")

    def _play(self, current: _CurrentGame, opening: str) -> None:
        """Play on one stream, until the game ends or this player chooses to drop the stream."""
        # Half are screens, and half are bots.
        mode = random.choice((api.UPDATE_MODE_ALL, api.UPDATE_MODE_DECISIONS))
        attach = api.Attach(game_id=current.game_id, after_version=current.version, mode=mode)
        opened: float | None = time.perf_counter()
        stream = self.any_replica().play(attach, self.metadata)
        # When each answer that awaits its confirmation was due, by the version answered.
        due: dict[int, float] = {}
        decided = 0
        try:
            for response in stream:
                if response.HasField("refused"):
                    raise ProtocolError(f"refused: {response.refused.error.message}")
                if response.HasField("accepted"):
                    self._confirm(response.accepted, due)
                if not response.HasField("update"):
                    continue
                update = response.update
                check_follows(update, current.version)
                current.version, current.breaks = update.version, 0
                if opened is not None:
                    self.report(opening, opened, update.ByteSize())
                    opened = None
                if update.status in _OVER:
                    self._finish(current, update)
                elif update.legal_actions and update.decision_version != decided:
                    if self.wants_to_reconnect():
                        return
                    decided, due[update.version] = update.decision_version, self._think()
                    index = random.randrange(len(update.legal_actions))
                    stream.answer(api.Answer(version=update.version, action_index=index))
        finally:
            stream.cancel()
        if due or not current.over:
            raise ProtocolError("the stream ended before the game, or left an answer unconfirmed")

    def _think(self) -> float:
        """Returns when the answer was due, so that a late wake-up counts as latency."""
        seconds = random.uniform(0, 2 * self.options.think_ms / 1000)
        due = time.perf_counter() + seconds
        while (early := due - time.perf_counter()) > 0:
            time.sleep(max(early, 0.001))
        return due

    def _confirm(self, accepted: api.Accepted, due: dict[int, float]) -> None:
        if accepted.answered_version not in due or accepted.version <= accepted.answered_version:
            raise ProtocolError("an answer was confirmed that had not been given")
        self.report("move", due.pop(accepted.answered_version))

    def _finish(self, current: _CurrentGame, update: api.Update) -> None:
        current.over, game = True, update.game
        if update.status == GameStatus.GAME_STATUS_ABORTED:
            raise ProtocolError("a game was aborted")
        if game.seats[update.seat].status != SeatStatus.SEAT_STATUS_JOINED:
            raise ProtocolError("a seat was put out of its game")
        if len(game.results) != self.options.table_size or game.rated != current.rated:
            raise ProtocolError("a game ended without the results that its match promised")
        if update.seat == 0:
            self.report("whole game", current.started)
