"""The writing side of a game's stream. gRPC allows one writer, and the game mustn't wait for it."""

import asyncio
import random
from collections import deque

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_service_pb2 import PlayResponse, Refused
from seti_server.errors import RefusalError
from seti_server.games.encoding import field, tag
from seti_server.limits import RateLimit
from seti_server.rpc.calls import Call

# PlayResponse, FollowGameResponse and WatchGameResponse number their common fields alike.
_UPDATE = tag(PlayResponse.UPDATE_FIELD_NUMBER)
# All of a client's streams together may have the backlog of this many.
FULL_BACKLOGS = 16


class StreamWriter:
    def __init__(self, call: Call, calls: RateLimit) -> None:
        self._call = call
        self._calls = calls
        self._streams = call.streams
        self._streams.follow(call, call.game_id)
        self._loop = asyncio.get_running_loop()
        self._messages: deque[bytes] = deque()
        self._backlog = 0
        self._limit = call.settings.max_backlog_bytes
        self._last = False
        self._answering = False
        self._waiter: asyncio.Future[None] | None = None
        self._written_at = self._loop.time()
        self._timer: asyncio.TimerHandle | None = None

    def send_update(self, update: bytes, *, last: bool) -> None:
        self._last = last
        self._queue(field(_UPDATE, update))
        try:
            self._streams.charge(self._call)
        except RefusalError as refusal:
            self.end(refusal)

    def expect_reply(self) -> None:
        """Keep the stream open for the reply, even if the game ends first."""
        self._answering = True

    def accept(self, answered_version: int, version: int) -> None:
        """A write costs more than the move itself, so this joins an update that is waiting."""
        self._answering = False
        reply = PlayResponse()
        accepted = reply.accepted
        accepted.answered_version, accepted.version = answered_version, version
        message = reply.SerializeToString()
        if self._messages and self._messages[-1].startswith(_UPDATE):
            update = self._messages.pop()
            self._add_to_backlog(-len(update))
            message += update
        self._queue(message)

    def refuse(self, answered_version: int, refusal: RefusalError) -> None:
        self._answering = False
        refused = Refused(answered_version=answered_version, error=refusal.detail)
        self._queue(PlayResponse(refused=refused).SerializeToString())

    def end(self, refusal: RefusalError) -> None:
        self._call.end(refusal)

    async def run(self) -> None:
        """Write until the game's last update is out."""
        write, messages = self._call.write, self._messages
        if messages:
            self._calls.charge_for(self._call.client, messages[0])
        # Streams that were opened together mustn't all beat together.
        self._beat_in(self._call.heartbeat_interval * random.uniform(0.5, 1))
        try:
            while True:
                while messages:
                    message = messages.popleft()
                    self._add_to_backlog(-len(message))
                    await write(message)
                self._written_at = self._loop.time()
                if self._last and not self._answering:
                    return
                self._waiter = self._loop.create_future()
                await self._waiter
        finally:
            if self._timer:
                self._timer.cancel()

    def close(self) -> None:
        self._add_to_backlog(-self._backlog)
        self._messages.clear()

    def _add_to_backlog(self, size: int) -> None:
        self._backlog += size
        self._streams.backlog += size

    def _is_too_far_behind(self) -> bool:
        """Past its own limit; or with more than its part of a client's backlog that is full."""
        streams, most = self._streams, self._limit * FULL_BACKLOGS
        return self._backlog > self._limit or (
            streams.backlog > most and self._backlog * len(streams.calls) > most
        )

    def _queue(self, message: bytes) -> None:
        if self._backlog and self._limit and self._is_too_far_behind():
            self.end(
                RefusalError(
                    ErrorReason.ERROR_REASON_SLOW_READER,
                    "You left too many messages unread. Attach again from the last version read.",
                )
            )
            return
        self._messages.append(message)
        self._add_to_backlog(len(message))
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def _beat_in(self, delay: float) -> None:
        self._timer = self._loop.call_later(delay, self._beat)

    def _beat(self) -> None:
        interval = self._call.heartbeat_interval
        idle = self._loop.time() - self._written_at
        if idle < interval / 2:
            self._beat_in(interval - idle)
            return
        if not self._backlog:
            beat = PlayResponse(heartbeat=self._call.heartbeat())
            self._queue(beat.SerializeToString())
        self._beat_in(interval)
