"""The archive's URL, its migrations, and schemas that aren't this server's."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from seti_server import StartupError
from seti_server.archive.engines import open_engine
from seti_server.archive.tables import SCHEMA, VERSION_TABLE, metadata
from tests.support.archives import finished, metric, sqlite_at
from tests.support.server_clients import (
    Caller,
    ada_and_bob,
    eventually,
    refusal,
    succeeds,
)


async def test_the_migrations_make_the_tables_that_the_server_uses(start_server, archive_url):
    anyone = Caller((await start_server(archive=archive_url)).address)
    await eventually(lambda: succeeds(anyone.ListFinishedGames()))

    engine = open_engine(archive_url, 1)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert context.get_current_revision() == str(SCHEMA)
        assert compare_metadata(context, metadata) == []
    engine.dispose()


@pytest.mark.slow
async def test_of_replicas_that_start_at_once_one_migrates(start_replica, archive_url):
    replicas = await asyncio.gather(*(start_replica(archive=archive_url) for _ in range(3)))

    for replica in replicas:
        await eventually(lambda r=replica: succeeds(Caller(r.address).ListFinishedGames()))
    assert sum(len(replica.logged("archive migrated")) for replica in replicas) == 1


@pytest.mark.slow
async def test_a_newer_schema_is_refused_and_left_alone(start_server, sqlite_url):
    running = await start_server(archive=sqlite_url)
    players = await ada_and_bob(running.address)
    await eventually(lambda: succeeds(players[0].ListFinishedGames()))
    with sqlite_at(sqlite_url) as database:
        database.execute(f"UPDATE {VERSION_TABLE} SET version_num = '{SCHEMA + 1}'")
        before = list(database.iterdump())

        await finished(players)
        with pytest.raises(StartupError, match=r"newer schema.*Upgrade"):
            await start_server(archive=sqlite_url)
        await eventually(lambda: metric(running, "archive_down"))
        await eventually(lambda: metric(running, "archive_backlog_games") == 1)
        with refusal("UNAVAILABLE"):
            await players[0].ListFinishedGames()

        assert list(database.iterdump()) == before


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("games.db", "sqlite:///games.db or postgresql://"),
        ("mysql://seti:hunter2@127.0.0.1/seti", "sqlite:///games.db or postgresql://"),
        ("postgresql://seti:hunter2@127.0.0.1:port/seti", "sqlite:///games.db or postgresql://"),
        ("postgresql://seti:hunter2/seti", "sqlite:///games.db or postgresql://"),
        ("postgresql://seti:x@hunter2@127.0.0.1/seti", "as %40"),
        ("postgresql:///seti:hunter2@127.0.0.1/seti", "postgresql://USER"),
        ("sqlite://", "name SQLite's file"),
        ("sqlite://games.db", "name SQLite's file"),
        ("sqlite://seti:hunter2@x/games.db", "sqlite:///games.db"),
        ("sqlite:///{folder}/missing/games.db", "unable to open"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
    ],
)
async def test_an_archive_that_cant_work_is_refused_without_its_password(
    start_server, tmp_path, url, message
):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    with pytest.raises(StartupError, match=message) as failure:
        await start_server(archive=url.format(folder=tmp_path))
    assert "hunter2" not in str(failure.value)
