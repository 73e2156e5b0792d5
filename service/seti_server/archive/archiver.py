"""Working the backlog off: each game's record is built and stored, and only then is it released."""

import asyncio
import random
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from seti.v1.errors_pb2 import (
    ERROR_REASON_GAME_CORRUPT,
    ERROR_REASON_GAME_NOT_FOUND,
    ERROR_REASON_NEWER_FORMAT,
)
from seti.v1.game_pb2 import Game
from seti.v1.matchmaking_storage_pb2 import StoredRatedGame
from seti.v1.storage_pb2 import StoredGame
from seti_server.archive.archived_game import ArchivedGame
from seti_server.archive.store import Backlog, Survey
from seti_server.errors import RefusalError, StoreUnavailableError
from seti_server.games.records import Records
from seti_server.games.snapshots import read_snapshot
from seti_server.games.store import GameStore, partition_of
from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.ratings.ladder import Ladder
from seti_server.settings import Settings

if TYPE_CHECKING:
    from seti_server.archive.archive import Archive

ARCHIVE_INTERVAL = 0.5
# For a replica without an archive, which has only to report the backlog.
IDLE_INTERVAL = 10.0
_LONGEST_STEP = 5.0
_AFTER_THE_OUTBOX_MS = 500
_AFTER_A_FAULT_MS = 600_000


class Archiver:
    def __init__(
        self,
        backlog: Backlog,
        archive: "Archive | None",
        store: GameStore,
        records: Records,
        ladder: Ladder,
        settings: Settings,
        metrics: Metrics,
    ) -> None:
        self._backlog = backlog
        self._archive = archive
        self._store = store
        self._records = records
        self._ladder = ladder
        self._metrics = metrics
        self._retention = settings.record_retention
        self._keep_archived = min(settings.keep_archived, settings.record_retention)

    async def survey(self) -> Survey:
        """With an archive, this also has every replica hold the games that finish from now on."""
        survey = await self._backlog.survey(mark=self._archive is not None)
        self._metrics.archive_backlog.set(survey.waiting)
        return survey

    async def finish(self, timeout: float) -> None:
        """Empty the backlog, if there is time. For a store that ends with the process."""
        with suppress(TimeoutError, StoreUnavailableError):
            async with asyncio.timeout(timeout):
                while self._archive and self._archive.database.up and (await self.survey()).waiting:
                    await self.step()
                    await asyncio.sleep(0.01)
        if lost := (await self.survey()).waiting:
            log.error("finished games are lost, since they could not be archived", games=lost)

    async def step(self) -> None:
        """Work until no game is due, or for a few seconds."""
        stop_at = time.monotonic() + _LONGEST_STEP
        survey = await self.survey()
        # Once the service has given up its archive, what is left of the backlog just expires.
        working = self._archive.database.up if self._archive else not survey.marked
        # In a random order, so that replicas spread out and no partition always comes last.
        due = random.sample(survey.due, len(survey.due))
        while working and due and time.monotonic() < stop_at:
            if game_id := await self._backlog.claim(partition := due.pop()):
                await self._take(game_id)
                due.insert(0, partition)

    async def _take(self, game_id: str) -> None:
        try:
            if loaded := await self._store.load(game_id):
                await self._settle(read_snapshot(game_id, loaded.snapshot))
            else:
                await self._backlog.release(game_id, 0, archived=False)
        except StoreUnavailableError:
            raise
        except Exception as error:
            reason = error.reason if isinstance(error, RefusalError) else None
            # A newer replica takes the game when the lease is over; or it has just been purged.
            if reason in (ERROR_REASON_NEWER_FORMAT, ERROR_REASON_GAME_NOT_FOUND):
                return
            self._metrics.faults.inc()
            log.exception("a game could not be archived", game=game_id)
            if reason == ERROR_REASON_GAME_CORRUPT:
                await self._backlog.release(game_id, _ms(self._retention), archived=False)
            else:
                await self._backlog.put_off(game_id, _AFTER_A_FAULT_MS)

    async def _settle(self, stored: StoredGame) -> None:
        game, game_id = stored.game, stored.game.id
        keep, archived = (
            self._retention - (time.time() - game.end_time.ToMilliseconds() / 1e3),
            False,
        )
        if self._archive and self._archive.wants(game):
            ratings = await self._ratings_of(game)
            if ratings is None:
                await self._backlog.put_off(game_id, _AFTER_THE_OUTBOX_MS)
                return
            record = await self._records.without_names(stored)
            stored.ClearField("state")
            archived = await self._archive.add(ArchivedGame(stored, ratings), record)
            self._metrics.archived.inc(archived)
            keep = self._keep_archived if archived else 0
        await self._backlog.release(game_id, _ms(keep), archived=archived)

    async def _ratings_of(self, game: Game) -> StoredRatedGame | None:
        """What the game did to ratings. None while the outbox may have yet to count it."""
        if not game.rated:
            return StoredRatedGame()
        changes = (await self._store.read_clock(partition_of(game.id))).changes
        outcome = await self._ladder.outcome(game.id)
        return StoredRatedGame() if outcome is None and not changes else outcome


def _ms(seconds: float) -> int:
    return max(0, round(seconds * 1000))
