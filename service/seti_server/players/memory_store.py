"""Players in the embedded store."""

import heapq
import math
import time
from collections import OrderedDict


class MemoryPlayerStore:
    def __init__(self) -> None:
        # With their expiries, the longest unused first.
        self._players: OrderedDict[str, tuple[bytes, float]] = OrderedDict()
        self._held: dict[str, dict[str, float]] = {}

    async def load(self, key: str, *, keep_ms: int = 0) -> bytes | None:
        player, expiry = self._players.get(key, (None, 0))
        if player is None or expiry <= time.monotonic():
            self._players.pop(key, None)
            return None
        if keep_ms:
            self._keep(key, player, keep_ms)
        return player

    async def swap(self, key: str, old: bytes | None, new: bytes, keep_ms: int) -> bool:
        if await self.load(key) != old:
            return False
        self._keep(key, new, keep_ms)
        return True

    async def delete(self, key: str) -> None:
        self._players.pop(key, None)

    async def keys(self, position: str, count: int) -> tuple[list[str], str]:
        keys = heapq.nsmallest(count + 1, (key for key in self._players if key > position))
        return keys[:count], keys[count - 1] if len(keys) > count else ""

    async def hold_game(self, player_id: str, game_id: str, limit: int, keep_ms: int) -> bool:
        held = self._held.setdefault(player_id, {})
        if 0 < limit <= len(held) and game_id not in held:
            held = self._held[player_id] = self._unexpired(player_id)
            if len(held) >= limit:
                return False
        held[game_id] = time.monotonic() + keep_ms / 1000
        return True

    async def release_game(self, player_id: str, game_id: str) -> None:
        held = self._held.get(player_id, {})
        held.pop(game_id, None)
        if not held:
            self._held.pop(player_id, None)

    async def held_games(self, player_id: str, lapsing_within_ms: int | None = None) -> list[str]:
        until = (
            math.inf if lapsing_within_ms is None else time.monotonic() + lapsing_within_ms / 1000
        )
        return [game for game, at in self._unexpired(player_id).items() if at <= until]

    async def check_room(self) -> None:
        """The embedded store has no limit of its own."""

    def _keep(self, key: str, player: bytes, keep_ms: int) -> None:
        moment = time.monotonic()
        while self._players and next(iter(self._players.values()))[1] <= moment:
            self._players.popitem(last=False)
        self._players[key] = player, moment + keep_ms / 1000
        self._players.move_to_end(key)

    def _unexpired(self, player_id: str) -> dict[str, float]:
        moment = time.monotonic()
        return {game: at for game, at in self._held.get(player_id, {}).items() if at > moment}
