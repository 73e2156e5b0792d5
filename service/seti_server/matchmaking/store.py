"""Where tickets and pending matches are kept. Values are opaque here, and times are in ms."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

# A player's no-shows are forgotten this long after the latest.
NO_SHOW_MEMORY_MS = 24 * 3_600_000


class Swap(NamedTuple):
    """Replace a player's ticket, provided that it still is `old` (empty for none)."""

    player_id: str
    old: bytes
    new: bytes
    waiting_since: int | None  # None takes the ticket out of the queue
    expires: int


class MatchOpening(NamedTuple):
    """A match to record, and when to look at it again."""

    game_id: str
    match: bytes
    due: int


class MatchClosing(NamedTuple):
    """A match to remove, and who gains a no-show by it or has their count cleared."""

    game_id: str
    now: int = 0
    absent: Sequence[str] = ()
    present: Sequence[str] = ()


class NoShows(NamedTuple):
    in_a_row: int = 0
    latest: int = 0


class QueueState(NamedTuple):
    length: int
    oldest_since: int | None
    leading: bool


class TicketStore(Protocol):
    """Each call is atomic."""

    async def tickets(self, player_ids: Sequence[str]) -> list[bytes]:
        """Each player's ticket, waiting or not; empty for none."""

    async def waiting(self) -> list[bytes]: ...

    async def swap(
        self,
        swaps: Sequence[Swap],
        *,
        opening: MatchOpening | None = None,
        closing: MatchClosing | None = None,
    ) -> bool:
        """Do all or nothing. Fails if a ticket has changed, or the match to close is gone."""

    async def no_shows(self, player_id: str) -> NoShows: ...

    async def hold(self, player_id: str, until: int) -> tuple[bytes, int]:
        """Keep a waiting ticket alive. Returns the player's ticket and the queue's length."""

    async def tick(self, replica_id: str, now: int, lease: int) -> QueueState:
        """Drop what has expired, and take or renew the lead unless another replica has it.

        The lease is in real time, since `now` stands still for a while after a restart.
        """

    async def match(self, game_id: str) -> bytes:
        """A pending match; empty for none."""

    async def due_matches(self, now: int, next_due: int, count: int) -> list[str]:
        """The games of some pending matches that are due, which are put off until `next_due`."""
