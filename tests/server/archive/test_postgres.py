"""A real PostgreSQL that dies, hangs and is restored."""

import asyncio
import re
import shlex
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from loadtest.postgres import PASSWORD, program
from seti_records import verify_record
from seti_server import embedded_server
from tests.support.archives import finished, left_the_store, listed_ids, metric
from tests.support.matchmaking import rated_game
from tests.support.server_clients import (
    ada_and_bob,
    eventually,
    health_of,
    refusal,
    succeeds,
)

pytestmark = pytest.mark.tools

MANUAL = Path(__file__).parents[3] / "docs" / "deploying.md"


def rows(postgres, table):
    with postgres.connect() as connection:
        return sorted(game for (game,) in connection.execute(f"SELECT game_id FROM {table}"))


@contextmanager
def frozen(postgres):
    """Yields its processes."""
    postgres.process.suspend()
    family = [*postgres.process.children(), postgres.process]
    try:
        signal_all(family, psutil.Process.suspend)
        yield family
    finally:
        signal_all(family, psutil.Process.resume)


def signal_all(processes, send):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            send(process)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def kill(postgres):
    with frozen(postgres) as family:
        signal_all(family, psutil.Process.kill)
    postgres.process.wait()
    await eventually(lambda: all(map(has_ended, family)))


async def in_mid_write(postgres):
    """Wait until a replica has written a game and its record, but not yet its players."""
    blocked = "SELECT pid FROM pg_locks WHERE relation = 'game_players'::regclass AND NOT granted"
    with postgres.connect() as connection:
        return (await eventually(lambda: connection.execute(blocked).fetchone()))[0]


async def test_every_game_is_there_once_after_a_replica_and_the_database_die_in_mid_write(
    start_replica, redis_url, redis_server, postgres
):
    settings = {"redis": redis_url, "archive": postgres.url, "record_retention": 0.001}
    doomed = await start_replica(**settings)
    players = await ada_and_bob(doomed.address)
    await eventually(lambda: succeeds(players[0].ListFinishedGames()))
    with postgres.connect() as obstacle:
        obstacle.execute("BEGIN; LOCK game_players IN SHARE MODE")
        games = [await finished(players) for _ in range(3)]
        writer = await in_mid_write(postgres)
        doomed.kill()
        # PostgreSQL would notice only once the obstacle is gone.
        obstacle.execute("SELECT pg_terminate_backend(%s, 100000)", [writer])

        survivor = await start_replica(**settings)
        ada, bob = players = [player.at(survivor.address) for player in players]
        games += [await finished(players) for _ in range(3)]
        await in_mid_write(postgres)
        await kill(postgres)
        obstacle.close()

    await eventually(lambda: survivor.logged("archive unavailable"))
    games.append(await rated_game(ada, bob))
    await eventually(lambda: not redis_server.client.keys("*:outbox"))
    assert len((await ada.ListHistory()).games) == 7
    assert await health_of(survivor.address) == "SERVING"
    with refusal("UNAVAILABLE", "its archive"):
        await ada.ListFinishedGames()
    assert len(redis_server.client.keys("*:game:*")) == 7

    postgres.start()

    await eventually(lambda: not redis_server.client.keys("*:game:*"))
    game_ids = sorted(game.id for game in games)
    assert rows(postgres, "games") == rows(postgres, "records") == game_ids
    assert rows(postgres, "game_players") == sorted(2 * game_ids)
    for game_id in game_ids:
        verify_record((await ada.GetRecord(game_id=game_id)).record)
    assert PASSWORD not in survivor.output


async def test_a_database_that_hangs_holds_up_neither_games_nor_stopping(
    start_replica, redis_url, redis_server, postgres
):
    replica = await start_replica(redis=redis_url, archive=postgres.url, archive_timeout=1)
    ada, bob = await ada_and_bob(replica.address)
    await eventually(lambda: succeeds(ada.ListFinishedGames()))
    with frozen(postgres):
        waiting = (await ada.CreateGame(settings={"players": 2}, listed=True)).game
        await eventually(lambda: replica.logged("archive unavailable"))
        game = await rated_game(ada, bob)
        assert waiting.id in [game.id for game in (await ada.ListGames()).games]
        verify_record((await ada.GetRecord(game_id=game.id)).record)

        replica.terminate()
        assert await replica.exit_status() == 0
    assert redis_server.client.keys("*:backlog")


async def test_a_replica_serves_while_its_password_is_refused(start_replica, postgres):
    replica = await start_replica(archive=postgres.url.replace(PASSWORD, "hunter2"))

    await finished(await ada_and_bob(replica.address))

    assert "password authentication failed" in replica.logged("archive unavailable")[0]["cause"]
    assert "hunter2" not in replica.output


def run_as_the_manual_says(name, postgres, folder):
    """Its commands for Compose and for Kubernetes, without what leads into the container."""
    [command] = set(re.findall(rf"(?:postgres|--) ({name} .*)", MANUAL.read_text("utf-8")))
    variables = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port), "PGPASSWORD": PASSWORD}
    line = command.replace(name, shlex.quote(program(name)), 1)
    subprocess.run(line, shell=True, cwd=folder, env=variables | {"PGUSER": "seti"}, check=True)


async def test_a_backup_is_restored_and_later_games_come_back_from_redis(
    start_server, redis_url, postgres, tmp_path
):
    settings = {"redis": redis_url, "redis_timeout": 30, "archive": postgres.url}
    async with embedded_server(**settings, archive_timeout=60, keep_archived=0.001) as first:
        players = await ada_and_bob(first.address)
        await left_the_store(first, old := await finished(players))
        record = (await players[0].GetRecord(game_id=old.id)).record
    await asyncio.to_thread(run_as_the_manual_says, "pg_dump", postgres, tmp_path)
    server = await start_server(**settings)
    ada, bob = [player.at(server.address) for player in players]
    new = await finished([ada, bob])
    await eventually(lambda: metric(server, "archived_games_total"))
    with postgres.connect() as connection:
        connection.execute("DELETE FROM games WHERE game_id = %s", [old.id])

    await asyncio.to_thread(run_as_the_manual_says, "pg_restore", postgres, tmp_path)

    assert rows(postgres, "games") == [old.id]
    await start_server(**settings)
    await eventually(lambda: len(rows(postgres, "games")) == 2)
    await eventually(lambda: succeeds(ada.ListFinishedGames()))
    assert await listed_ids(ada) == [new.id, old.id]
    assert (await ada.GetRecord(game_id=old.id)).record == record
