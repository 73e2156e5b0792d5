"""Records of finished games, built from the log when first asked for."""

import asyncio
import zlib
from weakref import WeakValueDictionary

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import GameStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.record_pb2 import Record
from seti.v1.storage_pb2 import StoredEntry, StoredGame
from seti_records import build_record, packing
from seti_records.building import without_seed
from seti_server.errors import RefusalError
from seti_server.games.pending_commit import ENDINGS
from seti_server.games.snapshots import read_log
from seti_server.games.store import GameStore
from seti_server.process_pool import ProcessPool


class Records:
    def __init__(self, store: GameStore, pool: ProcessPool | None) -> None:
        """Without a pool, records are built in a thread, which slows the event loop."""
        self._store = store
        self._pool = pool
        self._building: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of(self, stored: StoredGame, viewer: Account | None) -> Record:
        game = stored.game
        if game.status != GameStatus.GAME_STATUS_FINISHED:
            aborted = game.status == GameStatus.GAME_STATUS_ABORTED
            why = "was aborted, so it has no record" if aborted else "has no record until it ends"
            raise RefusalError(ErrorReason.ERROR_REASON_GAME_NOT_FINISHED, f"Game {game.id} {why}.")
        packed = await self._store.record(game.id)
        if not packed:
            # All the players tend to ask at once, and one build serves them.
            async with self._building.setdefault(game.id, asyncio.Lock()):
                packed = await self._store.record(game.id) or await self._build(stored)
        record = Record.FromString(zlib.decompress(packed))
        if game.seed_chosen and not (viewer and viewer.id == game.creator_id):
            return without_seed(record)
        return record

    async def _build(self, stored: StoredGame) -> bytes:
        game, snapshot = stored.game, stored.SerializeToString()
        entries = await self._store.log(game.id, 0, game.version)
        read_log(game.id, entries, game.version)
        if self._pool:
            packed = await self._pool.call(packed_record, snapshot, entries)
        else:
            packed = await asyncio.to_thread(packed_record, snapshot, entries)
        await self._store.save_record(game.id, packed)
        return packed


def packed_record(snapshot: bytes, entries: list[bytes]) -> bytes:
    stored = StoredGame.FromString(snapshot)
    game = stored.game
    record = build_record(
        names=[seat.name for seat in game.seats],
        seed=stored.seed,
        decisions=[made for entry in entries for made in StoredEntry.FromString(entry).decisions],
        rules=game.settings.rules,
        species=list(stored.species) or None,
        salt=stored.salt,
        seed_chosen=game.seed_chosen,
        game_id=game.id,
        endings={i: ENDINGS[s.status] for i, s in enumerate(game.seats) if s.status in ENDINGS},
        start_time=game.start_time,
        end_time=game.end_time,
        final=stored.state,
    )
    return zlib.compress(packing.packed(record).SerializeToString(), 1)
