"""Records of finished games, built from the log when first asked for, and for the archive."""

import asyncio
import zlib

from google.protobuf.message import DecodeError

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import Game, GameStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.record_pb2 import Record
from seti.v1.storage_pb2 import StoredGame
from seti_records.building import without_seed
from seti_server.errors import RefusalError
from seti_server.fair_lock import FairLock
from seti_server.games import record_builder
from seti_server.games.ids import game_not_found
from seti_server.games.snapshots import corrupt
from seti_server.games.store import GameStore
from seti_server.players.names import LONGEST_NAME
from seti_server.remote_function import RemoteFunction

# A character takes up to four bytes.
_LONGEST_NAME = "?" * 4 * LONGEST_NAME


class Records:
    def __init__(self, store: GameStore, *, in_a_thread: bool) -> None:
        """A thread saves starting a process, but slows the event loop."""
        self._store = store
        self._builder = None if in_a_thread else RemoteFunction(record_builder.__name__)
        self._building = FairLock()

    async def close(self) -> None:
        if self._builder:
            await self._builder.close()

    async def packed(self, stored: StoredGame, client: str) -> bytes:
        """The record of a game in the store. Clients take turns at having records built."""
        game = stored.game
        if game.status != GameStatus.GAME_STATUS_FINISHED:
            aborted = game.status == GameStatus.GAME_STATUS_ABORTED
            why = "was aborted, so it has no record" if aborted else "has no record until it ends"
            raise RefusalError(ErrorReason.ERROR_REASON_GAME_NOT_FINISHED, f"Game {game.id} {why}.")
        if not stored.HasField("state"):
            raise game_not_found(game.id)
        if packed := await self._store.record(game.id):
            return packed
        async with self._building.held_for(client):
            # All the players tend to ask at once, and one build serves them.
            if not (packed := await self._store.record(game.id)):
                packed = await self._build(stored)
                await self._store.save_record(game.id, packed)
            return packed

    async def without_names(self, stored: StoredGame) -> bytes:
        """A finished game's record for the archive, with room left for any names."""
        nameless = StoredGame.FromString(stored.SerializeToString())
        for seat in nameless.game.seats:
            seat.name = _LONGEST_NAME
        async with self._building.held_for("the archive"):
            return await self._build(nameless)

    async def _build(self, stored: StoredGame) -> bytes:
        game, snapshot = stored.game, stored.SerializeToString()
        entries = await self._store.log(game.id, 0, game.version)
        if not entries and await self._store.load(game.id) is None:
            raise game_not_found(game.id)
        packed: bytes | None
        if self._builder:
            packed = await self._builder.call(snapshot, entries)
        else:
            packed = await asyncio.to_thread(record_builder.packed_record, snapshot, entries)
        if packed is None:
            raise corrupt(game.id)
        return packed


def shown_record(packed: bytes, game: Game, viewer: Account | None) -> Record:
    """With the names that the game has now, and a chosen seed for its creator alone."""
    try:
        record = Record.FromString(zlib.decompress(packed))
    except (zlib.error, DecodeError):
        raise corrupt(game.id) from None
    record.game_id, record.names[:] = game.id, [seat.name for seat in game.seats]
    if game.seed_chosen and not (viewer and viewer.id == game.creator_id):
        return without_seed(record)
    return record
