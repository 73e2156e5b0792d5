import math
import random
import tracemalloc
from collections import Counter, defaultdict
from itertools import combinations, islice

import pytest

from loadtest.calibration.made_up import Model, settings_for
from seti_arena.errors import TournamentError
from seti_arena.scheduling.formats import even_games, rounds
from seti_arena.settings import Format
from seti_arena.statistics.standings import Standings


def schedule(*arguments, **more):
    (tables,) = rounds(settings_for(*arguments, **more), {})
    return list(tables)


def spread(counts, keys):
    values = [counts[key] for key in keys]
    return max(values) - min(values)


def places_taken(tables):
    return Counter(entrant for table in tables for entrant in table.seats)


def seats_taken(tables):
    return Counter((entrant, seat) for table in tables for seat, entrant in enumerate(table.seats))


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table.seats), 2))


def by_deal(tables):
    deals = defaultdict(list)
    for table in tables:
        deals[table.deal].append(table.seats)
    return list(deals.values())


@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.GAUNTLET])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_games_and_seats_differ_by_one_at_most_for_any_total(format, players):
    for entrants in (2, 3, 4, 5, 6, 9):
        for games in (*range(1, 15), 23, 30, 50):
            case = (entrants, games)
            tables = schedule(entrants, players, games, format)
            assert [table.number for table in tables] == list(range(1, games + 1)), case
            assert {len(table.seats) for table in tables} == {players}, case
            equals = range(format is Format.GAUNTLET, entrants)
            assert spread(places_taken(tables), equals) <= 1, case
            for entrant in range(entrants):
                assert spread(seats_taken(tables), [(entrant, s) for s in range(players)]) <= 1, (
                    case
                )
            if entrants >= players:
                assert all(len(set(table.seats)) == players for table in tables), case


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("entrants", [4, 5, 6, 7])
def test_a_whole_round_robin_plays_every_lineup_in_every_rotation(entrants, players):
    games = math.comb(entrants, players) * players
    assert even_games(settings_for(entrants, players, 1)) == games
    deals = by_deal(schedule(entrants, players, games))
    lineups = sorted(tuple(sorted(deal[0])) for deal in deals)
    assert lineups == list(combinations(range(entrants), players))
    for deal in deals:
        assert sorted(deal) == sorted(deal[0][s:] + deal[0][:s] for s in range(players))


@pytest.mark.parametrize(
    ("entrants", "players", "games"),
    [(6, 2, 20), (7, 3, 21), (8, 4, 56), (12, 4, 100), (20, 3, 500)],
)
def test_opponents_are_spread_evenly_in_part_of_a_round_robin(entrants, players, games):
    met = meetings(schedule(entrants, players, games))
    assert spread(met, combinations(range(entrants), 2)) <= 2 * players


def test_seven_sets_of_three_let_each_pair_of_seven_meet_exactly_once():
    assert set(meetings(schedule(7, 3, 21)).values()) == {3}


def test_a_deal_is_shared_only_by_the_same_entrants_in_other_seats():
    for entrants, players, games in [(2, 4, 11), (3, 4, 17), (4, 4, 6), (5, 4, 30), (6, 3, 25)]:
        for deal in by_deal(schedule(entrants, players, games)):
            assert len({tuple(sorted(seats)) for seats in deal}) == 1
            assert len(set(deal)) == len(deal) <= players


def test_who_plays_after_whom_is_balanced():
    tables = schedule(4, 4, 24)
    follows = Counter((t.seats[s - 1], t.seats[s]) for t in tables for s in range(4))
    assert set(follows.values()) == {8}


def test_the_first_entrant_of_a_gauntlet_sits_once_at_every_table():
    for entrants in (2, 3, 6):
        assert all(t.seats.count(0) == 1 for t in schedule(entrants, 4, 40, Format.GAUNTLET))


def test_a_remote_entrant_is_never_copied_to_fill_a_table():
    assert all(table.seats.count(1) == 1 for table in schedule(2, 4, 8, remote={1}))
    with pytest.raises(TournamentError, match="set players to 2"):
        schedule(2, 3, 8, remote={0, 1})


@pytest.mark.parametrize(("entrants", "players"), [(5, 2), (8, 2), (7, 3), (9, 4), (16, 4), (3, 4)])
@pytest.mark.parametrize("games", [1, 7, 50])
def test_swiss_plays_the_total_and_shares_out_the_byes(entrants, players, games):
    settings = settings_for(entrants, players, games, Format.SWISS)
    batches, _ = Model(range(entrants)).tournament(settings, random.Random(1))
    tables = [table for batch in batches for table in batch]
    assert [table.number for table in tables] == list(range(1, games + 1))
    assert spread(places_taken(tables), range(entrants)) <= players
    for entrant in range(entrants):
        assert spread(seats_taken(tables), [(entrant, seat) for seat in range(players)]) <= 1


def test_swiss_pairs_winners_with_winners_and_finds_the_best_without_rematches():
    settings = settings_for(8, 2, 24, Format.SWISS)
    model = Model([3, 70, 20, 50, 60, 10, 40, 30], seat=0, suits=0, luck=0)
    batches, games = model.tournament(settings, random.Random(1))
    winners = {1, 3, 4, 6}
    assert all(set(t.seats) <= winners or not set(t.seats) & winners for t in batches[1])
    assert set(meetings([table for batch in batches for table in batch]).values()) == {2}
    assert Standings(settings, games).rows()[0].entrant == 1


@pytest.mark.parametrize(("entrants", "players"), [(2, 2), (40, 4), (128, 4)])
def test_a_million_games_are_worked_out_only_as_they_are_needed(entrants, players):
    tracemalloc.start()
    try:
        (tables,) = rounds(settings_for(entrants, players, 1_000_000), {})
        assert [table.number for table in islice(tables, 8)] == [*range(1, 9)]
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()


def test_a_schedule_too_long_to_improve_whole_is_still_even():
    tables = schedule(16, 4, 4403)
    assert spread(places_taken(tables), range(16)) <= 1
    assert spread(meetings(tables), combinations(range(16), 2)) <= 8
