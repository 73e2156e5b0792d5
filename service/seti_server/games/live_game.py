"""One game on one replica: a cached position, the streams that follow it, and its commits."""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import seti_engine as engine
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import AbortReason, GameStatus
from seti.v1.storage_pb2 import StoredEntry, StoredGame
from seti_server.background import Background
from seti_server.errors import RefusalError
from seti_server.games.clock import GameClock
from seti_server.games.event_batch import EventBatch
from seti_server.games.extras import Extras
from seti_server.games.feed import Feed, SharedUpdates
from seti_server.games.ids import game_not_found
from seti_server.games.pending_commit import PendingCommit
from seti_server.games.position import CommittedPosition
from seti_server.games.snapshots import events_of, read_log, read_snapshot, version_ahead
from seti_server.games.store import Commit, GameStore, partition_of
from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.move_queue import MoveQueue
from seti_server.store.packing import pack

Change = Callable[[PendingCommit, CommittedPosition], None]


@dataclass(frozen=True)
class GameServices:
    """What all the live games of a replica share."""

    store: GameStore
    clock: GameClock
    moves: MoveQueue
    metrics: Metrics
    background: Background
    abandon_ms: int
    keep_ms: int
    on_change: Callable[[int], None]
    on_bot_turn: Callable[["LiveGame"], None]


