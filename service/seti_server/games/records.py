"""Records of finished games, built from the log when first asked for."""

import asyncio
import zlib

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import GameStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.record_pb2 import Record
from seti.v1.storage_pb2 import StoredGame
from seti_records.building import without_seed
from seti_records.replaying import with_pinned_rules
from seti_server.errors import RefusalError
from seti_server.fair_lock import FairLock
from seti_server.games import record_builder
from seti_server.games.snapshots import read_log
from seti_server.games.store import GameStore
from seti_server.remote_function import RemoteFunction


class Records:
    def __init__(self, store: GameStore, *, in_a_thread: bool) -> None:
        """A thread saves starting a process, but slows the event loop."""
        self._store = store
        self._builder = None if in_a_thread else RemoteFunction(record_builder.__name__)
        self._building = FairLock()

    async def close(self) -> None:
        if self._builder:
            await self._builder.close()

    async def of(self, stored: StoredGame, viewer: Account | None, client: str) -> Record:
        """Clients take turns at having records built."""
        game = stored.game
        if game.status != GameStatus.GAME_STATUS_FINISHED:
            aborted = game.status == GameStatus.GAME_STATUS_ABORTED
            why = "was aborted, so it has no record" if aborted else "has no record until it ends"
            raise RefusalError(ErrorReason.ERROR_REASON_GAME_NOT_FINISHED, f"Game {game.id} {why}.")
        packed = await self._store.record(game.id)
        if not packed:
            async with self._building.held_for(client):
                # All the players tend to ask at once, and one build serves them.
                packed = await self._store.record(game.id) or await self._build(stored)
        record = with_pinned_rules(Record.FromString(zlib.decompress(packed)))
        if game.seed_chosen and not (viewer and viewer.id == game.creator_id):
            return without_seed(record)
        return record

    async def _build(self, stored: StoredGame) -> bytes:
        game, snapshot = stored.game, stored.SerializeToString()
        entries = await self._store.log(game.id, 0, game.version)
        read_log(game.id, entries, game.version)
        packed: bytes
        if self._builder:
            packed = await self._builder.call(snapshot, entries)
        else:
            packed = await asyncio.to_thread(record_builder.packed_record, snapshot, entries)
        await self._store.save_record(game.id, packed)
        return packed
