"""The archive's changes. Each runs under the write lock, and is safe to repeat."""

from typing import Any

from sqlalchemy import Connection, Table, delete, insert, select, update

from seti.v1.game_pb2 import Game
from seti_server.archive.archived_game import ArchivedGame
from seti_server.archive.tables import erasures, games, players, purges, records
from seti_server.games.ids import requested_game_id
from seti_server.games.snapshots import (
    keepers_of,
    players_named_by,
    read_snapshot,
    seats_in_histories,
)
from seti_server.players.erased import ErasedName, erase_from, name_key_in

# The most games that a transaction changes, so that none holds the lock for long.
AT_ONCE = 500


def add(connection: Connection, archived: ArchivedGame, record: bytes) -> bool:
    """Whether the game is in the archive now. It is not if it was purged on its way."""
    game = archived.stored.game
    end_time = game.end_time.ToMicroseconds()
    while known := connection.scalar(select(games.c.end_time).filter_by(game_id=game.id)):
        if known == end_time:
            return True
        # A request id that is used again gives the same game id. Neither game may be lost.
        game.id = requested_game_id(game.id, str(end_time))
    purged = _applying(connection, purges, _unerased_players(game), game)
    keepers = keepers_of(game) - purged
    if purged and not keepers:
        return False
    name_keys = set(map(name_key_in, _unerased_players(game)))
    if keys := _applying(connection, erasures, name_keys, game):
        erase_from(game, ErasedName(keys))
        keepers = keepers_of(game) - purged
    row = {"game_id": game.id, "end_time": end_time, "competition_id": game.competition.id or None}
    snapshot, ratings = archived.stored.SerializeToString(), archived.ratings.SerializeToString()
    connection.execute(
        insert(games), row | {"listed": game.listed, "snapshot": snapshot, "ratings": ratings}
    )
    connection.execute(insert(records), {"game_id": game.id, "record": record})
    if rows := player_rows(game, keepers):
        connection.execute(insert(players), rows)
    return True


def player_rows(game: Game, keepers: set[str]) -> list[dict[str, Any]]:
    seats = seats_in_histories(game)
    return [
        {
            "game_id": game.id,
            "player_id": player_id,
            "name_key": name_key_in(player_id),
            "end_time": game.end_time.ToMicroseconds(),
            "seat": seats.get(player_id),
            "public": game.listed and player_id in seats,
            "kept": player_id in keepers,
        }
        for player_id in _unerased_players(game)
    ]


def purge(connection: Connection, player_id: str, now: int) -> tuple[set[str], set[str]]:
    """Keep some more games for the player no longer. Those deleted, and those that others keep."""
    _put(connection, purges, {"player_id": player_id}, {"time": now})
    theirs = select(players.c.game_id).filter_by(player_id=player_id, kept=True)
    game_ids = set(connection.scalars(theirs.limit(AT_ONCE)))
    among = players.c.game_id.in_(game_ids)
    connection.execute(update(players).where(among).filter_by(player_id=player_id), {"kept": False})
    left = set(connection.scalars(select(players.c.game_id).where(among, players.c.kept)))
    _delete_games(connection, game_ids - left)
    return game_ids - left, left


def erase(connection: Connection, erased: ErasedName, now: int) -> set[str]:
    """Take the name out of some more games, and return those."""
    for key in erased.keys:
        _put(connection, erasures, {"name_key": key}, {"time": now})
    theirs = players.c.name_key.in_(erased.keys)
    game_ids = set(connection.scalars(select(players.c.game_id).where(theirs).limit(AT_ONCE)))
    found = select(games.c.game_id, games.c.snapshot).where(games.c.game_id.in_(game_ids))
    for game_id, snapshot in connection.execute(found).all():
        stored = read_snapshot(game_id, snapshot)
        erase_from(stored.game, erased)
        changed = {"snapshot": stored.SerializeToString()}
        connection.execute(update(games).filter_by(game_id=game_id), changed)
    connection.execute(delete(players).where(theirs, players.c.game_id.in_(game_ids)))
    return game_ids


def expire(connection: Connection, before: int) -> int:
    """Delete some of the games that ended before that time, and say how many."""
    old = select(games.c.game_id).where(
        games.c.listed.in_([False, True]), games.c.end_time < before
    )
    game_ids = set(connection.scalars(old.limit(AT_ONCE)))
    _delete_games(connection, game_ids)
    return len(game_ids)


def forget_erasures(connection: Connection, before: int) -> None:
    connection.execute(delete(erasures).where(erasures.c.time < before))


def _unerased_players(game: Game) -> set[str]:
    return {player_id for player_id in players_named_by(game) if name_key_in(player_id)}


def _applying(connection: Connection, removals: Table, keys: set[str], game: Game) -> set[str]:
    """Those of the keys that have been purged, or erased, since the game was created."""
    key, time = removals.columns
    since = time >= game.create_time.ToMicroseconds()
    return set(connection.scalars(select(key).where(key.in_(keys), since)))


def _delete_games(connection: Connection, game_ids: set[str]) -> None:
    connection.execute(delete(games).where(games.c.game_id.in_(game_ids)))


def _put(connection: Connection, table: Table, key: dict[str, str], row: dict[str, Any]) -> None:
    if not connection.execute(update(table).filter_by(**key), row).rowcount:
        connection.execute(insert(table), key | row)
