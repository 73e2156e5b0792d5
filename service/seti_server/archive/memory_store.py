"""The backlog in the embedded store."""

import time

from seti_server.archive.store import LEASE_MS, Survey
from seti_server.games.memory_store import MemoryGameStore


class MemoryBacklog:
    """All its games count as those of partition 0."""

    def __init__(self, games: MemoryGameStore) -> None:
        self._games = games

    async def survey(self, *, mark: bool) -> Survey:
        games = self._games
        games.archiving |= mark
        return Survey(len(games.backlog), [0] if self._due() else [], games.archiving)

    async def claim(self, partition: int) -> str | None:
        if game_id := self._due():
            await self.put_off(game_id, LEASE_MS)
        return game_id

    async def put_off(self, game_id: str, delay_ms: int) -> None:
        if game_id in self._games.backlog:
            self._games.backlog[game_id] = time.monotonic() + delay_ms / 1000

    async def release(self, game_id: str, keep_ms: int, *, archived: bool) -> None:
        await self._games.release(game_id, keep_ms)

    def _due(self) -> str | None:
        now = time.monotonic()
        return next((game for game, at in self._games.backlog.items() if at <= now), None)
