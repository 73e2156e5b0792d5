import math
import random
from dataclasses import replace

import pytest

from loadtest.calibration.made_up import Model, result, settings_for
from loadtest.calibration.trials import set_scores, verdicts
from seti_arena.scheduling.formats import rounds
from seti_arena.settings import Format, Sprt
from seti_arena.statistics.ratings import expected_score
from seti_arena.statistics.sprt import LikelihoodRatios, SequentialTest, Verdict


def assert_error_rates(sprt, scores_at, trials):
    """Each may pass its promise by two standard errors of the simulation."""
    alpha = verdicts(sprt, scores_at(sprt.elo0), trials)[0]
    beta = 1 - verdicts(sprt, scores_at(sprt.elo1), trials)[0]
    for seen, promised in ((alpha, sprt.alpha), (beta, sprt.beta)):
        assert seen <= promised + 2 * math.sqrt(promised * (1 - promised) / trials)


@pytest.mark.parametrize(
    ("sprt", "players", "noise"),
    [
        (Sprt(0, 100), 2, {}),
        (Sprt(100, 200), 2, {}),
        (Sprt(300, 400), 2, {}),
        pytest.param(Sprt(-400, -300), 3, {}, marks=pytest.mark.slow),
        pytest.param(Sprt(300, 400), 4, {}, marks=pytest.mark.slow),
        pytest.param(Sprt(0, 30), 2, {"seat": 60, "suits": 3, "luck": 3}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_the_error_rates_hold_at_any_bounds_and_table(sprt, players, noise):
    assert_error_rates(sprt, lambda elo: set_scores(elo, players, **noise), trials=500)


@pytest.mark.parametrize("sprt", [Sprt(100, 200), Sprt(0, 60, 0.3, 0.02), Sprt(400, 900)], ids=str)
def test_they_hold_for_a_bot_that_is_steady_but_for_rare_disasters(sprt):
    def scores_at(elo):
        usual = expected_score(elo) / 0.995 if elo > 400 else expected_score(elo) / 0.93
        return lambda rng: usual * (rng.random() < expected_score(elo) / usual)

    assert_error_rates(sprt, scores_at, trials=500)


def test_for_sets_that_are_won_or_lost_it_is_walds_test():
    ratios, (null, alternative) = LikelihoodRatios(Sprt(300, 400)), map(expected_score, (300, 400))
    *_, llr = (ratios.add(score) for score in [0, 1, 1, 0, 1, 1, 1])
    walds = 5 * math.log(alternative / null) + 2 * math.log((1 - alternative) / (1 - null))
    assert llr == pytest.approx(walds)


def decided(settings, score_of):
    (tables,) = rounds(settings, {})
    games = {
        t.number: result(t.number, t.deal, [(e, score_of(e)) for e in t.seats]) for t in tables
    }
    return SequentialTest.after(settings, games)


def test_it_ends_for_bots_that_always_draw():
    test = decided(settings_for(2, 2, 200, sprt=Sprt()), lambda _: 50)
    assert test.verdict is Verdict.NOT_BETTER


def test_weak_opponents_early_in_the_schedule_bring_no_verdict():
    gauntlet = settings_for(21, 2, 400, Format.GAUNTLET, sprt=Sprt(0, 200))
    test = decided(gauntlet, lambda entrant: entrant or 10.5)
    assert test.verdict is Verdict.NOT_BETTER


@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.GAUNTLET])
@pytest.mark.parametrize(("entrants", "players"), [(3, 2), (3, 4), (5, 3), (6, 4), (12, 4)])
def test_a_bot_that_always_wins_is_found_better_in_any_field(format, entrants, players):
    settings = settings_for(entrants, players, 600, format, sprt=Sprt(0, 200))
    assert decided(settings, lambda entrant: -entrant).verdict is Verdict.BETTER


def test_it_stops_at_the_same_game_in_whatever_order_games_end():
    settings = settings_for(2, 2, 400, sprt=Sprt())
    games = list(Model([120, 100]).play(*rounds(settings, {}), random.Random(1)))
    stops = set()
    for seed in range(5):
        random.Random(seed).shuffle(games)
        test, results = SequentialTest.after(settings, {}), {}
        for game in games:
            results[game.number] = game
            test.catch_up(results)
        stops.add((test.verdict, test.last_game, test.llr))
    ((verdict, last_game, _),) = stops
    assert verdict is Verdict.BETTER
    assert last_game < 400


def test_a_match_taken_over_from_the_first_release_ends_no_sooner_than_its_games():
    settings = settings_for(2, 2, 400, sprt=Sprt(0, 200), first_release=True)
    assert decided(replace(settings, retested_from=1), lambda e: -e).last_game < 51
    assert decided(replace(settings, retested_from=51), lambda e: -e).last_game == 52
