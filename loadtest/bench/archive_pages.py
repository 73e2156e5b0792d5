"""A page of a player's games in a large archive, beside one in an archive a hundredth its size."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from statistics import median
from typing import Any

import grpc
from sqlalchemy import Connection, Table, insert

from loadtest.bench.plan import Plan, ratios, spread, verdict
from loadtest.channels import CHANNEL_OPTIONS
from loadtest.postgres import PostgresServer
from loadtest.service import LoadError, free_port, service
from seti.v1.archive_service_pb2 import ListFinishedGamesRequest
from seti.v1.archive_service_pb2_grpc import ArchiveServiceStub
from seti.v1.game_pb2 import GAME_STATUS_FINISHED, SEAT_STATUS_JOINED, Game
from seti.v1.storage_pb2 import StoredGame
from seti_server.archive import tables
from seti_server.archive.engines import open_engine
from seti_server.players.names import name_key

_GAMES_EACH = 100
_PAGE = 50
_PAGES_A_RUN = 100
_INSERTED_AT_ONCE = 20_000
# A large cache, and no checks of foreign keys.
_FOR_SPEED = {
    "sqlite": ("PRAGMA cache_size=-1000000", "PRAGMA foreign_keys=OFF", "BEGIN"),
    "postgresql": ("SET session_replication_role = replica",),
}
_SqlRow = tuple[Any, ...]


def main(plan: Plan) -> None:
    sizes = max(plan.archived_games // 100, _GAMES_EACH), max(plan.archived_games, _GAMES_EACH)
    print(
        f"A page of {_PAGE} of a player's {_GAMES_EACH} games, in ms at the client "
        f"(median and range of {plan.runs} interleaved runs)"
    )
    with tempfile.TemporaryDirectory(prefix="seti-load-") as folder:
        _compare("SQLite", [f"sqlite:///{folder}/{n}.db" for n in "ab"], sizes, plan)
    with PostgresServer(free_port()) as one, PostgresServer(free_port()) as other:
        _compare("PostgreSQL", [one.url, other.url], sizes, plan)


def _compare(name: str, urls: Sequence[str], sizes: Sequence[int], plan: Plan) -> None:
    with ExitStack() as stack:
        runs = [_pages_of(stack, url, size) for url, size in zip(urls, sizes, strict=True)]
        _, *timed = [[run() for run in runs] for _ in range(plan.runs + 1)]
    small, large = zip(*timed, strict=True)
    times = median(ratios(large, small))
    print(
        f"  {name:<12}{sizes[0]:,} games {spread(small, '.2f')}; {sizes[1]:,} games "
        f"{spread(large, '.2f')}; {times:.2f} times {verdict(times <= 2, 'at most 2')}",
        flush=True,
    )


def _pages_of(stack: ExitStack, url: str, size: int) -> Callable[[], float]:
    """Serve an archive of that many games. Returns a run, which gives a page's median time."""
    (replica,) = stack.enter_context(service(replicas=1, archive=url)).replicas
    archive = ArchiveServiceStub(
        stack.enter_context(grpc.insecure_channel(replica.address, CHANNEL_OPTIONS))
    )
    names = [f"player {number}" for number in range(2 * size // _GAMES_EACH)]
    _fill(url, names)

    def page() -> float:
        request = ListFinishedGamesRequest(player_name=random.choice(names), page_size=_PAGE)
        start = time.perf_counter()
        if len(archive.ListFinishedGames(request).games) != _PAGE:
            raise LoadError("a page was short")
        return 1000 * (time.perf_counter() - start)

    return lambda: median(page() for _ in range(_PAGES_A_RUN))


def _fill(url: str, names: Sequence[str]) -> None:
    """Games of two, without records, which a list never reads."""
    engine, made = open_engine(url, 1), _games(names)
    with engine.begin() as connection:
        for setting in _FOR_SPEED[connection.dialect.name]:
            connection.exec_driver_sql(setting)
        indexes = [*tables.games.indexes, *tables.players.indexes]
        for index in indexes:
            index.drop(connection)
        while batch := list(islice(made, _INSERTED_AT_ONCE)):
            _insert(connection, tables.games, [game for game, _ in batch])
            _insert(connection, tables.players, [row for _, rows in batch for row in rows])
        for index in indexes:
            index.create(connection)
        if connection.dialect.name == "postgresql":
            # Autovacuum would do this within a minute.
            connection.exec_driver_sql("ANALYZE")
    engine.dispose()


def _games(names: Sequence[str]) -> Iterator[tuple[_SqlRow, list[_SqlRow]]]:
    """Round after round of random pairs, so each player's games lie all over the table."""
    players = [(name, name_key(name), f"{name_key(name)}-00000000") for name in names]
    game = Game(status=GAME_STATUS_FINISHED, listed=True, seed_hash=bytes(32))
    for seat in range(2):
        game.seats.add(status=SEAT_STATUS_JOINED)
        game.results.add(seat=seat, score=150, rank=1)
    stored = StoredGame(format=1, game=game, seed=bytes(32), salt=bytes(32), changed_revision=1)
    end_time = int(time.time() * 1e6)
    for _ in range(_GAMES_EACH):
        random.shuffle(players)
        for pair in zip(players[::2], players[1::2], strict=True):
            end_time += 1
            stored.game.id = game_id = str(end_time)[-10:]
            rows = []
            for seat, (name, key, player_id) in enumerate(pair):
                stored.game.seats[seat].name, stored.game.seats[seat].player_id = name, player_id
                rows.append((game_id, player_id, key, end_time, seat, True, True))
            yield (game_id, end_time, True, None, stored.SerializeToString(), b""), rows


def _insert(connection: Connection, table: Table, rows: Sequence[_SqlRow]) -> None:
    """By the driver, which is several times faster than SQLAlchemy."""
    with closing(connection.connection.cursor()) as cursor:
        if connection.dialect.name == "sqlite":
            cursor.executemany(str(insert(table).compile(connection)), rows)
            return
        with cursor.copy(f"COPY {table.name} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
