"""Counting games exactly once, on both stores."""

import asyncio

import pytest

from seti.v1.errors_pb2 import ERROR_REASON_NEWER_FORMAT
from seti.v1.game_pb2 import SEAT_STATUS_JOINED, SEAT_STATUS_RESIGNED, Game, GameSeat
from seti.v1.player_service_pb2 import Account
from seti.v1.record_pb2 import SeatResult
from seti_server.damage import Damage
from seti_server.errors import RefusalError
from seti_server.metrics import Metrics
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.memory_store import MemoryRatingStore
from seti_server.ratings.redis_store import RedisRatingStore
from seti_server.ratings.skill import Skill, after_game
from seti_server.ratings.store import ProfileChange
from tests.support.stores import open_store

DAY = 24 * 3_600_000


@pytest.fixture
async def store(store_url):
    async with open_store(store_url, MemoryRatingStore, RedisRatingStore) as store:
        yield store


@pytest.fixture
def ladder(store):
    return Ladder(store, lambda: 100 * DAY, Damage(Metrics()))


def game(game_id, status=SEAT_STATUS_JOINED, **ranks):
    seats = [GameSeat(player_id=name, name=name, status=status) for name in ranks]
    return Game(id=game_id, seats=seats, results=[SeatResult(rank=r) for r in ranks.values()])


def profile(ladder, name):
    return ladder.profile(1, Account(id=name, name=name))


async def names_in(ladder, season):
    return [profile.name for profile in (await ladder.page(season, "", 9))[0]]


async def test_a_game_that_is_reported_many_times_counts_once(ladder):
    outcomes = await asyncio.gather(*(ladder.count(game("G", ada=1, bob=2)) for _ in range(5)))
    await ladder.count(game("H", bob=1, cyd=2))
    outcomes.append(await ladder.count(game("G", ada=1, bob=2)))
    assert all(outcome == outcomes[0] for outcome in outcomes)
    ada = await profile(ladder, "ada")
    assert (ada.rated_games, ada.wins) == (1, 1)
    assert (ada.rating.mu, ada.rating.sigma) == after_game([Skill(), Skill()], [1, 2])[0]


async def test_games_of_one_player_that_end_together_build_on_each_other(ladder):
    games = [game(f"G{n}", ada=1, **{f"rival{n}": 2}) for n in range(12)]
    await asyncio.gather(*map(ladder.count, games))
    expected = Skill()
    for _ in games:
        expected = after_game([expected, Skill()], [1, 2])[0]
    ada = await profile(ladder, "ada")
    assert (ada.rated_games, ada.rating.mu, ada.rating.sigma) == (12, *expected)


async def test_the_ladder_is_paged_best_first_with_ratings_below_zero_last(ladder):
    await ladder.count(game("G", dan=4, bob=2, ada=1, cyd=3))
    first, key = await ladder.page(1, "", 3)
    rest, end = await ladder.page(1, key, 3)
    places = [(p.place, p.name) for p in first + rest]
    assert places == [(1, "ada"), (2, "bob"), (3, "cyd"), (4, "dan")]
    assert rest[0].rating.value < 0
    assert end == ""
    assert [(await profile(ladder, name)).place for name in ("cyd", "newcomer")] == [3, 0]


async def test_nobody_wins_a_game_that_everyone_left(ladder):
    await ladder.count(game("G", status=SEAT_STATUS_RESIGNED, ada=1, bob=1))
    assert (await profile(ladder, "ada")).wins == 0


async def test_a_game_is_remembered_for_a_week(store):
    now = 100 * DAY
    ladder = Ladder(store, lambda: now, Damage(Metrics()))
    await ladder.count(game("G", ada=1, bob=2))
    for days, remembered in [(6, True), (2, False)]:
        now += days * DAY
        await ladder.count(game(f"later{days}", cyd=1, dan=2))
        assert (await store.count(1, "G", b"anew", [], now, 0) != b"anew") == remembered


async def test_a_rating_in_a_newer_format_is_refused(store, ladder):
    await store.count(1, "G", b"\2", [ProfileChange("ada", b"", b"\2", "", "1:ada")], 0, 0)
    with pytest.raises(RefusalError, match="newer version") as refused:
        await ladder.count(game("H", ada=1, bob=2))
    assert refused.value.reason == ERROR_REASON_NEWER_FORMAT


async def test_a_key_is_dropped_only_while_its_players_profile_is_as_it_was_read(store):
    await store.count(1, "G", b"G", [ProfileChange("ada", b"", b"new", "", "1:ada")], 0, 0)
    for read, keys in [(b"old", ["1:ada"]), (b"new", [])]:
        await store.drop_key(1, "ada", "1:ada", read)
        assert await store.keys_after(1, "", 9) == (0, keys)
    assert await store.profiles(1, ["ada"]) == [b"new"]


async def test_a_game_counts_in_the_season_that_starts_while_it_is_being_counted(store, ladder):
    await ladder.count(game("G", ada=1, bob=2))
    count = store.count

    async def start_a_season_first(*arguments):
        await store.start_season(2, b"start")
        return await count(*arguments)

    store.count = start_a_season_first
    await ladder.count(game("H", cyd=1, dan=2))
    assert [await names_in(ladder, season) for season in (1, 2)] == [
        ["ada", "bob"],
        ["cyd", "dan"],
    ]


async def test_a_game_that_comes_again_in_the_next_season_is_not_counted_again(store, ladder):
    outcome = await ladder.count(game("G", ada=1, bob=2))
    await store.start_season(2, b"start")
    assert await ladder.count(game("G", ada=1, bob=2)) == outcome
    assert await names_in(ladder, 2) == []
    assert [await ladder.outcome(game_id) for game_id in "GH"] == [outcome, None]


async def test_a_player_can_be_removed_from_all_seasons(store, ladder):
    await ladder.count(game("G", ada=1, bob=2))
    await store.start_season(2, b"start")
    await ladder.count(game("H", ada=1, cyd=2))
    await ladder.remove_from_all_seasons("ada")
    assert [await names_in(ladder, season) for season in (1, 2)] == [["bob"], ["cyd"]]


async def test_a_profile_is_removed_only_as_it_was_read(store):
    await store.count(1, "G", b"G", [ProfileChange("ada", b"", b"new", "", "1:ada")], 0, 0)
    for read, left, keys in [(b"old", b"new", ["1:ada"]), (b"new", b"", [])]:
        assert await store.remove(1, "ada", "1:ada", read) == (not left)
        assert await store.profiles(1, ["ada"]) == [left]
        assert await store.keys_after(1, "", 9) == (0, keys)
