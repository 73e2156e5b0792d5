"""Where competitions are kept, each under the key of its name. Values are opaque here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

# Stands for an organiser's id, in the list of all competitions.
EVERYONE = "all"


class PackedCompetition(NamedTuple):
    # It differs after every change.
    summary: bytes
    standings: bytes


class CompetitionStore(Protocol):
    """A competition's position in the lists is ASCII, and ends with a colon and its key."""

    async def load(self, key: str) -> PackedCompetition | None: ...

    async def summary(self, key: str) -> bytes | None: ...

    async def create(
        self, key: str, stored: PackedCompetition, organiser_id: str, position: str, limit: int
    ) -> bool:
        """Do nothing if the key is in use, or the organiser has reached a limit above zero."""

    async def replace(
        self, key: str, old_summary: bytes, stored: PackedCompetition, games: Mapping[int, bytes]
    ) -> bool:
        """Store it and add the games, by number; or nothing, if the summary has changed."""

    async def delete(self, key: str, summary: bytes) -> bool:
        """Remove the competition and its games, unless the summary has changed."""

    async def count(self, organiser_id: str) -> int: ...

    async def positions(self, organiser_id: str, below: str, count: int) -> list[str]:
        """The highest positions under `below`, or of all if that is empty, falling."""

    async def games_after(self, key: str, number: int, count: int) -> list[tuple[int, bytes]]:
        """The games with the next higher numbers, rising."""

    async def games_at(self, key: str, numbers: Sequence[int]) -> list[bytes]:
        """The game with each of these numbers; empty for none."""
