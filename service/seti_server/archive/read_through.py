"""Reading a game from the store, or from the archive once it has left the store."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from seti.v1.errors_pb2 import ERROR_REASON_GAME_NOT_FOUND
from seti.v1.game_pb2 import Game
from seti.v1.player_service_pb2 import Account
from seti.v1.record_pb2 import Record
from seti.v1.storage_pb2 import StoredGame
from seti_server.errors import RefusalError
from seti_server.games.games import Games, readable_games
from seti_server.games.ids import checked_game_id
from seti_server.games.records import Records, shown_record

if TYPE_CHECKING:
    from seti_server.archive.archive import Archive


class ReadThrough:
    def __init__(self, games: Games, records: Records, archive: "Archive | None") -> None:
        self._games = games
        self._records = records
        self._archive = archive

    async def stored(self, game_id: str) -> StoredGame:
        """The game with its secrets. An archived one has no state."""
        try:
            return await self._games.stored(game_id)
        except RefusalError as refusal:
            if archived := await self._archive_after(refusal).get(checked_game_id(game_id)):
                return archived.stored
            raise

    async def get(self, game_id: str, viewer: Account | None = None) -> Game:
        return self._games.shown(await self.stored(game_id), viewer)

    async def get_many(self, game_ids: Iterable[str]) -> list[Game]:
        """Those of the games that exist and can be read, in order."""
        return await readable_games(self.get, game_ids)

    async def record(self, stored: StoredGame, viewer: Account | None, client: str) -> Record:
        try:
            packed = await self._records.packed(stored, client)
        except RefusalError as refusal:
            if not (packed := await self._archive_after(refusal).record(stored.game.id)):
                raise
        return shown_record(packed, stored.game, viewer)

    def _archive_after(self, refusal: RefusalError) -> "Archive":
        """Raises the store's refusal, unless the archive may have what the store lacks."""
        if self._archive is None or refusal.reason != ERROR_REASON_GAME_NOT_FOUND:
            raise refusal
        return self._archive
