"""The schedule of a tournament that is extended."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from loadtest.calibration.made_up import Model, settings_for
from seti_arena.errors import TournamentError
from seti_arena.extension import extended
from seti_arena.scheduling.formats import even_games, rounds
from seti_arena.settings import Entrant, Format, Sprt
from seti_arena.statistics.sprt import SequentialTest, Verdict
from tests.arena.test_schedules import by_deal, meetings, places_taken, seats_taken, spread

SKILLS = [200, *range(0, 110, 10)]


def play(settings):
    """Each game has luck of its own, as a real one has. Stops at an SPRT's verdict."""
    results, tables = {}, []
    test = SequentialTest.after(settings, results)
    for batch in rounds(settings, results):
        for table in batch:
            (results[table.number],) = Model(SKILLS).play([table], random.Random(table.number))
            tables.append(table)
            if test:
                test.catch_up(results)
                if test.last_game:
                    return tables, results
    return tables, results


def extend(settings, late=0, games=None):
    count = len(settings.entrants)
    entrants = [Entrant(f"bot{e}", "random") for e in range(count, count + late)]
    return extended(settings, play(settings)[1], entrants, games)


@pytest.mark.slow
@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_extensions_keep_the_games_so_far_and_add_fresh_deals(format, players):
    rng = random.Random(players)
    for _ in range(8):
        settings = settings_for(rng.randint(2, 6), players, rng.randint(1, 20), format)
        for _ in range(3):
            before, _ = play(settings)
            settings = extend(settings, rng.randint(0, 2), settings.games + rng.randint(1, 20))
            tables, _ = play(settings)
            assert tables[: len(before)] == before
            assert [table.number for table in tables] == list(range(1, settings.games + 1))
            assert tables[len(before)].deal > before[-1].deal
            assert all(len(set(deal)) == len(deal) <= players for deal in by_deal(tables))
            if len(settings.entrants) >= players:
                assert all(len(set(table.seats)) == players for table in tables[len(before) :])


@pytest.mark.parametrize("format", Format)
def test_whole_rounds_more_are_the_tournament_that_had_them_from_the_start(format):
    cycle = even_games(settings_for(5, 3, 1, format))
    twice = extend(settings_for(5, 3, 2 * cycle, format), games=4 * cycle)
    assert play(twice)[0] == play(settings_for(5, 3, 4 * cycle, format))[0]


def test_many_small_extensions_favour_no_entrant_and_no_seat():
    settings = settings_for(5, 2, 1)
    for total in range(2, 41):
        settings = extend(settings, games=total)
    tables, _ = play(settings)
    assert spread(places_taken(tables), range(5)) <= 1
    assert spread(seats_taken(tables), [(e, seat) for e in range(5) for seat in range(2)]) <= 2


@pytest.mark.parametrize(
    ("entrants", "late", "players"), [(2, 1, 2), (4, 1, 2), (4, 3, 2), (3, 1, 3), (4, 1, 4)]
)
def test_late_entrants_play_the_meetings_that_they_missed(entrants, late, players):
    settings = settings_for(entrants, players, 2 * even_games(settings_for(entrants, players, 1)))
    tables, _ = play(extend(settings, late))
    assert spread(meetings(tables), combinations(range(entrants + late), 2)) == 0


@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.GAUNTLET])
@pytest.mark.parametrize(("entrants", "late", "players"), [(3, 2, 2), (7, 2, 3), (9, 3, 4)])
def test_late_entrants_are_at_each_table_until_they_are_level(format, entrants, late, players):
    settings = settings_for(entrants, players, 60, format)
    tables, _ = play(extend(settings, late))
    assert all(max(table.seats) >= entrants for table in tables[60:])
    equals = range(format is Format.GAUNTLET, entrants + late)
    assert spread(places_taken(tables), equals) <= 2 * players


@pytest.mark.parametrize("format", Format)
def test_catching_up_goes_on_in_the_next_extension(format):
    cut_short = extend(settings_for(4, 2, 48, format), late=1, games=50)
    tables, _ = play(extend(cut_short, games=60))
    assert all(4 in table.seats for table in tables[48:])


def test_a_late_swiss_entrant_plays_the_rounds_that_it_missed_without_rematches():
    tables, _ = play(extend(settings_for(8, 2, 32, Format.SWISS), late=2))
    assert (places_taken(tables)[8], places_taken(tables)[9]) == (8, 8)
    assert set(meetings(tables[32:]).values()) == {2}


def test_where_everyone_is_at_each_table_a_late_entrant_gets_as_many_games_as_were_played():
    assert extend(settings_for(3, 4, 12), late=1).games == 24


def sprt_of(settings):
    test = SequentialTest.after(settings, play(settings)[1])
    return test.verdict, test.sets, test.llr


def test_an_open_sprt_goes_on_as_if_it_had_had_the_higher_limit():
    short = settings_for(2, 2, 10, sprt=Sprt())
    assert sprt_of(short)[0] is Verdict.UNDECIDED
    assert sprt_of(extend(short, games=1000)) == sprt_of(replace(short, games=1000))
    assert len(play(extend(short, games=1000))[0]) < 1000


def test_a_verdict_stands_and_the_games_after_it_are_all_played_on_unseen_deals():
    settings = settings_for(2, 2, 1000, sprt=Sprt())
    decided, longer = play(settings)[0], extend(settings, games=200)
    tables, _ = play(longer)
    assert len(decided) < len(tables) == 200
    assert tables[len(decided)].deal > 500
    assert sprt_of(longer) == sprt_of(settings)


@pytest.mark.parametrize("format", Format)
def test_late_entrants_end_an_open_sprt(format):
    short = settings_for(2, 2, 10, format, sprt=Sprt())
    assert sprt_of(extend(short, late=1, games=200)) == sprt_of(short)


def test_only_a_finished_tournament_grows_and_only_upwards():
    settings = settings_for(2, 2, 10)
    _, results = play(settings)
    with pytest.raises(TournamentError, match="above the 10 that were played"):
        extended(settings, results, [], 4)
    del results[7]
    with pytest.raises(TournamentError, match="lacks 1 of its games"):
        extended(settings, results, [], 20)
