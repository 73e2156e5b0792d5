"""One contract, which the embedded store, Redis and a Redis Cluster all keep."""

import asyncio
import sys
import time
from types import SimpleNamespace

import pytest

from seti_server.errors import StoreUnavailableError
from seti_server.games.memory_store import MemoryGameStore
from seti_server.games.redis_store import RedisGameStore
from seti_server.games.store import BATCH, PARTITIONS, Commit, partition_of
from seti_server.players.memory_store import MemoryPlayerStore
from seti_server.players.redis_store import RedisPlayerStore
from tests.support.redis_servers import RedisCluster
from tests.support.server_clients import eventually
from tests.support.stores import linked

GAME = "0123456789"
PARTITION = partition_of(GAME)
NEVER = 2**50
HOUR = 3_600_000


@pytest.fixture(scope="module")
def cluster():
    with RedisCluster() as cluster:
        yield cluster


@pytest.fixture(params=["memory", "redis", pytest.param("cluster", marks=pytest.mark.slow)])
async def link(request):
    if request.param == "memory":
        yield None
        return
    if request.param == "cluster":
        cluster = request.getfixturevalue("cluster")
        for node in cluster.nodes:
            node.client.flushall()
        url = cluster.url
    else:
        url = request.getfixturevalue("redis_url")
    async with linked(url) as link:
        yield link


@pytest.fixture
def games(link):
    return RedisGameStore(link, "me", outage_grace=0) if link else MemoryGameStore()


@pytest.fixture
def players(link):
    return RedisPlayerStore(link) if link else MemoryPlayerStore()


def commit(parent, new, **parts):
    return Commit(parent, new, b"snapshot " + new, **{"deadline": NEVER} | parts)


async def test_a_commit_stores_its_snapshot_and_extends_the_log(games):
    assert await games.load(GAME) is None
    assert await games.commit(GAME, commit(b"", b"a"))
    assert await games.commit(GAME, commit(b"a", b"b", entry=b"\x00one"))
    assert await games.commit(GAME, commit(b"b", b"c", entry=b"\xfftwo"))

    loaded = await games.load(GAME, log_from=1)
    assert (loaded.commit_id, loaded.snapshot) == (b"c", b"snapshot c")
    assert loaded.entries == [b"\xfftwo"]
    assert (await games.load(GAME)).entries == []
    assert await games.log(GAME, 0, 1) == [b"\x00one"]
    assert await games.log(GAME, 0, 0) == []
    assert await games.log(GAME, 0, 9) == [b"\x00one", b"\xfftwo"]


@pytest.mark.parametrize("parent", [b"", b"old"])
async def test_a_commit_on_any_other_parent_changes_nothing(games, parent):
    await games.commit(GAME, commit(b"", b"a"))

    assert not await games.commit(GAME, commit(parent, b"b", entry=b"x", change=b"x", deadline=0))

    loaded = await games.load(GAME, log_from=0)
    assert (loaded.commit_id, loaded.entries) == (b"a", [])
    tick = (await games.tick())[PARTITION]
    assert (tick.due, tick.changes) == ([], 0)


async def test_a_commit_does_not_bring_back_a_game_that_is_gone(games):
    assert not await games.commit(GAME, commit(b"a", b"b"))
    await games.save_record(GAME, b"record")
    assert await games.load(GAME) is None
    assert await games.commit_ids(PARTITION, [GAME]) == [b""]


async def test_of_many_commits_on_one_parent_exactly_one_wins(games):
    await games.commit(GAME, commit(b"", b"a"))
    rivals = [commit(b"a", bytes([n]), entry=bytes([n])) for n in range(50)]

    won = await asyncio.gather(*(games.commit(GAME, rival) for rival in rivals))

    assert sum(won) == 1
    winner = rivals[won.index(True)]
    assert await games.log(GAME, 0, 50) == [winner.entry]
    assert await games.commit_ids(PARTITION, [GAME]) == [winner.id]


async def test_a_due_game_is_handed_out_once_until_it_is_due_again(games):
    now = (await games.read_clock(PARTITION)).now
    await games.commit(GAME, commit(b"", b"a", deadline=now - HOUR))

    assert (await games.read_clock(PARTITION)).due == []
    ticks = await games.tick()
    assert [tick.partition for tick in ticks] == list(range(PARTITIONS))
    assert [game for tick in ticks for game in tick.due] == [GAME]
    assert (await games.tick())[PARTITION].due == []
    await games.commit(GAME, commit(b"a", b"b", deadline=now - HOUR))
    assert (await games.tick())[PARTITION].due == [GAME]


async def test_a_deadline_is_postponed_only_for_the_newest_commit(games):
    await games.commit(GAME, commit(b"", b"a", deadline=0))
    assert await games.postpone(GAME, b"a", NEVER)
    assert (await games.tick())[PARTITION].due == []

    await games.commit(GAME, commit(b"a", b"b", deadline=0))
    assert not await games.postpone(GAME, b"a", NEVER)
    assert (await games.tick())[PARTITION].due == [GAME]


@pytest.mark.slow
async def test_a_reported_delay_puts_off_what_is_due_for_every_replica(games):
    now = (await games.read_clock(PARTITION)).now
    await games.commit(GAME, commit(b"", b"a", deadline=now - 1000))

    assert (await games.tick(HOUR))[PARTITION].due == []

    async def due():
        tick = (await games.tick())[PARTITION]
        assert tick.delay == (0 if tick.due else HOUR)
        return tick.due

    assert await eventually(due) == [GAME]


async def test_the_clock_advances(games):
    start = (await games.read_clock(PARTITION)).now

    async def later():
        return (await games.tick())[PARTITION].now >= start + 50

    assert await eventually(later)


