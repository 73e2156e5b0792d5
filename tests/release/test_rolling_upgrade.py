"""Replicas of version 1.0 and ours share one Redis, through the steps of docs/upgrading.md."""

import asyncio
import random
from itertools import cycle

import pytest

import seti_engine as engine
from loadtest import release
from seti_records import record_positions, verify_record, write_record
from tests.support.matchmaking import names, next_of, queued, recorded, started
from tests.support.server_clients import OVER, Caller, close_channels, register
from tests.support.server_processes import ReplicaProcess

pytestmark = pytest.mark.slow
# No ticket or match may lapse while a loaded machine starts a replica.
PATIENT = {"redis_timeout": 30, "queue_grace": 600, "show_up_timeout": 600}
# Nor may a match wait for equal skills, or a quick machine meet the limit on calls.
QUICK = {"queue_patience": 0.01, "calls_per_second": 0}


@pytest.fixture
async def start(redis_url):
    replicas = []

    async def start(**settings):
        replicas.append(replica := ReplicaProcess(redis=redis_url, **PATIENT | QUICK | settings))
        await replica.ready()
        return replica

    yield start
    for replica in replicas:
        replica.close()
    await close_channels()


async def stop(replica):
    replica.terminate()
    assert await replica.exit_status() == 0
    assert '"level": "error"' not in replica.output


async def play(game_id, players, replicas, moves=None):
    """Make that many random moves, or all, with each call on any of the replicas."""
    rng, made, version = random.Random(1), 0, 0
    for player in cycle(players):
        asking, answering = (player.at(rng.choice(replicas).address) for _ in range(2))
        update = (await asking.GetUpdate(game_id=game_id, after_version=version)).update
        version = update.version
        if update.status in OVER or made == moves:
            return
        if update.legal_actions:
            answer = {"version": update.version, "action": rng.choice(update.legal_actions)}
            await answering.SubmitAction(game_id=game_id, answer=answer)
            made += 1
        elif len(players) == 1:
            await asyncio.sleep(0.01)  # A built-in bot is thinking.


async def record_at(replica, game_id):
    return (await Caller(replica.address).GetRecord(game_id=game_id)).record


def at(replica, *players):
    return [player.at(replica.address) for player in players]


async def test_games_tickets_and_ratings_go_on_through_every_step(start, old):
    first, second = await asyncio.gather(*(start(python=release.python()) for _ in range(2)))
    ada, bob, cleo, dan = [await register(first.address, n) for n in ("Ada", "Bob", "Cleo", "Dan")]
    finished = (await started([ada, bob])).id
    await play(finished, [ada, bob], [first, second])
    await recorded(finished, ada, bob)
    rating = (await ada.GetProfile()).profile.rating
    running = (await started([ada, bob])).id
    with_bot = (await dan.CreateGame(seats=[{}, {"built_in_bot": "random"}])).game.id
    await play(running, [ada, bob], [first, second], 20)
    await play(with_bot, [dan], [first, second], 10)
    await queued(cleo, players=[2])

    # One replica is replaced. The old ticket meets a new one, and both versions make moves.
    pinned = await start(rules_revision=1, max_move_delay=0)
    await stop(first)
    tickets = (*at(second, cleo), *at(pinned, dan))
    streams = [player.Queue(players=[2]) for player in tickets]
    (mixed,) = {(await next_of(stream, "matched")).id for stream in streams}
    for player in tickets:
        await player.JoinGame(game_id=mixed)
    await play(mixed, [cleo, dan], [second, pinned], 20)
    await play(with_bot, [dan], [second, pinned], 10)
    await play(running, [ada, bob], [second, pinned])
    built_by_the_old = await record_at(second, running)

    # The last old one goes, and then the flag.
    await stop(second)
    await play(mixed, [cleo, dan], [pinned], 20)
    last = await start(max_move_delay=0)
    await stop(pinned)
    await play(mixed, [cleo, dan], [last])
    await play(with_bot, [dan], [last])

    ada, bob, cleo, dan = at(last, ada, bob, cleo, dan)
    await recorded(running, ada, bob)
    await recorded(mixed, cleo, dan)
    counted = {each.name: each.rated_games for each in (await ada.ListLeaderboard()).profiles}
    assert counted == {"Ada": 2, "Bob": 2, "Cleo": 1, "Dan": 1}
    history = {game.game_id: game for game in (await ada.ListHistory()).games}
    assert history[running].rating_before == history[finished].rating_after == rating
    game = await started([ada, cleo])
    assert (names(game), game.rules_revision) == (["Ada", "Cleo"], engine.RULES_REVISION)

    assert len(record_positions(built_by_the_old)) > 10
    for game_id in (finished, running, mixed, with_bot):
        record = await record_at(last, game_id)
        verify_record(record)
        assert not any(made.autopilot for made in record.decisions)
        write_record(record, old.folder / f"{game_id}.seti")
    assert "4 of 4 records verified" in await old.seti("replay", ".", "--verify")


async def test_going_back_keeps_what_a_pinned_replica_began(start):
    pinned = await start(rules_revision=1, max_move_delay=0)
    ada, bob, cleo = [await register(pinned.address, name) for name in ("Ada", "Bob", "Cleo")]
    game_id = (await started([ada, bob])).id
    await play(game_id, [ada, bob], [pinned], 20)
    await queued(cleo, players=[2])

    released = await start(python=release.python())
    await stop(pinned)
    await play(game_id, [ada, bob], [released])

    ada, bob, cleo = at(released, ada, bob, cleo)
    await recorded(game_id, ada, bob)
    assert [each.rated_games for each in (await ada.ListLeaderboard()).profiles] == [1, 1]
    verify_record(await record_at(released, game_id))
    assert names(await next_of(ada.Queue(players=[2]), "matched")) == ["Ada", "Cleo"]
