"""Counting each player's unfinished games against the limit.

A game is counted before its commit and uncounted after it, so a failure between the two leaves a
count too many. Those are looked for when a player reaches the limit.
"""

import asyncio
from contextlib import suppress

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import Game
from seti_server.errors import RefusalError
from seti_server.games.snapshots import OVER, players_named_by, read_snapshot
from seti_server.games.store import GameStore
from seti_server.limits import RateLimit
from seti_server.players.store import PlayerStore

KEEP_MS = 365 * 24 * 3600 * 1000
# A count younger than this may belong to a commit that is still on its way.
_SETTLED_MS = 60_000


class OpenGameLimit:
    def __init__(self, players: PlayerStore, games: GameStore, limit: int) -> None:
        self._players = players
        self._games = games
        self._limit = limit
        self._recounts = RateLimit("recounts", 1, _SETTLED_MS / 1000)

    async def games_of(self, player_id: str) -> list[str]:
        return await self._players.held_games(player_id)

    async def check(self, player_id: str) -> None:
        await self._players.check_room()
        while self._limit and len(await self.games_of(player_id)) >= self._limit:
            await self._recount(player_id)

    async def hold(self, player_id: str, game_id: str, *, limited: bool = True) -> None:
        limit = self._limit if limited else 0
        while not await self._players.hold_game(player_id, game_id, limit, KEEP_MS):
            await self._recount(player_id)

    async def release(self, player_id: str, game_id: str) -> None:
        await self._players.release_game(player_id, game_id)

    async def follow(self, game: Game) -> None:
        if game.status in OVER:
            players = players_named_by(game)
            await asyncio.gather(*(self.release(player, game.id) for player in players))

    async def _recount(self, player_id: str) -> None:
        """Refuse if this was done a moment ago: it reads every one of the player's games."""
        try:
            self._recounts.take(player_id)
        except RefusalError:
            raise RefusalError(
                ErrorReason.ERROR_REASON_LIMIT_REACHED,
                f"You have {self._limit} unfinished games, the most that this server allows. "
                "Finish, leave or abort one first.",
            ) from None
        for game_id in await self._players.held_games(player_id, KEEP_MS - _SETTLED_MS):
            if not await self._is_in(player_id, game_id):
                await self.release(player_id, game_id)

    async def _is_in(self, player_id: str, game_id: str) -> bool:
        if loaded := await self._games.load(game_id):
            with suppress(RefusalError):
                game = read_snapshot(game_id, loaded.snapshot).game
                return game.status not in OVER and player_id in players_named_by(game)
        return False
