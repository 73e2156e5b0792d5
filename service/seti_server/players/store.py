"""Where players, and the ids of their games, are kept. Values are opaque here."""

from typing import Protocol


class PlayerStore(Protocol):
    async def load(self, key: str, *, keep_ms: int = 0) -> bytes | None:
        """The player, who with `keep_ms` is kept that long from now."""

    async def swap(self, key: str, old: bytes | None, new: bytes, keep_ms: int) -> bool:
        """Store `new` if the stored value is still `old`. None creates the player."""

    async def delete(self, key: str) -> None: ...

    async def keys(self, position: str, count: int) -> tuple[list[str], str]:
        """Up to about `count` keys, and the position to go on from (empty at the end)."""

    async def hold_game(self, player_id: str, game_id: str, limit: int, keep_ms: int) -> bool:
        """Count the game as one of the player's, unless that would pass a limit above zero."""

    async def release_game(self, player_id: str, game_id: str) -> None: ...

    async def held_games(self, player_id: str, lapsing_within_ms: int | None = None) -> list[str]:
        """The player's games; or only those whose hold lapses within that time."""

    async def check_room(self) -> None:
        """Refuse with STORE_FULL if nothing new would be stored."""
