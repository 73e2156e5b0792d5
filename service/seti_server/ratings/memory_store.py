"""Ratings in the embedded store."""

from bisect import bisect_left, bisect_right, insort
from collections import OrderedDict, defaultdict
from collections.abc import Sequence

from seti_server.ratings.store import ProfileChange


class MemoryRatingStore:
    def __init__(self) -> None:
        self._starts: list[bytes] = []
        self._profiles: dict[tuple[int, str], bytes] = {}
        self._keys: defaultdict[int, list[str]] = defaultdict(list)
        self._counted: OrderedDict[str, tuple[int, bytes]] = OrderedDict()

    async def current_season(self) -> int:
        return len(self._starts) + 1

    async def start_season(self, number: int, start: bytes) -> None:
        if number == await self.current_season() + 1:
            self._starts.append(start)

    async def season_starts(self, first: int, last: int) -> list[bytes]:
        return self._starts[first - 2 : last - 1]

    async def profiles(self, season: int, player_ids: Sequence[str]) -> list[bytes]:
        return [self._profile(season, player_id) for player_id in player_ids]

    async def count(
        self,
        season: int,
        game_id: str,
        outcome: bytes,
        changes: Sequence[ProfileChange],
        now: int,
        forget_before: int,
    ) -> bytes:
        if game_id in self._counted:
            return self._counted[game_id][1]
        changed = any(self._profile(season, change.player_id) != change.old for change in changes)
        if changed or season != await self.current_season():
            return b""
        for change in changes:
            self._profiles[season, change.player_id] = change.new
            self._remove_key(season, change.old_key)
            insort(self._keys[season], change.new_key)
        while self._counted and next(iter(self._counted.values()))[0] < forget_before:
            self._counted.popitem(last=False)
        self._counted[game_id] = now, outcome
        return outcome

    async def outcome(self, game_id: str) -> bytes:
        return self._counted.get(game_id, (0, b""))[1]

    async def keys_after(self, season: int, key: str, count: int) -> tuple[int, list[str]]:
        ahead = bisect_right(self._keys[season], key)
        return ahead, self._keys[season][ahead : ahead + count]

    async def remove(self, season: int, player_id: str, key: str, profile: bytes) -> bool:
        if unchanged := self._profile(season, player_id) == profile:
            self._profiles.pop((season, player_id), None)
            self._remove_key(season, key)
        return unchanged

    async def drop_key(self, season: int, player_id: str, key: str, profile: bytes) -> None:
        if self._profile(season, player_id) == profile:
            self._remove_key(season, key)

    def _profile(self, season: int, player_id: str) -> bytes:
        return self._profiles.get((season, player_id), b"")

    def _remove_key(self, season: int, key: str) -> None:
        keys = self._keys[season]
        index = bisect_left(keys, key)
        if keys[index : index + 1] == [key]:
            del keys[index]
