"""How often the intervals hold the truth, and how often the SPRT errs.

`python -m tests.arena.simulations` prints the tables in docs/tournaments.md.
"""

import random
from collections import Counter
from functools import cache
from statistics import NormalDist

from seti_arena.scheduling.formats import rounds
from seti_arena.settings import Sprt
from seti_arena.statistics.ratings import expected_score
from seti_arena.statistics.sprt import SequentialTest, Verdict
from seti_arena.statistics.standings import Standings
from tests.arena.made_up import Model, settings_for

FIGURES = ("win_rate", "mean_rank", "mean_score", "rating")
FIELDS = {
    "two equal bots": (Model([100, 100]), 2),
    "two far apart": (Model([100, 50]), 2),
    "four, 10 points apart": (Model([100, 90, 80, 70]), 4),
    "four, deals suit bots strongly": (Model([100, 90, 80, 70], suits=25, luck=3), 4),
    "five at tables of three": (Model([100, 95, 90, 85, 80]), 3),
}


@cache
def long_run(model, players, sets):
    settings = settings_for(len(model.skills), players, sets * players)
    _, games = model.tournament(settings, random.Random(0))
    return {row.entrant: row for row in Standings(settings, games).rows()}


def coverage(model, players, sets, trials, truth_sets=20_000):
    """For each figure, the share of intervals that hold its value in a very long tournament."""
    rng, truth = random.Random(1), long_run(model, players, truth_sets)
    settings = settings_for(len(model.skills), players, sets * players)
    tables = next(rounds(settings, {}))
    held, tried = Counter(), Counter()
    for _ in range(trials):
        for row in Standings(settings, model.play(tables, rng)).rows():
            for figure in FIGURES:
                low, high = getattr(row, figure).interval
                held[figure] += low <= getattr(truth[row.entrant], figure).value <= high
                tried[figure] += 1
    return {figure: held[figure] / tried[figure] for figure in FIGURES}


def verdicts(sprt, elo, trials, **noise):
    """The share of "better" when the first of two bots is truly `elo` stronger; the mean games."""
    rng, model = random.Random(1), Model([0, 0], **noise)
    spread = (2 * (model.seat**2 + model.suits**2 + model.luck**2)) ** 0.5
    model.skills[0] = NormalDist(0, spread).inv_cdf(expected_score(elo))
    tables = next(rounds(settings_for(2, 2, 2), {}))
    better = games = 0
    for _ in range(trials):
        test = SequentialTest(sprt)
        while test.verdict is Verdict.UNDECIDED:
            duels = [duel for game in model.play(tables, rng) for duel in game.duels()]
            test.add(sum(outcome for entrant, _, outcome in duels if entrant == 0) / 2)
        better += test.verdict is Verdict.BETTER
        games += 2 * test.sets
    return better / trials, games / trials


def main():
    for name, (model, players) in FIELDS.items():
        for sets in (2, 5, 20, 100) if len(model.skills) == players else (5, 20, 100):
            shares = coverage(model, players, sets, trials=1000)
            print(f"{name}, {sets} sets:", *(f"{key} {share:.1%}" for key, share in shares.items()))
    for sprt in (Sprt(), Sprt(0, 100)):
        for elo in (sprt.elo0, sprt.elo1, 200):
            share, games = verdicts(sprt, elo, trials=1000)
            print(f"{sprt}; truly {elo:+g}: better {share:.1%}, {games:.0f} games")


if __name__ == "__main__":
    main()
