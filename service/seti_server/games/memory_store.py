"""Games in the embedded store: the same contract as Redis, for one process."""

import heapq
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from seti_server.games.store import (
    BATCH,
    DELAY_MEMORY_MS,
    LEASE_MS,
    PARTITIONS,
    Commit,
    LoadedGame,
    Tick,
    partition_of,
)

# A longer silence between ticks means that the process was suspended, which is charged to nobody.
_LONGEST_STEP = 2.0


@dataclass(slots=True)
class _GameInMemory:
    commit_id: bytes = b""
    snapshot: bytes = b""
    log: list[bytes] = field(default_factory=list)
    record: bytes | None = None
    expiry: float | None = None
    # Whether it is to be deleted as soon as it is archived.
    unwanted: bool = False


@dataclass(slots=True)
class _Partition:
    deadlines: dict[str, int] = field(default_factory=dict)
    outbox: deque[bytes] = field(default_factory=deque)
    claim: bytes = b""
    claimed_until: float = 0


class MemoryGameStore:
    def __init__(self) -> None:
        self._games: dict[str, _GameInMemory] = {}
        self._partitions = [_Partition() for _ in range(PARTITIONS)]
        self._expiries: list[tuple[float, str]] = []
        self._now = time.time()
        self._lost = self._delay = self._delay_until = 0
        self._ticked_at = time.monotonic()
        # With an archive, finished games wait here instead of expiring. Each is due at some time.
        self.archiving = False
        self.backlog: dict[str, float] = {}

    async def commit(self, game_id: str, commit: Commit) -> bool:
        game = self._games.get(game_id) or _GameInMemory()
        if game.commit_id != commit.parent_id:
            return False
        self._games[game_id] = game
        game.commit_id, game.snapshot = commit.id, commit.snapshot
        partition = self._partitions[partition_of(game_id)]
        if commit.entry:
            game.log.append(commit.entry)
        if commit.change:
            partition.outbox.append(commit.change)
        if commit.finished and self.archiving:
            partition.deadlines.pop(game_id, None)
            self.backlog[game_id] = 0
        elif commit.deadline is None:
            await self.retire(game_id, commit.keep_ms)
        else:
            partition.deadlines[game_id] = commit.deadline
        return True

    async def load(
        self, game_id: str, *, log_from: int | None = None, watch: bool = False
    ) -> LoadedGame | None:
        game = self._games.get(game_id)
        if game is None:
            return None
        entries = [] if log_from is None else game.log[log_from:]
        return LoadedGame(game.commit_id, game.snapshot, entries)

    async def unwatch(self, game_id: str) -> None:
        """There is no other replica, so nothing was watched."""

    async def commit_ids(self, partition: int, game_ids: Sequence[str]) -> list[bytes]:
        games = (self._games.get(game_id) for game_id in game_ids)
        return [game.commit_id if game else b"" for game in games]

    async def log(self, game_id: str, start: int, stop: int) -> list[bytes]:
        game = self._games.get(game_id)
        return game.log[start:stop] if game else []

    async def postpone(self, game_id: str, commit_id: bytes, until: int) -> bool:
        game, deadlines = (
            self._games.get(game_id),
            self._partitions[partition_of(game_id)].deadlines,
        )
        if game is None or game.commit_id != commit_id:
            return False
        if game_id in deadlines:
            deadlines[game_id] = until
        return True

    async def retire(self, game_id: str, keep_ms: int) -> None:
        self._partitions[partition_of(game_id)].deadlines.pop(game_id, None)
        if (game := self._games.get(game_id)) and game.expiry is None:
            game.expiry = time.monotonic() + keep_ms / 1000
            heapq.heappush(self._expiries, (game.expiry, game_id))

    async def release(self, game_id: str, keep_ms: int) -> None:
        """Take a game out of the backlog."""
        if self.backlog.pop(game_id, None) is not None:
            await self.retire(game_id, 0 if self._games[game_id].unwanted else keep_ms)

    async def delete(self, game_id: str, *, unarchived_too: bool = False) -> None:
        if game_id in self.backlog:
            self._games[game_id].unwanted = True
            if unarchived_too:
                await self.release(game_id, 0)
        if (game := self._games.get(game_id)) and game.expiry is not None:
            del self._games[game_id]
        if len(self._expiries) > 2 * len(self._games):
            self._expiries = sorted(entry for entry in self._expiries if self._is_due_at(*entry))

    async def rewrite(self, game_id: str, commit: Commit) -> bool:
        game = self._games.get(game_id)
        if game is None or game.commit_id != commit.parent_id:
            return False
        game.commit_id, game.snapshot, game.record = commit.id, commit.snapshot, None
        return True

    async def games_with(self, texts: Sequence[str]) -> list[str]:
        return [
            game_id
            for game_id, game in self._games.items()
            if any(text.encode() in game.snapshot for text in texts)
        ]

    async def save_record(self, game_id: str, record: bytes) -> None:
        if game := self._games.get(game_id):
            game.record = record

    async def record(self, game_id: str) -> bytes | None:
        game = self._games.get(game_id)
        return game.record if game else None

    async def tick(self, delay: int = 0) -> list[Tick]:
        now = self._advance()
        if delay >= self._delay or now >= self._delay_until:
            self._delay, self._delay_until = delay, now + DELAY_MEMORY_MS
        due_by = now - self._delay
        self._expire(time.monotonic())
        ticks = []
        for number, partition in enumerate(self._partitions):
            deadlines = partition.deadlines
            due = list(islice((game for game, at in deadlines.items() if at <= due_by), BATCH))
            deadlines.update(dict.fromkeys(due, now + LEASE_MS))
            changes = len(partition.outbox)
            ticks.append(
                Tick(number, now, True, len(deadlines), changes, due, self._lost, self._delay)
            )
        return ticks

    async def read_clock(self, partition: int) -> Tick:
        part = self._partitions[partition]
        now = self._advance()
        games, changes = len(part.deadlines), len(part.outbox)
        return Tick(partition, now, True, games, changes, [], self._lost, self._delay)

    async def claim_changes(self, partition: int, claim: bytes) -> list[bytes]:
        part = self._partitions[partition]
        if not part.outbox or part.claimed_until > time.monotonic():
            return []
        part.claim, part.claimed_until = claim, time.monotonic() + LEASE_MS / 1000
        return list(islice(part.outbox, BATCH))

    async def settle_changes(self, partition: int, claim: bytes, count: int) -> None:
        part = self._partitions[partition]
        if part.claim == claim:
            for _ in range(count):
                part.outbox.popleft()
            part.claim, part.claimed_until = b"", 0

    def _advance(self) -> int:
        moment = time.monotonic()
        if moment - self._ticked_at <= _LONGEST_STEP:
            self._now += moment - self._ticked_at
        else:
            self._lost = int((time.time() - self._now) * 1000)
        self._ticked_at = moment
        return int(self._now * 1000)

    def _expire(self, moment: float) -> None:
        while self._expiries and self._expiries[0][0] <= moment:
            expiry, game_id = heapq.heappop(self._expiries)
            if self._is_due_at(expiry, game_id):
                del self._games[game_id]

    def _is_due_at(self, expiry: float, game_id: str) -> bool:
        return game_id in self._games and self._games[game_id].expiry == expiry
