import math

import pytest

from loadtest.calibration.made_up import result, settings_for
from loadtest.calibration.trials import FIELDS, coverage
from seti_arena.results import Failure, Fault, GameResult, SeatResult
from seti_arena.statistics.intervals import SetMean, student_t
from seti_arena.statistics.ratings import ratings
from seti_arena.statistics.standings import Standings


@pytest.mark.parametrize(
    ("freedom", "printed"), [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (100, 1.984)]
)
def test_students_t_agrees_with_the_printed_table(freedom, printed):
    assert student_t(freedom) == pytest.approx(printed, abs=0.005)


def test_repeating_every_game_of_a_set_does_not_narrow_an_interval():
    once, four_times = SetMean(), SetMean()
    for deal, value in enumerate([0, 1, 1, 0, 1, 1, 1]):
        once.add(deal, value)
        for _ in range(4):
            four_times.add(deal, value)
    assert four_times.estimate().interval == pytest.approx(once.estimate().interval)
    assert four_times.bounded().interval == pytest.approx(once.bounded().interval)


def test_an_unbeaten_bot_gets_a_finite_rating_and_no_certainty():
    games = [result(n, n, [(0, 90), (1, 10)]) for n in range(1, 11)]
    best, worst = Standings(settings_for(2, 2, 10), games).rows()
    # Wilson's interval for 10 of 10.
    assert best.win_rate.interval == pytest.approx((0.7225, 1), abs=0.001)
    assert 0 < best.rating.value == pytest.approx(-worst.rating.value)
    assert best.rating.interval[0] < best.rating.value < best.rating.interval[1] < math.inf


def test_one_set_gives_no_interval_for_a_score_or_a_rating():
    games = [result(1, 1, [(0, 90), (1, 10)]), result(2, 1, [(1, 20), (0, 80)])]
    best = Standings(settings_for(2, 2, 2), games).rows()[0]
    assert (best.mean_score.value, best.mean_score.interval) == (85, None)
    assert best.rating.interval is None


def test_winning_three_of_four_is_191_elo_in_any_order():
    games = [result(n, n, [(0, int(n % 4 > 0)), (1, 0.5)]) for n in range(4000)]
    for order in (games, games[::-1]):
        rated = ratings(order)
        assert rated[0].value - rated[1].value == pytest.approx(400 * math.log10(3), abs=0.5)


def test_ties_share_the_win_and_the_places():
    game = result(1, 1, [(0, 50), (1, 50), (2, 40), (3, 10)])
    assert game.wins() == [0.5, 0.5, 0, 0]
    assert game.places() == [1.5, 1.5, 3, 4]


def test_nobody_wins_a_game_that_everybody_forfeits():
    seats = tuple(SeatResult(e, 5, {}, 1, Failure(Fault.CRASH, "")) for e in range(2))
    assert GameResult(1, 1, 10, seats).wins() == [0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("field", ["two equal bots", "four, deals suit bots strongly"])
def test_the_intervals_hold_the_truth_about_95_times_in_100(field):
    shares = coverage(*FIELDS[field], sets=20, trials=300, truth_sets=2500)
    # Three standard errors of this simulation below 95%; and not so wide as to say nothing.
    assert all(0.912 <= share <= 0.995 for share in shares.values()), shares
