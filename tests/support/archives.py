"""Finishing games quickly, and waiting for the archive."""

import sqlite3
from contextlib import closing, contextmanager

from tests.support.matchmaking import pages
from tests.support.server_clients import eventually

ADMIN = "the operator's own token"


async def finished(players, *, listed=True, request_id="", **settings):
    """The first player creates a game, and everyone resigns. Returns it as they last saw it."""
    settings = {"players": len(players), **settings}
    game = (
        await players[0].CreateGame(settings=settings, listed=listed, request_id=request_id)
    ).game
    for player in players[1:]:
        await player.JoinGame(game_id=game.id)
    for player in players:
        game = (await player.Resign(game_id=game.id)).game
    return game


async def listed_ids(caller, **filters):
    return ids_in(await pages(caller.ListFinishedGames, "games", **filters))


def ids_in(found, field="id"):
    return [getattr(game, field) for page in found for game in page]


def metric(server, name):
    return server.replica.metrics.registry.get_sample_value(f"seti_{name}")


async def left_the_store(server, *games):
    """Wait until the store has none of these games, and histories have them."""

    async def gone():
        await server.replica.archiver.step()
        return not await server.replica.games.get_many(game.id for game in games)

    await eventually(gone)
    await server.replica.outbox.catch_up()


def sqlite_at(url):
    return closing(
        sqlite3.connect(url.removeprefix("sqlite:///"), timeout=60, isolation_level=None)
    )


@contextmanager
def locked(url):
    """SQLite can be read, but every write waits."""
    with sqlite_at(url) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield
