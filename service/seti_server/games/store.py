"""Where games are kept. Values are opaque here.

Any method may raise StoreUnavailableError, after which a write may or may not have landed.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from seti_server.errors import StoreUnavailableError

# Part of the stored format: another number would look for games in the wrong place.
PARTITIONS = 64
# How long a replica has a due game, or a partition's changes, to itself.
LEASE_MS = 5000
# How long a replica's report of its delay counts.
DELAY_MEMORY_MS = 3000
# The most due games, or changes, that are handed out at once.
BATCH = 50


def partition_of(game_id: str) -> int:
    return zlib.crc32(game_id.encode()) % PARTITIONS


@dataclass(slots=True)
class Commit:
    """One atomic change of a game."""

    # The commit that this one builds on. Empty to create the game.
    parent_id: bytes
    # Random, since versions can repeat after a failover.
    id: bytes
    snapshot: bytes
    # Appended to the game's log, unless empty.
    entry: bytes = b""
    # Appended to the outbox, unless empty.
    change: bytes = b""
    # When the game is next due, in its partition's time. None once it is over.
    deadline: int | None = None
    # How long a game that is over is kept.
    keep_ms: int = 0
    # Whether it has finished. If there is an archive, it then joins the backlog instead.
    finished: bool = False


@dataclass(slots=True)
class LoadedGame:
    commit_id: bytes
    snapshot: bytes
    entries: list[bytes]


@dataclass(slots=True)
class Tick:
    """One partition's state."""

    partition: int
    # Milliseconds on a clock that stands still during an outage, and for a grace after it.
    now: int
    running: bool
    open_games: int
    changes: int
    # Games past their deadline. They are due again after the lease, unless committed to.
    due: list[str] = field(default_factory=list)
    # How far this clock is behind the time of day, in milliseconds, for having stood still.
    lost: int = 0
    # The longest delay that a replica has reported lately. Deadlines fall due that much later.
    delay: int = 0


class GameStore(Protocol):
    async def commit(self, game_id: str, commit: Commit) -> bool:
        """Store it all and wake the replicas that watch; or nothing, if the parent is old."""

    async def load(
        self, game_id: str, *, log_from: int | None = None, watch: bool = False
    ) -> LoadedGame | None:
        """The game, with its log from that index on. `watch` asks for wake-ups from now on."""

    async def unwatch(self, game_id: str) -> None: ...

    async def commit_ids(self, partition: int, game_ids: Sequence[str]) -> list[bytes]:
        """The newest commit of each of these games of one partition; empty for a missing game."""

    async def log(self, game_id: str, start: int, stop: int) -> list[bytes]:
        """That slice of the log."""

    async def postpone(self, game_id: str, commit_id: bytes, until: int) -> bool:
        """Have the game fall due at that time, if this is still its newest commit."""

    async def retire(self, game_id: str, keep_ms: int) -> None:
        """Drop the deadline of a game that can't be read, and let it expire."""

    async def delete(self, game_id: str, *, unarchived_too: bool = False) -> None:
        """Remove a game that is over, with its log and record; but only once it is archived."""

    async def rewrite(self, game_id: str, commit: Commit) -> bool:
        """Replace the snapshot alone, and drop the record; or nothing, if the parent is old."""

    async def games_with(self, texts: Sequence[str]) -> list[str]:
        """The games whose snapshots have any of these texts. It looks through the whole store."""

    async def save_record(self, game_id: str, record: bytes) -> None:
        """Keep the record for as long as its game, if there is room."""

    async def record(self, game_id: str) -> bytes | None: ...

    async def tick(self, delay: int = 0) -> list[Tick]:
        """Advance the clocks and claim the due games, in every partition that answers.

        `delay` is how many milliseconds an answer may be waiting for this replica. It holds for
        all replicas, for DELAY_MEMORY_MS.
        """

    async def read_clock(self, partition: int) -> Tick:
        """A tick of one partition that claims nothing."""

    async def claim_changes(self, partition: int, claim: bytes) -> list[bytes]:
        """Lease the outbox and return its oldest changes; none if another claim holds it."""

    async def settle_changes(self, partition: int, claim: bytes, count: int) -> None:
        """Drop the oldest `count` changes and end the lease, if this claim still holds it."""


async def newest_commits(store: GameStore, game_ids: Iterable[str]) -> dict[str, bytes]:
    """With one look at each partition. The games of one that doesn't answer are left out."""
    by_partition, newest = defaultdict(list), dict[str, bytes]()
    for game_id in game_ids:
        by_partition[partition_of(game_id)].append(game_id)
    for partition, games in by_partition.items():
        with suppress(StoreUnavailableError):
            newest.update(zip(games, await store.commit_ids(partition, games), strict=True))
    return newest
