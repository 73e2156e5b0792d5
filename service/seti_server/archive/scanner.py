"""Finding the ended games in Redis that the archive lacks, and putting them in the backlog.

They ended before there was an archive, or on a replica of version 1.0; or the archive has been
restored from a backup that is older than they are.
"""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import TYPE_CHECKING

from seti_server.archive.redis_store import RedisBacklog
from seti_server.batches import in_batches
from seti_server.errors import StoreUnavailableError
from seti_server.settings import Settings

if TYPE_CHECKING:
    from seti_server.archive.archive import Archive

_LONGEST_INTERVAL = 600
_LONGEST_STEP = 1.0


class Scanner:
    def __init__(self, backlog: RedisBacklog, archive: "Archive", settings: Settings) -> None:
        self._backlog = backlog
        self._archive = archive
        # Several times within the life of any ended game.
        lifetime = min(settings.record_retention, settings.keep_archived)
        self._interval_ms = round(1000 * max(1, min(lifetime / 4, _LONGEST_INTERVAL)))
        self._batches: AsyncIterator[tuple[list[str], list[str]]] | None = backlog.scan()

    async def step(self) -> None:
        """A replica scans when it starts. After that the replicas take turns."""
        if await self._backlog.claim_scan(self._interval_ms) and self._batches is None:
            self._batches = self._backlog.scan()
        stop_at = time.monotonic() + _LONGEST_STEP
        while self._batches and time.monotonic() < stop_at:
            if batch := await anext(self._batches, None):
                await self._take_in(*batch)
            else:
                self._batches = None

    async def _take_in(self, new: list[str], archived: list[str]) -> None:
        await in_batches(self._backlog.add, new)
        # The scan must go on to hold the other new games, even while the database is down.
        with suppress(StoreUnavailableError):
            if archived:
                await in_batches(self._backlog.add, await self._archive.missing(archived))
