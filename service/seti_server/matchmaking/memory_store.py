"""Tickets in the embedded store."""

import time
from collections.abc import Sequence

from seti_server.matchmaking.store import (
    NO_SHOW_MEMORY_MS,
    MatchClosing,
    MatchOpening,
    NoShows,
    QueueState,
    Swap,
)


class MemoryTicketStore:
    def __init__(self) -> None:
        self._tickets: dict[str, bytes] = {}
        self._expiry: dict[str, int] = {}
        self._since: dict[str, int] = {}
        self._matches: dict[str, MatchOpening] = {}
        self._no_shows: dict[str, NoShows] = {}
        self._leader, self._lease = "", 0.0

    async def tickets(self, player_ids: Sequence[str]) -> list[bytes]:
        return [self._tickets.get(player_id, b"") for player_id in player_ids]

    async def waiting(self) -> list[bytes]:
        return [self._tickets[player_id] for player_id in self._since]

    async def swap(
        self,
        swaps: Sequence[Swap],
        *,
        opening: MatchOpening | None = None,
        closing: MatchClosing | None = None,
    ) -> bool:
        if any(self._tickets.get(swap.player_id, b"") != swap.old for swap in swaps):
            return False
        if closing and not self._close(closing):
            return False
        if opening:
            self._matches[opening.game_id] = opening
        for swap in swaps:
            self._tickets[swap.player_id] = swap.new
            self._expiry[swap.player_id] = swap.expires
            if swap.waiting_since is None:
                self._since.pop(swap.player_id, None)
            else:
                self._since[swap.player_id] = swap.waiting_since
        return True

    async def no_shows(self, player_id: str) -> NoShows:
        return self._no_shows.get(player_id, NoShows())

    async def hold(self, player_id: str, until: int) -> tuple[bytes, int]:
        if player_id in self._since:
            self._expiry[player_id] = max(self._expiry[player_id], until)
        return self._tickets.get(player_id, b""), len(self._since)

    async def tick(self, replica_id: str, now: int, lease: int) -> QueueState:
        for player_id in [player for player, end in self._expiry.items() if end <= now]:
            del self._tickets[player_id], self._expiry[player_id]
            self._since.pop(player_id, None)
        self._no_shows = {
            player_id: no_shows
            for player_id, no_shows in self._no_shows.items()
            if no_shows.latest > now - NO_SHOW_MEMORY_MS
        }
        if leading := self._leader == replica_id or self._lease <= time.monotonic():
            self._leader, self._lease = replica_id, time.monotonic() + lease / 1000
        return QueueState(len(self._since), min(self._since.values(), default=None), leading)

    async def match(self, game_id: str) -> bytes:
        return self._matches[game_id].match if game_id in self._matches else b""

    async def due_matches(self, now: int, next_due: int, count: int) -> list[str]:
        due = sorted((m for m in self._matches.values() if m.due <= now), key=lambda m: m.due)
        for opening in due[:count]:
            self._matches[opening.game_id] = opening._replace(due=next_due)
        return [opening.game_id for opening in due[:count]]

    def _close(self, closing: MatchClosing) -> bool:
        if not self._matches.pop(closing.game_id, None):
            return False
        for player_id in closing.absent:
            before = self._no_shows.get(player_id, NoShows())
            self._no_shows[player_id] = NoShows(before.in_a_row + 1, closing.now)
        for player_id in closing.present:
            self._no_shows.pop(player_id, None)
        return True
