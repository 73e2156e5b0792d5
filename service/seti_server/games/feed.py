"""What one stream has been told of a game, and what it is told next."""

from typing import Protocol

from seti_records.endings import ENDINGS
from seti_server.errors import RefusalError
from seti_server.games.event_batch import EventBatch
from seti_server.games.extras import Extras
from seti_server.games.position import CommittedPosition
from seti_server.games.snapshots import not_seated


class Receiver(Protocol):
    def send_update(self, update: bytes, *, last: bool) -> None: ...

    def end(self, refusal: RefusalError) -> None: ...


# Updates made for one commit, by everything that they depend on. Spectators share theirs.
SharedUpdates = dict[tuple[int | None, int, bool, Extras], bytes]


class Feed:
    def __init__(
        self,
        receiver: Receiver,
        after_version: int,
        *,
        player_id: str = "",
        seat: int | None = None,
        decisions_only: bool = False,
        extras: Extras,
    ) -> None:
        self.receiver = receiver
        self.sent_version = after_version
        self._player_id = player_id
        self._seat = seat
        self._decisions_only = decisions_only
        self._extras = extras
        self._unsent = b""
        self._sent_revision = 0
        self._seen_revision = 0
        self._sent_decision = 0
        self._out = False

    def advance(
        self, position: CommittedPosition, batch: EventBatch, now: int, shared: SharedUpdates
    ) -> bool:
        """Take in a new position and the events that led to it. False ends the feed."""
        seat = self._seat
        self._unsent += batch.told_to(seat)
        wanted = not self._decisions_only or position.over or not self._sent_revision
        if seat is not None and position.changed_revision != self._seen_revision:
            self._seen_revision = position.changed_revision
            holder = position.game.seats[seat]
            # After leaving, the seat's secrets may be someone else's.
            if holder.player_id != self._player_id:
                self.receiver.end(not_seated(position.game.id))
                return False
            if holder.status in ENDINGS and not self._out:
                wanted = self._out = True
        if seat == position.actor and position.stored.decision_version != self._sent_decision:
            self._sent_decision = position.stored.decision_version
            wanted = True
        if wanted:
            self._send(position, now, shared)
        return not position.over

    def _send(self, position: CommittedPosition, now: int, shared: SharedUpdates) -> None:
        with_game = position.changed_revision != self._sent_revision
        key = (self._seat, self.sent_version, with_game, self._extras)
        update = shared.get(key)
        if update is None:
            update = shared[key] = position.update(
                self._seat,
                self.sent_version,
                self._unsent,
                now,
                with_game=with_game,
                extras=self._extras,
            )
        self._unsent = b""
        self.sent_version, self._sent_revision = position.version, position.changed_revision
        self.receiver.send_update(update, last=position.over)
