"""What both ticket stores promise."""

import asyncio

import pytest

from seti_server.matchmaking.memory_store import MemoryTicketStore
from seti_server.matchmaking.redis_store import RedisTicketStore
from seti_server.matchmaking.store import (
    NO_SHOW_MEMORY_MS,
    MatchClosing,
    MatchOpening,
    NoShows,
    QueueState,
    Swap,
)
from tests.support.server_clients import eventually
from tests.support.stores import open_store

NOW = 1_800_000_000_000
HOUR = 3_600_000


@pytest.fixture
async def store(store_url):
    async with open_store(store_url, MemoryTicketStore, RedisTicketStore) as store:
        entering = [Swap(p, b"", p.encode(), NOW + n, NOW + 100) for n, p in enumerate("abc")]
        assert await store.swap(entering)
        yield store


def claim(store, players, game):
    swaps = [Swap(p, p.encode(), game.encode(), None, NOW + 500) for p in players]
    return store.swap(swaps, opening=MatchOpening(game, b"match " + game.encode(), NOW + 50))


async def test_of_two_claims_on_one_ticket_one_takes_its_whole_table_and_the_other_nothing(store):
    assert await asyncio.gather(claim(store, "ab", "G"), claim(store, "cb", "H")) == [True, False]
    assert await store.tickets(["a", "b", "c", "d"]) == [b"G", b"G", b"c", b""]
    assert await store.waiting() == [b"c"]
    assert [await store.match("G"), await store.match("H")] == [b"match G", b""]


async def test_a_match_is_closed_once(store):
    await claim(store, "ab", "G")
    assert not await store.swap(
        [Swap("a", b"stale", b"a", NOW, NOW + 100)], closing=MatchClosing("G")
    )
    assert await store.swap([Swap("a", b"G", b"a", NOW, NOW + 100)], closing=MatchClosing("G"))
    assert not await store.swap([Swap("b", b"G", b"b", NOW, NOW + 100)], closing=MatchClosing("G"))
    assert sorted(await store.waiting()) == [b"a", b"c"]
    assert await store.due_matches(NOW + 999, NOW + 9999, 10) == []


async def test_a_no_show_counts_once_and_is_cleared_by_showing_up_or_by_time(store):
    async def close(game, now, **who):
        await store.swap([], opening=MatchOpening(game, b"match", NOW))
        for _ in range(2):
            await store.swap([], closing=MatchClosing(game, now, **who))

    await close("G", NOW, absent=["a", "b", "c"])
    await close("H", NOW + 5, absent=["a"], present=["b", "d"])
    assert [await store.no_shows(p) for p in "abc"] == [(2, NOW + 5), NoShows(), (1, NOW)]
    await store.tick("x", NOW + NO_SHOW_MEMORY_MS, HOUR)
    assert [await store.no_shows(p) for p in "ac"] == [(2, NOW + 5), NoShows()]


async def test_a_pending_match_is_due_again_and_again(store):
    await claim(store, "ab", "G")
    assert await store.due_matches(NOW + 49, NOW + 80, 10) == []
    assert await store.due_matches(NOW + 50, NOW + 80, 10) == ["G"]
    assert await store.due_matches(NOW + 79, NOW + 90, 10) == []
    assert await store.due_matches(NOW + 80, NOW + 90, 10) == ["G"]


async def test_tickets_expire_unless_held_and_only_waiting_ones_can_be_held(store):
    await claim(store, "a", "G")
    assert await store.hold("c", NOW + 900) == (b"c", 2)
    assert await store.hold("c", NOW + 1) == (b"c", 2)
    assert await store.hold("a", NOW + 900) == (b"G", 2)
    assert await store.tick("x", NOW + 99, HOUR) == QueueState(2, NOW + 1, True)
    assert await store.tick("x", NOW + 500, HOUR) == QueueState(1, NOW + 2, True)
    assert await store.tickets(["a", "b", "c"]) == [b"", b"", b"c"]
    assert await store.tick("x", NOW + 900, HOUR) == QueueState(0, None, True)
    assert await store.hold("c", NOW + 9999) == (b"", 0)


async def test_the_lead_passes_when_its_lease_runs_out_even_while_the_shared_time_stands_still(
    store,
):
    async def leads(replica, lease=HOUR):
        return (await store.tick(replica, NOW, lease)).leading

    assert [await leads("x"), await leads("y"), await leads("x", lease=1)] == [True, False, True]
    await eventually(lambda: leads("y"))
    assert not await leads("x")
