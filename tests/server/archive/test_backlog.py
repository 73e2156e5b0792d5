"""No finished game leaves Redis before it is archived, whichever replica ended it."""

import gzip
import json

import pytest

from seti_records import verify_record
from seti_server import embedded_server
from tests.formats.write_redis import SAMPLE, restore
from tests.support.archives import finished, left_the_store, listed_ids, locked, metric, sqlite_at
from tests.support.matchmaking import rated_game
from tests.support.redis_servers import RedisCluster
from tests.support.server_clients import (
    Caller,
    ada_and_bob,
    close_channels,
    eventually,
    succeeds,
)


async def lists(server, *games):
    async def complete():
        return await listed_ids(Caller(server.address)) == [game.id for game in games[::-1]]

    await eventually(complete)


async def test_neither_retention_nor_a_players_limit_takes_a_game_that_waits(
    start_server, store_url, sqlite_url
):
    settings = {"redis": store_url, "record_retention": 0.2, "max_kept_games_per_player": 1}
    server = await start_server(archive=sqlite_url, **settings)
    # On Redis, the games end on a replica that has no archive itself.
    ada, bob = await ada_and_bob((await start_server(**settings) if store_url else server).address)

    with locked(sqlite_url):
        games = [await finished([ada, bob]), await rated_game(ada, bob)]
        aborted = (await ada.CreateGame(settings={"players": 2})).game
        await ada.AbortGame(game_id=aborted.id)

        async def expired():
            return not await succeeds(ada.GetGame(game_id=aborted.id))

        await eventually(expired)
        assert len(await server.replica.games.get_many(game.id for game in games)) == 2
        assert len((await ada.ListLeaderboard()).profiles) >= 1

    await lists(server, *games)
    await left_the_store(server, *games)
    await eventually(lambda: metric(server, "archive_backlog_games") == 0)


async def test_an_archived_game_stays_in_redis_for_an_hour(
    start_server, redis_url, redis_server, sqlite_url
):
    server = await start_server(redis=redis_url, archive=sqlite_url)
    game = await finished(await ada_and_bob(server.address))

    def lifetimes():
        return [redis_server.client.ttl(key) for key in redis_server.client.keys(f"*{game.id}")]

    await eventually(lambda: max(lifetimes()) <= 3600)
    assert len(lifetimes()) == 2
    assert min(lifetimes()) > 3000


async def test_the_first_releases_finished_games_are_taken_in(
    start_server, redis_url, redis_server, sqlite_url
):
    saved = json.loads(gzip.decompress(SAMPLE.read_bytes()))
    restore(redis_server.client, saved["commands"])
    # The sample leaves expiries out.
    for key in redis_server.client.keys(f"*{saved['games']['rated']}"):
        redis_server.client.expire(key, 3600)
    server = await start_server(redis=redis_url, archive=sqlite_url, keep_archived=0.001)
    anyone = Caller(server.address)

    [game] = await eventually(lambda: _games(anyone))
    await left_the_store(server, game)

    assert game.id == saved["games"]["rated"]
    verify_record((await anyone.GetRecord(game_id=game.id)).record)
    assert await succeeds(anyone.GetGame(game_id=saved["games"]["running"]))


async def _games(caller):
    return (await caller.ListFinishedGames()).games


@pytest.mark.slow
async def test_a_game_that_the_first_release_ends_meanwhile_is_found(
    start_server, redis_url, sqlite_url, released
):
    server = await start_server(redis=redis_url, archive=sqlite_url, keep_archived=0.001)
    ada, bob = await ada_and_bob(released.address)
    game = await finished([ada, bob])
    record = (await ada.GetRecord(game_id=game.id)).record
    released.kill()

    await left_the_store(server, game)

    archived = (await ada.at(server.address).GetRecord(game_id=game.id)).record
    assert (archived.decisions, archived.results) == (record.decisions, record.results)
    verify_record(archived)


@pytest.mark.slow
async def test_games_are_found_and_archived_on_every_primary_of_a_cluster(start_server, sqlite_url):
    with RedisCluster() as cluster:
        players = await ada_and_bob((await start_server(redis=cluster.url)).address)
        games = [await finished(players) for _ in range(8)]
        server = await start_server(redis=cluster.url, archive=sqlite_url, keep_archived=0.001)
        games += [await finished(players) for _ in range(8)]

        await left_the_store(server, *games)
        await lists(server, *games)


@pytest.mark.slow
async def test_a_game_that_comes_again_is_stored_once_and_a_lost_one_is_stored_again(
    start_server, redis_url, redis_server, sqlite_url
):
    server = await start_server(redis=redis_url, archive=sqlite_url)
    players = await ada_and_bob(server.address)
    repeated, lost = [await finished(players) for _ in range(2)]
    await eventually(lambda: metric(server, "archived_games_total") == 2)
    await eventually(lambda: not redis_server.client.keys("*:backlog"))
    # As if a replica had died between storing the one and releasing it.
    redis_server.client.hdel(*redis_server.client.keys(f"*:game:{repeated.id}"), "archived")
    with sqlite_at(sqlite_url) as database:
        for table in ("games", "records", "game_players"):
            database.execute(f"DELETE FROM {table} WHERE game_id = ?", [lost.id])

    other = await start_server(redis=redis_url, archive=sqlite_url)

    await eventually(lambda: sum(metric(s, "archived_games_total") for s in (server, other)) >= 4)
    await lists(server, repeated, lost)


@pytest.mark.slow
async def test_a_damaged_game_holds_up_no_other(start_server, redis_url, redis_server, sqlite_url):
    players = await ada_and_bob((await start_server(redis=redis_url)).address)
    damaged, sound = [await finished(players) for _ in range(2)]
    redis_server.client.rpop(*redis_server.client.keys(f"*:log:{damaged.id}"))

    server = await start_server(redis=redis_url, archive=sqlite_url)

    await lists(server, sound)
    await eventually(lambda: metric(server, "faults_total") == 1)
    await eventually(lambda: not redis_server.client.keys("*:backlog"))


@pytest.mark.slow
async def test_once_the_archive_is_given_up_its_backlog_expires(
    start_server, redis_url, redis_server, sqlite_url
):
    async with embedded_server(redis=redis_url, redis_timeout=30, archive=sqlite_url):
        pass
    game = await finished(
        await ada_and_bob((await start_server(redis=redis_url, record_retention=0.001)).address)
    )
    assert redis_server.client.keys("*:backlog")

    redis_server.client.delete(*redis_server.client.keys("*:archiving"))

    await left_the_store(await start_server(redis=redis_url, record_retention=0.001), game)


async def test_a_server_without_redis_archives_its_last_games_as_it_stops(start_server, sqlite_url):
    async with embedded_server(archive=sqlite_url, archive_timeout=60, drain_timeout=120) as server:
        game = await finished(await ada_and_bob(server.address))
        await close_channels()

    assert await listed_ids(Caller((await start_server(archive=sqlite_url)).address)) == [game.id]