class LiveGame:
    def __init__(self, game_id: str, services: GameServices) -> None:
        self.game_id = game_id
        self.partition = partition_of(game_id)
        self.position: CommittedPosition | None = None
        self.feeds: list[Feed] = []
        self.watching = False
        self.used = True
        # How many tasks hold on to this game between its commits.
        self.pins = 0
        self.lock = asyncio.Lock()
        self._services = services
        self._waking = False

    async def create(self, pending: PendingCommit) -> bool:
        """Store the game's first commit, unless the game exists."""
        async with self.lock:
            return await self._commit(pending, b"")

    async def change(self, change: Change, arrived_at: float | None = None) -> CommittedPosition:
        """Commit a change, prepared anew whenever another replica was first.

        A commit proves the cache right. Nothing else does, so a refusal, or finding that there is
        nothing to do, counts only after a look at the store.

        An answer is judged as of `arrived_at`, by `time.monotonic`. Anything else allows for an
        answer that is still waiting at some replica.
        """
        async with self.lock:
            self.used = True
            position, fresh = self.position, False
            while True:
                if position is None:
                    position, fresh = await self._refresh(), True
                now = await self._services.clock.checked_now(self.partition)
                try:
                    pending, asked = self._prepare(position, change, now, self._delay(arrived_at))
                except RefusalError:
                    if fresh:
                        raise
                    position = None
                    continue
                if not pending.touched:
                    if fresh:
                        return position
                    position = None
                elif await self._commit(pending, position.commit_id):
                    position, fresh = self.position, True
                    if asked and position:
                        return position
                else:
                    self._services.metrics.conflicts.inc()
                    position = None

    async def refresh(self) -> CommittedPosition:
        async with self.lock:
            return await self._refresh()

    async def since(self, version: int) -> tuple[CommittedPosition, list[engine.Event]]:
        """The newest position, and the events after that version."""
        async with self.lock:
            return await self._since(version)

    async def attach(self, feed: Feed) -> None:
        async with self.lock:
            self.watching = True
            position, events = await self._since(feed.sent_version)
            self.feeds += self._advance([feed], position, events)

    def detach(self, feed: Feed) -> None:
        self.used = True
        if feed in self.feeds:
            self.feeds.remove(feed)

    async def entries(self, after_version: int, up_to: int) -> list[StoredEntry]:
        entries = await self._services.store.log(self.game_id, after_version, up_to)
        return read_log(self.game_id, entries, up_to - after_version)

    def wake(self) -> None:
        """The game may have changed elsewhere."""
        if (self.feeds or self.lock.locked()) and not self._waking:
            self._waking = True
            self._services.background.spawn("follow a game", self._catch_up())

    async def _catch_up(self) -> None:
        async with self.lock:
            self._waking = False
            try:
                await self._refresh()
            except RefusalError:
                return

    async def _check_commit(self, commit_id: bytes) -> None:
        await self._catch_up()
        if self.position and self.position.commit_id == commit_id and self.position.bot_to_act:
            self._services.on_bot_turn(self)

    async def _since(self, version: int) -> tuple[CommittedPosition, list[engine.Event]]:
        self.used = True
        position = await self._refresh()
        if version > position.version:
            raise version_ahead(position.game, version)
        return position, events_of(await self.entries(version, position.version))

    def _delay(self, arrived_at: float | None) -> int:
        if arrived_at is not None:
            return int((time.monotonic() - arrived_at) * 1000)
        services = self._services
        return max(services.clock.delay(self.partition), int(services.moves.delay() * 1000))

    def _prepare(
        self, position: CommittedPosition, change: Change, now: int, delay: int
    ) -> tuple[PendingCommit, bool]:
        """The next commit, and whether it is the one asked for: an overdue deadline goes first."""
        pending = PendingCommit(StoredGame.FromString(position.snapshot), now, delay)
        try:
            if pending.enforce_deadline():
                return pending, False
            change(pending, position)
        except RefusalError:
            raise
        except Exception:
            self._note_fault()
            pending = PendingCommit(StoredGame.FromString(position.snapshot), now)
            pending.abort(AbortReason.ABORT_REASON_FAULT)
            if not pending.touched:
                raise
            return pending, False
        return pending, True

    async def _commit(self, pending: PendingCommit, parent_id: bytes) -> bool:
        services = self._services
        deadline = pending.seal(services.abandon_ms)
        commit = Commit(parent_id, os.urandom(8), pending.stored.SerializeToString())
        commit.deadline, commit.keep_ms = deadline, services.keep_ms
        if pending.entry is not None:
            pending.entry.parent_id = parent_id or commit.id
            commit.entry = pending.entry.SerializeToString()
        if pending.changed:
            commit.change = pack(pending.game)
            commit.finished = pending.game.status == GameStatus.GAME_STATUS_FINISHED
        try:
            if not await services.store.commit(self.game_id, commit):
                return False
        except BaseException:
            # It may have landed all the same, and a replica gets no wake-up from itself.
            services.background.spawn("check a commit", self._check_commit(commit.id))
            raise
        position = CommittedPosition(commit.id, commit.snapshot, pending.stored)
        self._adopt(position, pending.events)
        if pending.changed:
            self._report(pending, created=not parent_id)
            services.on_change(self.partition)
        if position.bot_to_act:
            services.on_bot_turn(self)
        return True

    async def _refresh(self) -> CommittedPosition:
        known = self.position
        log_from = known.version if known and self.feeds else None
        loaded = await self._services.store.load(
            self.game_id, log_from=log_from, watch=self.watching
        )
        if known and loaded and known.is_of(loaded):
            return known
        try:
            if loaded is None:
                raise game_not_found(self.game_id)
            stored = read_snapshot(self.game_id, loaded.snapshot)
            entries = read_log(self.game_id, loaded.entries, len(loaded.entries))
        except RefusalError as refusal:
            self.position = None
            self._end_feeds(refusal)
            raise
        position = CommittedPosition(loaded.commit_id, loaded.snapshot, stored)
        if known and self.feeds and not _continues(known, position, entries):
            log.warning("a game's history changed, as after a failover", game=self.game_id)
            message = "The store lost the newest moves of this game. Attach again."
            self._end_feeds(RefusalError(ErrorReason.ERROR_REASON_RECONNECT, message))
        self._adopt(position, events_of(entries))
        return position

    def _adopt(self, position: CommittedPosition, events: Sequence[engine.Event]) -> None:
        self.position = position
        if self.feeds:
            self.feeds = self._advance(self.feeds, position, events)

    def _advance(
        self, feeds: list[Feed], position: CommittedPosition, events: Sequence[engine.Event]
    ) -> list[Feed]:
        """The feeds that go on."""
        batch, now = EventBatch(events), self._services.clock.now(self.partition)
        shared: SharedUpdates = {}
        remaining = []
        for feed in feeds:
            try:
                if feed.advance(position, batch, now, shared):
                    remaining.append(feed)
            except Exception:
                self._note_fault()
                message = f"The server failed to show game {self.game_id}. Tell the operator."
                feed.receiver.end(RefusalError(ErrorReason.ERROR_REASON_INTERNAL, message))
                if not position.over:
                    self._services.background.spawn("check a game", self.change(_check_engine))
        return remaining

    def _end_feeds(self, refusal: RefusalError) -> None:
        feeds, self.feeds = self.feeds, []
        for feed in feeds:
            feed.receiver.end(refusal)

    def _note_fault(self) -> None:
        self._services.metrics.faults.inc()
        log.exception("fault in a game", game=self.game_id)

    def _report(self, pending: PendingCommit, *, created: bool) -> None:
        game, metrics = pending.game, self._services.metrics
        if pending.timed_out is not None:
            metrics.timeouts.inc()
            log.info("seat timed out", game=game.id, player=game.seats[pending.timed_out].player_id)
        stages = {
            "created": created,
            "started": pending.entry is not None and game.version == 1,
            "finished": game.status == GameStatus.GAME_STATUS_FINISHED,
            "aborted": game.status == GameStatus.GAME_STATUS_ABORTED,
        }
        details: dict[str, object] = {"players": [seat.player_id for seat in game.seats]}
        if game.abort_reason:
            details["reason"] = AbortReason.Name(game.abort_reason)
        for stage, reached in stages.items():
            if reached:
                metrics.games.labels(stage).inc()
                log.info(f"game {stage}", game=game.id, player=game.creator_id, **details)


def _continues(
    known: CommittedPosition, newer: CommittedPosition, entries: list[StoredEntry]
) -> bool:
    if len(entries) != newer.version - known.version:
        return False
    return not known.version or (bool(entries) and entries[0].parent_id == known.commit_id)


def _check_engine(pending: PendingCommit, position: CommittedPosition) -> None:
    """Fail, and so abort the game, if the fault is the engine's and not merely a label's."""
    if position.actor is not None:
        position.update(position.actor, 0, b"", pending.now, with_game=False, extras=Extras())
