"""Competitions in the embedded store."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from seti_server.competitions.store import EVERYONE, PackedCompetition


@dataclass
class _CompetitionInMemory:
    stored: PackedCompetition
    organiser_id: str
    position: str
    games: dict[int, bytes] = field(default_factory=dict)


class MemoryCompetitionStore:
    def __init__(self) -> None:
        self._competitions: dict[str, _CompetitionInMemory] = {}

    async def load(self, key: str) -> PackedCompetition | None:
        return found.stored if (found := self._competitions.get(key)) else None

    async def summary(self, key: str) -> bytes | None:
        return stored.summary if (stored := await self.load(key)) else None

    async def create(
        self, key: str, stored: PackedCompetition, organiser_id: str, position: str, limit: int
    ) -> bool:
        if key in self._competitions or 0 < limit <= await self.count(organiser_id):
            return False
        self._competitions[key] = _CompetitionInMemory(stored, organiser_id, position)
        return True

    async def replace(
        self, key: str, old_summary: bytes, stored: PackedCompetition, games: Mapping[int, bytes]
    ) -> bool:
        if unchanged := await self.summary(key) == old_summary:
            self._competitions[key].stored = stored
            self._competitions[key].games.update(games)
        return unchanged

    async def delete(self, key: str, summary: bytes) -> bool:
        if unchanged := await self.summary(key) == summary:
            del self._competitions[key]
        return unchanged

    async def count(self, organiser_id: str) -> int:
        return len(self._positions_of(organiser_id))

    async def positions(self, organiser_id: str, below: str, count: int) -> list[str]:
        positions = self._positions_of(organiser_id)
        return heapq.nlargest(count, (each for each in positions if not below or each < below))

    async def games_after(self, key: str, number: int, count: int) -> list[tuple[int, bytes]]:
        return heapq.nsmallest(count, (g for g in self._games(key).items() if g[0] > number))

    async def games_at(self, key: str, numbers: Sequence[int]) -> list[bytes]:
        return [self._games(key).get(number, b"") for number in numbers]

    def _positions_of(self, organiser_id: str) -> list[str]:
        competitions = self._competitions.values()
        return [
            each.position for each in competitions if organiser_id in (EVERYONE, each.organiser_id)
        ]

    def _games(self, key: str) -> dict[int, bytes]:
        return found.games if (found := self._competitions.get(key)) else {}
