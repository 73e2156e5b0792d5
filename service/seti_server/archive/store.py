"""The backlog: the finished games that wait for the archive. It lives beside the games.

While the store is marked as archived, the commit that finishes a game also puts it in the backlog,
and it then neither expires nor can be deleted until it is released.
"""

from dataclasses import dataclass
from typing import Protocol

# How long a replica has a game to itself. A second try does no harm, so this can be short.
LEASE_MS = 10_000


@dataclass(frozen=True)
class Survey:
    waiting: int
    # The partitions with games that nobody is working on.
    due: list[int]
    # Whether some replica has kept an archive lately.
    marked: bool


class Backlog(Protocol):
    async def survey(self, *, mark: bool) -> Survey:
        """With `mark`, finished games join the backlog from now on, whichever replica ends them."""

    async def claim(self, partition: int) -> str | None:
        """Lease a game that is due."""

    async def put_off(self, game_id: str, delay_ms: int) -> None: ...

    async def release(self, game_id: str, keep_ms: int, *, archived: bool) -> None:
        """Let the game expire; at once, if somebody has asked to delete it meanwhile."""
