"""The ended games that are kept for each player, fed by the games' outbox.

A player keeps only so many. A game is deleted early once none of its players keeps it, so nobody
can fill the store, nor push another player's games out of it.
"""

import asyncio
from contextlib import suppress

from seti.v1 import game_pb2
from seti.v1.game_pb2 import Game
from seti_server.batches import in_batches
from seti_server.errors import RefusalError
from seti_server.games.snapshots import OVER, read_snapshot
from seti_server.games.store import GameStore
from seti_server.store.sorted_lists import SortedLists

# Without a limit nothing is deleted early, and the list only serves the operator.
_LONGEST_LIST = 100_000
_PURGED_AT_ONCE = 200


class KeptGames:
    def __init__(self, lists: SortedLists, store: GameStore, limit: int, retention: float) -> None:
        self._lists = lists
        self._store = store
        self._limit = limit
        self._retention = retention

    async def follow(self, game: Game) -> None:
        if game.status not in OVER:
            return
        key, keep = f"{game.end_time.ToMicroseconds():017}:{game.id}", self._limit or _LONGEST_LIST
        dropped = await asyncio.gather(
            *(
                self._lists.put(_list_name(player_id), key, keep=keep, lifetime=self._retention)
                for player_id in _keepers(game)
            )
        )
        if self._limit:
            await in_batches(self._delete_unless_kept, {key for keys in dropped for key in keys})

    async def keys(self, player_id: str, below: str, count: int) -> list[str]:
        """Newest first. Each ends with a colon and the game's id."""
        return [key for key, _ in await self._lists.page(_list_name(player_id), below, count)]

    async def purge(self, player_id: str) -> tuple[int, int]:
        """Keep nothing for the player. How many games were deleted, and how many others keep."""

        async def drop(key: str) -> bool | None:
            deleted = await self._delete_unless_kept(key, but_for=player_id)
            await self._lists.remove(_list_name(player_id), key)
            return deleted

        outcomes: list[bool | None] = []
        below = ""
        while keys := await self.keys(player_id, below, _PURGED_AT_ONCE):
            outcomes += await in_batches(drop, keys)
            below = keys[-1]
        return outcomes.count(True), outcomes.count(False)

    async def _delete_unless_kept(self, key: str, but_for: str = "") -> bool | None:
        """Whether the game was deleted. None if it is gone, or can't be read."""
        game_id = key.partition(":")[2]
        if loaded := await self._store.load(game_id):
            with suppress(RefusalError):
                for player_id in _keepers(read_snapshot(game_id, loaded.snapshot).game) - {but_for}:
                    if await self._lists.has(_list_name(player_id), key):
                        return False
                await self._store.delete(game_id)
                return True
        return None


def _list_name(player_id: str) -> str:
    return f"kept:{player_id}"


def _keepers(game: Game) -> set[str]:
    """The creator, and those who asked to play. An organiser can name anyone, and forfeit them."""
    unasked = (
        game_pb2.SEAT_STATUS_INVITED,
        game_pb2.SEAT_STATUS_DECLINED,
        game_pb2.SEAT_STATUS_FORFEITED,
    )
    queued = game.origin == game_pb2.GAME_ORIGIN_QUEUE
    seats = (s for s in game.seats if queued or not (s.reserved and s.status in unasked))
    return {game.creator_id, *(seat.player_id for seat in seats)} - {""}
