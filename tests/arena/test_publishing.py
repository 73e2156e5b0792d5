"""`seti tournament --publish`, against a real server."""

import asyncio
import json
import shutil
from contextlib import aclosing

import pytest

from loadtest import release
from seti_client import Admin, Client, PermissionDeniedError
from seti_records import read_record
from tests.arena.running import seti, started, tournament, with_bots
from tests.support.server_clients import eventually
from tests.support.server_processes import ReplicaProcess

pytestmark = pytest.mark.slow

ADMIN = "the operator's own token"
BOTS = ("--bots", "Stalls=players.py:Stalls,Passer=players.py:Passer")
NEW = (*BOTS, "--publish", "Spring cup")


@pytest.fixture
async def server(start_server, redis_url):
    return await start_server(redis=redis_url, admin_token=ADMIN, max_games_per_competition=100)


@pytest.fixture
async def reader(server):
    async with Client(server.address) as client:
        yield client


@pytest.fixture
def folder(tmp_path):
    return with_bots(tmp_path)


def hosted(server, out="out"):
    return "--server", server.address, "--name", "host", "--out", out, "--replays", 0


async def play(folder, *flags):
    return await asyncio.to_thread(tournament, folder, *flags)


async def refused(folder, *flags, command="tournament"):
    done = await asyncio.to_thread(seti, folder, command, *flags)
    assert done.returncode == 1, done.stderr
    return " ".join(done.stderr.split())


def game_ids(folder):
    return [read_record(file).game_id for file in sorted((folder / "out/games").glob("*.seti"))]


async def assert_published(reader, folder, results):
    """The competition has the folder's games, once each, and the tournament's own standings."""
    assert [game.game_id async for game in reader.competition_games("spring cup")] == game_ids(
        folder
    )
    reply = await reader.get_competition("spring cup")
    assert (reply.competition.published_games, reply.competition.finished) == (
        results["games"],
        True,
    )
    for line, row in zip(reply.standings, results["standings"], strict=True):
        assert (line.name, line.games, line.forfeits) == (
            row["name"],
            row["games"],
            row["failures"],
        )
        assert round(line.wins, 4) == row["wins"]
        for name in ("rating", "win_rate", "mean_rank", "mean_score"):
            figure = getattr(line.figures, name)
            interval = row[f"{name}_interval"] or [0, 0]
            rounded = [round(each, 4) for each in (figure.value, figure.low, figure.high)]
            assert rounded == [row[name], *interval]


async def test_sets_are_published_as_they_end_and_once_each_whatever_is_killed(
    server, reader, folder, redis_server
):
    async def first_set_is_published():
        counts = [each.published_games async for each in reader.list_competitions()]
        return (folder / "stalled").exists() and counts == [2]

    (folder / "limit").write_text("3")
    with started(folder, "tournament", *NEW, "--games", 6, "--concurrency", 1, *hosted(server)):
        await eventually(first_set_is_published)
    first, _, half_a_set = game_ids(folder)
    record = await reader.get_record(first)
    assert (set(record.names), record.seed) == ({"Stalls", "Passer"}, b"")
    with pytest.raises(PermissionDeniedError):
        await reader.get_record(half_a_set)
    redis = redis_server.client
    before = {key: redis.dump(key) for key in redis.keys("*{competitions}*")}

    (folder / "limit").unlink()
    await assert_published(reader, folder, await play(folder, "--resume", *hosted(server)))

    # As if it had been killed with its last games saved, but not yet published.
    for key, value in before.items():
        redis.restore(key, 0, value, replace=True)
    await assert_published(reader, folder, await play(folder, "--resume", *NEW, *hosted(server)))


async def test_an_extension_adds_to_it_and_nothing_else_does(server, reader, folder):
    flags = (*NEW, "--games", 2, "--seed", 1)
    done = await asyncio.to_thread(seti, folder, "tournament", *flags, *hosted(server))
    assert "seed is easy to guess" in done.stderr
    shutil.copytree(folder / "out", folder / "copy")

    late = ("--extend", "--bots", "Late=players.py:Passer", "--games", 6)
    results = await play(folder, *late, *hosted(server))

    assert len(results["standings"]) == 3
    assert "another of your tournaments" in await refused(folder, *flags, *hosted(server, "other"))
    assert not (folder / "other").exists()
    assert "no longer the same" in await refused(folder, "--resume", *hosted(server, "copy"))
    await assert_published(reader, folder, results)

    assert "same --server" in await refused(folder, "--resume", "--out", "out", command="simulate")
    await Admin(reader.with_token(ADMIN)).delete_competition("Spring cup")
    assert "was deleted" in await refused(folder, "--resume", *hosted(server))
    (folder / "out/competition.json").unlink()
    assert "without --publish" in await refused(folder, "--resume", *NEW, *hosted(server))
    assert [competition async for competition in reader.list_competitions()] == []


async def test_games_after_the_sprts_verdict_stay_private(server, reader, folder):
    bots = ("--bots", "Passer=players.py:Passer,Straggles=players.py:Straggles")
    sprt = ("--elo1", 400, "--startup-timeout", 600, "--games", 12, "--concurrency", 2)

    results = await play(folder, *bots, *sprt, "--publish", "Spring cup", *hosted(server))

    assert results["sprt"]["verdict"] == "not better"
    assert len(list((folder / "out/uncounted").glob("*.seti"))) >= 2
    await assert_published(reader, folder, results)


async def test_a_player_who_plays_once_and_then_declines_is_shown_as_that(server, reader, folder):
    ada = reader.with_token(None)
    await ada.register("ada")

    async def attend():
        answers, answered = [lambda game: ada.play_bot(game, "random"), ada.leave_game], set()
        async with aclosing(ada.inbox()) as inbox:
            while answers:
                if (game := (await anext(inbox)).game.id) not in answered:
                    answered.add(game)
                    await answers.pop(0)(game)

    bots = ("--bots", "Champion=remote:ada,ada=players.py:Passer", "--games", 2)
    flags = (*bots, "--publish", "cup", "--concurrency", 1, *hosted(server))
    await asyncio.gather(play(folder, *flags), attend())

    standings = (await reader.get_competition("cup")).standings
    assert {(line.name, line.player_name, line.games, line.forfeits) for line in standings} == {
        ("Champion", "ada", 2, 1),
        ("ada (local bot)", "", 2, 0),
    }


async def test_a_set_that_the_server_has_lost_is_left_out(server, reader, folder, redis_server):
    (folder / "limit").write_text("1")
    with started(folder, "tournament", *NEW, "--games", 4, "--concurrency", 1, *hosted(server)):
        await eventually((folder / "stalled").exists)
    (folder / "limit").unlink()
    redis_server.client.delete(*redis_server.client.keys(f"*:game:{game_ids(folder)[0]}"))

    done = await asyncio.to_thread(
        seti, folder, "tournament", "--resume", "--json", *hosted(server)
    )

    assert json.loads(done.stdout)["games"] == 4
    assert "The competition lacks 2 games" in done.stderr
    assert [game.number async for game in reader.competition_games("spring cup")] == [3, 4]


async def test_what_would_be_refused_is_refused_before_anything_is_written(server, folder):
    assert "needs --server" in await refused(folder, *NEW, "--out", "out")
    assert "at most 100 games" in await refused(folder, *NEW, "--games", 102, *hosted(server))
    with ReplicaProcess(python=release.python()) as old:
        await old.ready()
        assert "version 1.1 or later" in await refused(folder, *NEW, *hosted(old))
    assert not (folder / "out").exists()
