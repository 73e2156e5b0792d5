"""A game as of one commit, and the updates that describe it."""

from functools import cache, lru_cache

import seti_engine as engine
from seti.v1.facts_pb2 import Facts
from seti.v1.game_pb2 import ABORT_REASON_FAULT, GAME_STATUS_RUNNING
from seti.v1.game_service_pb2 import Update
from seti.v1.storage_pb2 import StoredGame
from seti_server.games.encoding import field, tag
from seti_server.games.extras import Extras
from seti_server.games.labels import labels_for
from seti_server.games.snapshots import OVER, clocks_at
from seti_server.games.store import LoadedGame

_GAME = tag(Update.GAME_FIELD_NUMBER)
_FACTS = tag(Update.FACTS_FIELD_NUMBER)
_VIEW = tag(Update.VIEW_FIELD_NUMBER)
_LEGAL_ACTIONS = tag(Update.LEGAL_ACTIONS_FIELD_NUMBER)
# More than nearly any game has.
_VERSIONS = 2000


class CommittedPosition:
    """Never changed once made: the next commit starts from a fresh parse of `snapshot`."""

    __slots__ = (
        "_common_at",
        "_common_fields",
        "_facts",
        "_legal",
        "_views",
        "actor",
        "changed_revision",
        "commit_id",
        "game",
        "over",
        "snapshot",
        "stored",
        "version",
    )

    def __init__(self, commit_id: bytes, snapshot: bytes, stored: StoredGame) -> None:
        self.commit_id = commit_id
        self.snapshot = snapshot
        self.stored = stored
        self.game = game = stored.game
        self.version = game.version
        self.changed_revision = stored.changed_revision
        self.over = game.status in OVER
        running = game.status == GAME_STATUS_RUNNING
        self.actor = engine.to_act(stored.state) if running else None
        self._legal: engine.LegalActions | None = None
        self._views: engine.SerializedViews | None = None
        self._facts: dict[int | None, Facts] = {}
        self._common_at, self._common_fields = -1, b""

    @property
    def legal(self) -> engine.LegalActions:
        if self._legal is None:
            self._legal = engine.legal_actions(self.stored.state)
        return self._legal

    @property
    def bot_to_act(self) -> bool:
        return self.actor is not None and self.game.seats[self.actor].built_in_bot

    def is_of(self, loaded: LoadedGame) -> bool:
        return loaded.commit_id == self.commit_id and loaded.snapshot == self.snapshot

    def view(self, seat: int | None) -> bytes:
        """A serialized View. Empty before the start, and if the engine has failed on this state."""
        if self._views is None:
            if not self.version or self.game.abort_reason == ABORT_REASON_FAULT:
                return b""
            self._views = engine.SerializedViews(self.stored.state)
        return self._views.of(seat)

    def update(
        self,
        seat: int | None,
        after_version: int,
        events: bytes,
        now: int,
        *,
        with_game: bool,
        extras: Extras,
    ) -> bytes:
        """A serialized Update. With `EventBatch`, this alone decides what a seat is sent.

        `events` are those since `after_version`, as `EventBatch.told_to` gives them for this seat.
        """
        parts = [self._common(now), _addressed(seat, after_version), events]
        if with_game:
            parts.append(field(_GAME, self.game.SerializeToString()))
        if view := self.view(seat):
            parts.append(field(_VIEW, view))
            if extras.facts:
                parts.append(field(_FACTS, self._facts_of(seat).SerializeToString()))
            if seat is not None and seat == self.actor:
                parts.append(_asked(self.stored.decision_version))
                parts += map(_offered, self.legal.encoded)
        update = b"".join(parts)
        if extras.has_words:
            shown = Update.FromString(update)
            needs_facts = shown.legal_actions or (view and extras.position_text)
            facts = self._facts_of(seat) if needs_facts else None
            update += labels_for(shown, self.game, extras, facts).SerializeToString()
        return update

    def _facts_of(self, seat: int | None) -> Facts:
        """They cost more than a move, so they are worked out once, however often they are sent."""
        if seat not in self._facts:
            self._facts[seat] = engine.facts(engine.view(self.stored.state, seat))
        return self._facts[seat]

    def _common(self, now: int) -> bytes:
        """The fields that are the same for everyone who is sent an update at this moment."""
        if now != self._common_at:
            clocks = clocks_at(self.stored, now)
            common = Update(version=self.version, status=self.game.status, clocks_ms=clocks)
            self._common_at, self._common_fields = now, common.SerializeToString()
        return self._common_fields


@cache
def _offered(action: bytes) -> bytes:
    """The game's pieces bound the number of actions."""
    return field(_LEGAL_ACTIONS, action)


@lru_cache(_VERSIONS)
def _asked(decision_version: int) -> bytes:
    return Update(decision_version=decision_version).SerializeToString()


@lru_cache(5 * _VERSIONS)
def _addressed(seat: int | None, after_version: int) -> bytes:
    return Update(seat=seat, previous_version=after_version).SerializeToString()
