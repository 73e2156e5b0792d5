"""How often the intervals hold the truth, and how often the SPRT errs."""

import random
from collections import Counter
from collections.abc import Callable
from functools import cache
from statistics import NormalDist

from loadtest.calibration.made_up import Model, settings_for
from seti_arena.scheduling.formats import rounds
from seti_arena.settings import Sprt
from seti_arena.statistics.ratings import expected_score
from seti_arena.statistics.sprt import LikelihoodRatios
from seti_arena.statistics.standings import Standing, Standings

FIGURES = ("win_rate", "mean_rank", "mean_score", "rating")
FIELDS = {
    "two equal bots": (Model([100, 100]), 2),
    "two far apart": (Model([100, 50]), 2),
    "four, 10 points apart": (Model([100, 90, 80, 70]), 4),
    "four, deals suit bots strongly": (Model([100, 90, 80, 70], suits=25, luck=3), 4),
    "five at tables of three": (Model([100, 95, 90, 85, 80]), 3),
}


@cache
def long_run(model: Model, players: int, sets: int) -> dict[int, Standing]:
    settings = settings_for(len(model.skills), players, sets * players)
    _, games = model.tournament(settings, random.Random(0))
    return {row.entrant: row for row in Standings(settings, games).rows()}


def coverage(
    model: Model, players: int, sets: int, trials: int, truth_sets: int = 20_000
) -> dict[str, float]:
    """For each figure, the share of intervals that hold its value in a very long tournament."""
    rng, truth = random.Random(1), long_run(model, players, truth_sets)
    settings = settings_for(len(model.skills), players, sets * players)
    tables = list(next(rounds(settings, {})))
    held, tried = Counter[str](), Counter[str]()
    for _ in range(trials):
        for row in Standings(settings, list(model.play(tables, rng))).rows():
            for figure in FIGURES:
                low, high = getattr(row, figure).interval
                held[figure] += low <= getattr(truth[row.entrant], figure).value <= high
                tried[figure] += 1
    return {figure: held[figure] / tried[figure] for figure in FIGURES}


def verdicts(
    sprt: Sprt, draw_score: Callable[[random.Random], float], trials: int
) -> tuple[float, float]:
    """The share of "better" among matches whose sets score `draw_score(rng)`; the mean sets."""
    rng, better, sets = random.Random(1), 0, 0
    for _ in range(trials):
        ratios, llr = LikelihoodRatios(sprt), 0.0
        lower, upper = ratios.bounds
        while lower < llr < upper:
            llr = ratios.add(draw_score(rng))
            ratios.reweigh()
        better += llr >= upper
        sets += ratios.sets
    return better / trials, sets / trials


def set_scores(elo: float, players: int, **noise: float) -> Callable[[random.Random], float]:
    """Draws the share of a set's duels that a bot wins, if it is `elo` stronger than the rest."""
    model = Model([0] * players, **noise)
    spread = (2 * (model.seat**2 + model.suits**2 + model.luck**2)) ** 0.5
    skill = NormalDist(0, spread).inv_cdf(expected_score(elo))
    seats = range(players)

    def draw(rng: random.Random) -> float:
        # The model's scores, without the results around them, which take ten times as long.
        dealt = [rng.gauss(0, model.seat) for _ in seats]
        suited = [rng.gauss(skill * (e == 0), model.suits) for e in seats]
        won = 0
        for shift in seats:
            own, *others = (rng.gauss(suited[e] + dealt[e - shift], model.luck) for e in seats)
            won += sum(own > other for other in others)
        return won / (players * (players - 1))

    return draw
