"""Where ratings are kept."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Change(NamedTuple):
    """Replace a profile and its key on the leaderboard, if it still is `old` (empty for none)."""

    player_id: str
    old: bytes
    new: bytes
    old_key: str
    new_key: str


class RatingStore(Protocol):
    """Values are opaque here. The leaderboard is a list of ASCII keys in rising order."""

    async def profiles(self, player_ids: Sequence[str]) -> list[bytes]:
        """Each player's profile; empty for none."""

    async def count(
        self, game_id: str, outcome: bytes, changes: Sequence[Change], now: int, forget_before: int
    ) -> bytes:
        """Atomically make the changes and remember the game, unless it is remembered already.

        Returns the outcome remembered. That is empty, and nothing is done, if a profile changed.
        """

    async def keys_after(self, key: str, count: int) -> tuple[int, list[str]]:
        """How many keys there are up to and including this one, and those that follow it."""

    async def forget(self, player_id: str, key: str) -> None:
        """Remove a player's profile, if this is still its key."""

    async def drop_key(self, player_id: str, key: str, profile: bytes) -> None:
        """Remove a key that isn't this profile's, unless the profile has changed."""
