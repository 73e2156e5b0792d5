"""Where ratings are kept."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class ProfileChange(NamedTuple):
    """Replace a profile and its key on the leaderboard, if it still is `old` (empty for none)."""

    player_id: str
    old: bytes
    new: bytes
    old_key: str
    new_key: str


class RatingStore(Protocol):
    """Values are opaque here. A season's leaderboard is a list of ASCII keys in rising order."""

    async def current_season(self) -> int: ...

    async def start_season(self, number: int, start: bytes) -> None:
        """Make this season the current one, if it is the next."""

    async def season_starts(self, first: int, last: int) -> list[bytes]:
        """What those of these seasons that exist were started with. `first` is 2 or more."""

    async def profiles(self, season: int, player_ids: Sequence[str]) -> list[bytes]:
        """Each player's profile; empty for none."""

    async def count(
        self,
        season: int,
        game_id: str,
        outcome: bytes,
        changes: Sequence[ProfileChange],
        now: int,
        forget_before: int,
    ) -> bytes:
        """Atomically make the changes and remember the game, unless any season has counted it.

        Returns the outcome remembered. That is empty, and nothing is done, if a profile has changed
        or the season is over.
        """

    async def outcome(self, game_id: str) -> bytes:
        """What `count` remembers of a game; empty for nothing."""

    async def keys_after(self, season: int, key: str, count: int) -> tuple[int, list[str]]:
        """How many keys there are up to and including this one, and those that follow it."""

    async def remove(self, season: int, player_id: str, key: str, profile: bytes) -> bool:
        """Remove a profile and its key, unless the profile has changed."""

    async def drop_key(self, season: int, player_id: str, key: str, profile: bytes) -> None:
        """Remove a key that isn't this profile's, unless the profile has changed."""
