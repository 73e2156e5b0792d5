"""The ended games that are kept for each player, fed by the games' outbox.

A player keeps only so many. A game is deleted early once none of its players keeps it, so nobody
can fill the store, nor push another player's games out of it.
"""

import asyncio
from contextlib import suppress

from seti.v1.game_pb2 import Game
from seti_server.batches import in_batches
from seti_server.errors import RefusalError
from seti_server.games.ended_keys import ended_key, parts_of_key
from seti_server.games.snapshots import OVER, keepers_of, read_snapshot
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
        key, keep = ended_key(game), self._limit or _LONGEST_LIST
        dropped = await asyncio.gather(
            *(
                self._lists.put(_list_name(player_id), key, keep=keep, lifetime=self._retention)
                for player_id in keepers_of(game)
            )
        )
        if self._limit:
            await in_batches(self._delete_unless_kept, {key for keys in dropped for key in keys})

    async def keys(self, player_id: str, below: str, count: int) -> list[str]:
        """Newest first. Each is an `ended_key`."""
        return [key for key, _ in await self._lists.page(_list_name(player_id), below, count)]

    async def purge(self, player_id: str) -> tuple[set[str], set[str]]:
        """Keep nothing for the player. The games deleted, and those that others keep."""
        deleted, left = set[str](), set[str]()

        async def drop(key: str) -> None:
            gone = await self._delete_unless_kept(key, but_for=player_id)
            await self._lists.remove(_list_name(player_id), key)
            if gone is not None:
                (deleted if gone else left).add(parts_of_key(key)[1])

        below = ""
        while keys := await self.keys(player_id, below, _PURGED_AT_ONCE):
            await in_batches(drop, keys)
            below = keys[-1]
        return deleted, left

    async def _delete_unless_kept(self, key: str, but_for: str = "") -> bool | None:
        """Whether the game was deleted. None if it is gone, or can't be read."""
        _, game_id = parts_of_key(key)
        if loaded := await self._store.load(game_id):
            with suppress(RefusalError):
                others = keepers_of(read_snapshot(game_id, loaded.snapshot).game) - {but_for}
                for player_id in others:
                    if await self._lists.has(_list_name(player_id), key):
                        return False
                await self._store.delete(game_id, unarchived_too=not others)
                return True
        return None


def _list_name(player_id: str) -> str:
    return f"kept:{player_id}"
