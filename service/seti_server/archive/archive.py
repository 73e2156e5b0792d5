"""What the rest of the server can ask of the archive.

Any method may raise StoreUnavailableError. Keys are those of `ended_key`, and lists fall from the
key `below`, or from the newest game if that is empty.
"""

import time
from collections.abc import Sequence
from contextlib import suppress

from google.protobuf.message import DecodeError

from seti.v1.errors_pb2 import ERROR_REASON_GAME_CORRUPT
from seti.v1.game_pb2 import Game
from seti.v1.matchmaking_storage_pb2 import StoredRatedGame
from seti_server.archive import reading, writing
from seti_server.archive.archived_game import ArchivedGame, GameFilter
from seti_server.archive.database import Database
from seti_server.archive.reading import AnyRow
from seti_server.damage import Damage
from seti_server.errors import RefusalError
from seti_server.games.ended_keys import key_of_parts
from seti_server.games.snapshots import corrupt, read_snapshot
from seti_server.metrics import Metrics
from seti_server.players.erased import ErasedName, name_key_in
from seti_server.settings import Settings

# An erasure matters only to games that an archiver had in hand at the time.
_REMEMBER_ERASURES = 24 * 3600
_LONGEST_EXPIRY = 30


class Archive:
    def __init__(self, settings: Settings, metrics: Metrics, damage: Damage) -> None:
        assert settings.archive is not None
        url = settings.archive.get_secret_value()
        self.database = Database(url, settings.archive_timeout, metrics)
        self._retention = settings.archive_retention
        self._damage = damage

    def wants(self, game: Game) -> bool:
        """Whether the game has a record, and is within the retention."""
        recent = not self._retention or game.end_time.ToMicroseconds() >= _ago(self._retention)
        return bool(game.results) and recent

    async def add(self, archived: ArchivedGame, record: bytes) -> bool:
        return await self.database.write(writing.add, archived, record)

    async def get(self, game_id: str) -> ArchivedGame | None:
        rows = await self.database.read(reading.find, [game_id])
        return _read(rows[0]) if rows else None

    async def record(self, game_id: str) -> bytes:
        """Compressed, and without names. Empty if there is none."""
        return await self.database.read(reading.record, game_id)

    async def missing(self, game_ids: Sequence[str]) -> set[str]:
        rows = await self.database.read(reading.find, game_ids)
        return set(game_ids) - {row.game_id for row in rows}

    async def public_games(
        self, wanted: GameFilter, below: str, count: int
    ) -> tuple[list[Game], str]:
        """A page, and the key to go on from (empty at the end)."""
        rows = await self.database.read(reading.public_games, wanted, below, count + 1)
        games = [found.stored.game for found in map(self._readable, rows[:count]) if found]
        return games, _key(rows[count - 1]) if len(rows) > count else ""

    async def history(
        self, player_id: str, below: str, count: int, *, unlisted: bool
    ) -> list[tuple[str, tuple[Game, int, StoredRatedGame]]]:
        """By key: each game, the player's seat in it, and what it did to ratings."""
        name_key = None if unlisted else name_key_in(player_id)
        played: list[tuple[str, tuple[Game, int, StoredRatedGame]]] = []
        while wanted := count - len(played):
            rows = await self.database.read(reading.history, player_id, name_key, below, wanted)
            for row in rows:
                below = _key(row)
                if found := self._readable(row):
                    played.append((below, (found.stored.game, row.seat, found.ratings)))
            if len(rows) < wanted:
                break
        return played

    async def keys_kept_for(self, player_id: str, below: str, count: int) -> list[str]:
        return list(map(_key, await self.database.read(reading.kept_for, player_id, below, count)))

    async def purge(self, player_id: str) -> tuple[set[str], set[str]]:
        """Keep nothing for the player. The games deleted, and those that others keep."""
        deleted, left = set[str](), set[str]()
        while any(some := await self.database.write(writing.purge, player_id, _ago(0))):
            deleted |= some[0]
            left |= some[1]
        return deleted, left

    async def erase(self, erased: ErasedName) -> set[str]:
        """Returns the games that had the name."""
        game_ids = set[str]()
        while some := await self.database.write(writing.erase, erased, _ago(0)):
            game_ids |= some
        return game_ids

    async def expire(self) -> None:
        """Delete what is past its retention, or a good part of it."""
        await self.database.write(writing.forget_erasures, _ago(_REMEMBER_ERASURES))
        stop_at = time.monotonic() + _LONGEST_EXPIRY
        while self._retention and time.monotonic() < stop_at:
            if await self.database.write(writing.expire, _ago(self._retention)) < writing.AT_ONCE:
                return

    def _readable(self, row: AnyRow) -> ArchivedGame | None:
        try:
            return _read(row)
        except RefusalError as refusal:
            # Otherwise it is in a format that only a newer replica can read.
            if refusal.reason == ERROR_REASON_GAME_CORRUPT:
                self._damage.report("an archived game", game=row.game_id)
            return None


def _read(row: AnyRow) -> ArchivedGame:
    stored = read_snapshot(row.game_id, row.snapshot)
    with suppress(DecodeError):
        ratings = StoredRatedGame.FromString(row.ratings)
        return ArchivedGame(stored, ratings)
    raise corrupt(row.game_id)


def _key(row: AnyRow) -> str:
    return key_of_parts(row.end_time, row.game_id)


def _ago(seconds: float) -> int:
    return round((time.time() - seconds) * 1e6)
