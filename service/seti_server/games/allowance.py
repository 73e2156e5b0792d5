"""Counting each player's unfinished games against the limit."""

import asyncio

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import Game
from seti_server.errors import RefusalError
from seti_server.games.snapshots import OVER
from seti_server.store.interface import PlayerStore

# A replica that dies between counting a game and committing it leaves a count behind, this long.
_KEEP_MS = 30 * 24 * 3600 * 1000


class Allowance:
    def __init__(self, store: PlayerStore, limit: int) -> None:
        self._store = store
        self._limit = limit

    async def games_of(self, player_id: str) -> list[str]:
        return await self._store.held_games(player_id)

    async def check(self, player_id: str) -> None:
        await self._store.check_room()
        if self._limit and len(await self.games_of(player_id)) >= self._limit:
            raise self._refusal()

    async def hold(self, player_id: str, game_id: str, *, limited: bool = True) -> None:
        limit = self._limit if limited else 0
        if not await self._store.hold_game(player_id, game_id, limit, _KEEP_MS):
            raise self._refusal()

    async def release(self, player_id: str, game_id: str) -> None:
        await self._store.release_game(player_id, game_id)

    async def follow(self, game: Game) -> None:
        if game.status in OVER:
            players = {game.creator_id, *(seat.player_id for seat in game.seats)} - {""}
            await asyncio.gather(*(self.release(player, game.id) for player in players))

    def _refusal(self) -> RefusalError:
        return RefusalError(
            ErrorReason.ERROR_REASON_LIMIT_REACHED,
            f"You have {self._limit} unfinished games, the most that this server allows. "
            "Finish, leave or abort one first.",
        )
