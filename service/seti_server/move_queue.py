"""Where moves wait when a replica has more than it can do, and how far behind that puts it.

grpc.aio takes new calls one at a time, and needs some four passes of the event loop for each. If a
pass served every move that was ready, a busy replica would hardly take any. So only a few moves
begin in a pass, and the players whose moves wait take turns.
"""

import asyncio
import math
import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field

from seti.v1.errors_pb2 import ERROR_REASON_OVERLOADED
from seti_server.errors import RefusalError
from seti_server.metrics import Metrics

# Times are in seconds.
SAMPLE_INTERVAL = 0.05
# Fewer would cost CPU, since moves that begin together share a round trip to Redis.
MOVES_PER_PASS = 32
# So that one player's many games don't make the passes long for everyone else.
_MOVES_PER_PLAYER = 8
# While new calls keep coming, they go first: most are seats that resume, with their clocks running.
# So many moves then begin in so many passes.
MOVES_BESIDE_CALLS, _PASSES_BESIDE_CALLS = 8, 32
# After this many passes without a new call, none was waiting.
_PASSES_PER_CALL = 32
# A new call is taken within the time that this many moves wait.
_MOVES_PER_CALL_WAIT = 30
# Anything shorter is the usual jitter, and is not worth accounting for.
_SHORTEST_DELAY = 0.03
_LONGEST_DELAY = 30.0
# A move takes about this many passes of the loop, and a timer is late by about one.
_PASSES_PER_MOVE = 4
# The weight of a sample in the mean wait, which then covers about a second.
_SAMPLE_WEIGHT = 0.05
_RETRY_AFTER = 2.0


@dataclass(slots=True)
class _WaitingPlayer:
    # When the player went to the back of the queue.
    since: float
    moves: deque[tuple[asyncio.Future[None], float]] = field(default_factory=deque)


class MoveQueue:
    def __init__(self, most_delay: float, metrics: Metrics) -> None:
        """A replica is overloaded while moves wait for longer than `most_delay`, unless zero."""
        self._most_delay = most_delay or math.inf
        self._metrics = metrics
        self._loop = asyncio.get_running_loop()
        self._waiting: OrderedDict[str, _WaitingPlayer] = OrderedDict()
        self._begun = 0
        self._passes_skipped = 0
        self._passes_since_call = _PASSES_PER_CALL
        self._calls_since = 0.0
        self._sampled_at = math.inf
        self._last_stall = 0.0
        self._mean_wait = 0.0

    async def turn_of(self, player_id: str) -> None:
        """Wait until the player's move may begin."""
        if not self._begun and not self._waiting:
            self._loop.call_soon(self._next_pass)
        if not self._waiting and self._begun < self._most_moves():
            self._begun += 1
            return
        turn, now = self._loop.create_future(), time.monotonic()
        self._waiting.setdefault(player_id, _WaitingPlayer(now)).moves.append((turn, now))
        await turn

    def note_call(self) -> float:
        """A new call has begun. Returns how long it may have waited in gRPC, behind others."""
        now = time.monotonic()
        if not self._waiting or not self._calls_are_coming():
            self._calls_since = now
        self._passes_since_call = 0
        return self._call_wait(now)

    def stall(self) -> float:
        """For how long the event loop has just stood still, so that messages lay unread."""
        overdue = time.monotonic() - self._sampled_at - SAMPLE_INTERVAL
        stall = max(overdue, self._last_stall)
        return min(stall, _LONGEST_DELAY) if stall > _SHORTEST_DELAY else 0

    def delay(self) -> float:
        """The longest that an answer may have been waiting for this replica."""
        now = time.monotonic()
        oldest = min((player.moves[0][1] for player in self._waiting.values()), default=now)
        delay = now - oldest + self._call_wait(now) + self.stall()
        return min(delay, _LONGEST_DELAY) if delay > _SHORTEST_DELAY else 0

    def check_capacity(self) -> None:
        """Refuse new work if the replica has been behind for a while."""
        if self._mean_wait > self._most_delay:
            raise RefusalError(
                ERROR_REASON_OVERLOADED,
                "This server is too busy for new games. Running games go on. "
                f"Try again in {_RETRY_AFTER:g} s.",
                retry_after=_RETRY_AFTER,
            )

    async def sample(self) -> None:
        """Call this every SAMPLE_INTERVAL."""
        now = time.monotonic()
        self._last_stall = max(now - self._sampled_at - SAMPLE_INTERVAL, 0)
        self._sampled_at = now
        wait = self._turn_wait(now) + _PASSES_PER_MOVE * self._last_stall
        # Capped, so that a single stall is no overload.
        self._mean_wait += _SAMPLE_WEIGHT * (min(wait, 2 * self._most_delay) - self._mean_wait)
        self._metrics.move_delay.set(wait)

    def _turn_wait(self, now: float) -> float:
        """How long a player waits for a turn. One player's many moves hardly add to it."""
        return now - next(iter(self._waiting.values())).since if self._waiting else 0

    def _call_wait(self, now: float) -> float:
        if not self._calls_are_coming():
            return 0
        return min(now - self._calls_since, _MOVES_PER_CALL_WAIT * self._turn_wait(now))

    def _calls_are_coming(self) -> bool:
        return self._passes_since_call < _PASSES_PER_CALL

    def _most_moves(self) -> int:
        return MOVES_BESIDE_CALLS if self._calls_are_coming() else MOVES_PER_PASS

    def _next_pass(self) -> None:
        self._begun = 0
        self._passes_since_call += 1
        if not self._waiting:
            return
        if self._calls_are_coming() and self._passes_skipped < _PASSES_BESIDE_CALLS:
            self._passes_skipped += 1
        else:
            self._passes_skipped = 0
            self._begin_moves()
        self._loop.call_soon(self._next_pass)

    def _begin_moves(self) -> None:
        now = time.monotonic()
        most = min(self._most_moves(), _MOVES_PER_PLAYER * len(self._waiting))
        while self._waiting and self._begun < most:
            player_id, player = self._waiting.popitem(last=False)
            turn, _ = player.moves.popleft()
            if not turn.cancelled():
                turn.set_result(None)
            self._begun += 1
            if player.moves:
                player.since, self._waiting[player_id] = now, player