@pytest.fixture
def skip_an_hour(monkeypatch):
    later = SimpleNamespace(time=time.time, monotonic=lambda: time.monotonic() + 3600)

    def skip():
        for feature in ("games", "players"):
            monkeypatch.setattr(f"seti_server.{feature}.memory_store.time", later)

    return skip


async def test_the_embedded_clock_leaves_out_the_time_that_its_process_slept(skip_an_hour):
    games = MemoryGameStore()
    before = await games.read_clock(PARTITION)
    skip_an_hour()
    assert (await games.read_clock(PARTITION)).now == before.now


@pytest.mark.slow
async def test_clocks_stop_while_redis_takes_writes_that_its_replicas_do_not_confirm(redis_url):
    async with (
        linked(redis_url) as link,
        linked(redis_url, redis_wait_replicas=1, redis_timeout=2) as strict,
    ):
        observer = RedisGameStore(link, "observer", outage_grace=0)
        stalled = RedisGameStore(strict, "stalled", outage_grace=600)

        async def stopped():
            with pytest.raises(StoreUnavailableError):
                await stalled.tick()
            return not (await observer.read_clock(PARTITION)).running

        await eventually(stopped)


async def test_a_game_that_is_over_has_no_deadline_and_keeps_its_record(games):
    await games.commit(GAME, commit(b"", b"a"))
    assert (await games.tick())[PARTITION].open_games == 1

    await games.commit(GAME, commit(b"a", b"b", deadline=None, keep_ms=HOUR))
    assert await games.record(GAME) is None
    await games.save_record(GAME, b"record")

    assert (await games.tick())[PARTITION].open_games == 0
    assert await games.record(GAME) == b"record"


@pytest.mark.parametrize("how", ["ended", "retired"])
async def test_a_game_expires_with_all_that_it_had(games, how):
    await games.commit(GAME, commit(b"", b"a", entry=b"one"))
    await games.save_record(GAME, b"record")
    if how == "ended":
        await games.commit(GAME, commit(b"a", b"b", deadline=None, keep_ms=20))
    else:
        await games.retire(GAME, 20)

    async def gone():
        await games.tick()
        return await games.load(GAME) is None and await games.log(GAME, 0, 9) == []

    await eventually(gone)
    assert await games.record(GAME) is None
    assert (await games.tick())[PARTITION].open_games == 0


async def test_only_a_game_that_is_over_can_be_deleted(games):
    await games.commit(GAME, commit(b"", b"a", entry=b"one"))
    await games.delete(GAME)
    assert await games.commit(GAME, commit(b"a", b"b", deadline=None, keep_ms=HOUR))

    await games.delete(GAME)

    assert (await games.load(GAME), await games.log(GAME, 0, 9)) == (None, [])


async def test_changes_come_in_order_to_one_claim_at_a_time_until_settled(games):
    changes = [str(n).encode() for n in range(BATCH + 2)]
    for parent, change in zip([b"", *changes], changes, strict=False):
        await games.commit(GAME, commit(parent, change, change=change))
    assert (await games.tick())[PARTITION].changes == len(changes)

    assert await games.claim_changes(PARTITION, b"first") == changes[:BATCH]
    assert await games.claim_changes(PARTITION, b"second") == []
    await games.settle_changes(PARTITION, b"second", 5)
    await games.settle_changes(PARTITION, b"first", 3)

    assert await games.claim_changes(PARTITION, b"third") == changes[3:]


async def test_a_player_is_replaced_only_from_the_value_last_seen(players):
    assert await players.load("key") is None
    assert await players.swap("key", None, b"one", HOUR)
    assert not await players.swap("key", None, b"two", HOUR)
    assert not await players.swap("key", b"other", b"two", HOUR)
    assert await players.swap("key", b"one", b"two", HOUR)
    assert await players.load("key") == b"two"


async def test_a_player_is_kept_for_the_time_given_last(players):
    await players.swap("key", None, b"one", HOUR)
    assert await players.load("key", keep_ms=20) == b"one"

    async def gone():
        return await players.load("key") is None

    await eventually(gone)
    assert await players.swap("key", None, b"two", HOUR)


async def test_the_embedded_store_frees_expired_players_that_nobody_asks_for(skip_an_hour):
    players, idle = MemoryPlayerStore(), bytes(100)
    references = sys.getrefcount(idle)
    await players.swap("active", None, b"one", HOUR // 2)
    await players.swap("idle", None, idle, HOUR // 2)
    await players.load("active", keep_ms=2 * HOUR)
    skip_an_hour()

    await players.swap("new", None, b"two", HOUR)

    assert sys.getrefcount(idle) == references
    assert await players.load("active") == b"one"


async def test_games_are_held_up_to_the_limit(players):
    held = [await players.hold_game("ada", game, 2, HOUR) for game in "abac"]
    assert held == [True, True, True, False]
    assert await players.hold_game("bob", "c", 2, HOUR)
    await players.release_game("ada", "a")
    assert await players.hold_game("ada", "c", 2, HOUR)
    assert await players.hold_game("ada", "d", 0, HOUR)
    assert sorted(await players.held_games("ada")) == ["b", "c", "d"]
    await players.hold_game("ada", "e", 0, HOUR // 4)
    assert await players.held_games("ada", lapsing_within_ms=HOUR // 2) == ["e"]


async def test_a_hold_that_nobody_releases_lapses(players):
    await players.hold_game("ada", "a", 1, 20)
    await eventually(lambda: players.hold_game("ada", "b", 1, HOUR))
    assert await players.held_games("ada") == ["b"]
