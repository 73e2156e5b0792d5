"""Ratings in the embedded store."""

from bisect import bisect_left, bisect_right, insort
from collections import OrderedDict
from collections.abc import Sequence

from seti_server.ratings.store import Change


class MemoryRatingStore:
    def __init__(self) -> None:
        self._profiles: dict[str, bytes] = {}
        self._keys: list[str] = []
        self._counted: OrderedDict[str, tuple[int, bytes]] = OrderedDict()

    async def profiles(self, player_ids: Sequence[str]) -> list[bytes]:
        return [self._profiles.get(player_id, b"") for player_id in player_ids]

    async def count(
        self, game_id: str, outcome: bytes, changes: Sequence[Change], now: int, forget_before: int
    ) -> bytes:
        if game_id in self._counted:
            return self._counted[game_id][1]
        if any(self._profiles.get(change.player_id, b"") != change.old for change in changes):
            return b""
        for change in changes:
            self._profiles[change.player_id] = change.new
            self._remove(change.old_key)
            insort(self._keys, change.new_key)
        while self._counted and next(iter(self._counted.values()))[0] < forget_before:
            self._counted.popitem(last=False)
        self._counted[game_id] = now, outcome
        return outcome

    async def keys_after(self, key: str, count: int) -> tuple[int, list[str]]:
        ahead = bisect_right(self._keys, key)
        return ahead, self._keys[ahead : ahead + count]

    async def forget(self, player_id: str, key: str) -> None:
        if self._remove(key):
            del self._profiles[player_id]

    async def drop_key(self, player_id: str, key: str, profile: bytes) -> None:
        if self._profiles.get(player_id, b"") == profile:
            self._remove(key)

    def _remove(self, key: str) -> bool:
        index = bisect_left(self._keys, key)
        if found := self._keys[index : index + 1] == [key]:
            del self._keys[index]
        return found
