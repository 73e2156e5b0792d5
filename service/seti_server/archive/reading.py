"""The archive's queries. Each list walks one index, from the key where the last page ended."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, exists, literal, select, tuple_

from seti_server.archive.archived_game import GameFilter
from seti_server.archive.tables import games, players, records
from seti_server.games.ended_keys import parts_of_key

AnyRow = Row[*tuple[Any, ...]]
Rows = Sequence[AnyRow]
_Query = Select[*tuple[Any, ...]]

_GAMES = select(games.c.game_id, games.c.end_time, games.c.snapshot, games.c.ratings)
_BY_PLAYER = _GAMES.join_from(players, games)


def find(connection: Connection, game_ids: Sequence[str]) -> Rows:
    return connection.execute(_GAMES.where(games.c.game_id.in_(game_ids))).all()


def record(connection: Connection, game_id: str) -> bytes:
    return connection.scalar(select(records.c.record).filter_by(game_id=game_id)) or b""


def public_games(connection: Connection, wanted: GameFilter, below: str, count: int) -> Rows:
    if wanted.competition_id:
        index, query = games, _GAMES.filter_by(competition_id=wanted.competition_id)
        if wanted.name_key:
            # Not by `name_key`, or SQLite would read all the player's games for each of these.
            named = players.c.player_id.startswith(wanted.name_key) & players.c.seat.is_not(None)
            query = query.where(exists().where(players.c.game_id == games.c.game_id, named))
    elif wanted.name_key:
        index, query = players, _public_under(wanted.name_key)
    else:
        index, query = games, _GAMES.filter_by(listed=True)
    if wanted.since is not None:
        query = query.where(index.c.end_time >= wanted.since)
    if wanted.until is not None:
        query = query.where(index.c.end_time < wanted.until)
    return _page(connection, query, index, below, count)


def history(
    connection: Connection, player_id: str, name_key: str | None, below: str, count: int
) -> Rows:
    """With the key of the player's name, only their public games."""
    query = _public_under(name_key) if name_key else _BY_PLAYER
    query = query.where(players.c.player_id == player_id, players.c.seat.is_not(None))
    return _page(connection, query.add_columns(players.c.seat), players, below, count)


def kept_for(connection: Connection, player_id: str, below: str, count: int) -> Rows:
    query = select(players.c.game_id, players.c.end_time).filter_by(player_id=player_id, kept=True)
    return _page(connection, query, players, below, count)


def _public_under(name_key: str) -> _Query:
    return _BY_PLAYER.where(players.c.name_key == name_key, players.c.public == literal(True))


def _page(connection: Connection, query: _Query, index: Table, below: str, count: int) -> Rows:
    if below:
        query = query.where(tuple_(index.c.end_time, index.c.game_id) < parts_of_key(below))
    newest_first = index.c.end_time.desc(), index.c.game_id.desc()
    return connection.execute(query.order_by(*newest_first).limit(count)).all()
