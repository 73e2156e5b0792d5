"""The sequential probability ratio test: is the first entrant better than its opponents?"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import groupby

from seti_arena.results import GameResult
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.planned import cycle_games
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import Format, Sprt, TournamentSettings
from seti_arena.statistics.ratings import expected_score

# The most of a likelihood ratio that one set can take away, unless sets are all-or-nothing.
_MOST_LOST = 0.75


class Verdict(StrEnum):
    BETTER = "better"
    NOT_BETTER = "not better"
    UNDECIDED = "undecided"


class LikelihoodRatios:
    """The evidence against each hypothesis, from scores between 0 and 1 of any distribution.

    A set multiplies the ratio against the mean `null` by 1 + weight * (score - null), with a
    weight that is fixed before the score is seen. If `null` is the truth, that factor averages 1,
    so the ratio ever reaches 1 / alpha with a chance of at most alpha (Ville's inequality). The
    other ratio mirrors it. For sets that are only won or lost, both are Wald's.
    """

    def __init__(self, sprt: Sprt) -> None:
        self._null, self._alternative = expected_score(sprt.elo0), expected_score(sprt.elo1)
        self.bounds = math.log(sprt.beta), -math.log(sprt.alpha)
        self.sets = 0
        self._sum = self._squares = self._for = self._against = 0.0
        self._gain = 1.0

    def add(self, score: float) -> float:
        """Count a set, and return the log of the stronger ratio: above 0 it favours "better"."""
        self._for += _log_factor(score, self._null, self._alternative, self._gain)
        self._against += _log_factor(1 - score, 1 - self._alternative, 1 - self._null, self._gain)
        self._count(score)
        return self._for if self._for >= self._against else -self._against

    def _count(self, score: float) -> None:
        self.sets += 1
        self._sum += score
        self._squares += score**2

    def _scatter(self) -> float:
        return self._squares - self._sum**2 / self.sets

    def reweigh(self) -> None:
        """Judge anew how many times as much a set tells as one that is only won or lost."""
        half_gap = (self._alternative - self._null) / 2
        middle = self._null + half_gap
        widest = middle * (1 - middle)
        # One imagined set of the greatest variance stands in until there are enough.
        variance = (self._scatter() + widest) / self.sets
        self._gain = max(1.0, widest / (variance + half_gap**2))


def _log_factor(score: float, mean: float, higher: float, gain: float) -> float:
    walds = (higher - mean) / (mean * (1 - mean))
    return math.log1p(max(walds, min(walds * gain, _MOST_LOST / mean)) * (score - mean))


class _NormalApproximation(LikelihoodRatios):
    """Version 1.0's ratio, kept so that its verdicts stand. Lopsided scores mislead it."""

    def __init__(self, sprt: Sprt) -> None:
        super().__init__(sprt)
        lower, upper = sprt.beta / (1 - sprt.alpha), (1 - sprt.beta) / sprt.alpha
        self.bounds = math.log(lower), math.log(upper)

    def add(self, score: float) -> float:
        self._count(score)
        variance = (self._scatter() + 0.5) / (self.sets + 1)
        lead = self._sum - self.sets * (self._null + self._alternative) / 2
        return (self._alternative - self._null) * lead / variance


class SequentialTest:
    """An SPRT whose samples are the whole duplicate sets that the first entrant plays.

    Sets count in the order of the schedule, not as they end. So the verdict is the same at any
    concurrency, and short games can't tilt it.
    """

    def __init__(self, settings: TournamentSettings, sprt: Sprt) -> None:
        self.sprt = sprt
        self.is_approximate = settings.first_release and not settings.retested_from
        self._ratios = _NormalApproximation(sprt) if self.is_approximate else LikelihoodRatios(sprt)
        self.lower, self.upper = self._ratios.bounds
        self.llr = 0.0
        self.verdict = Verdict.UNDECIDED
        self._settings = settings
        self._verdict_game = 0
        # Other opponents would make it another question, so late entrants end the test.
        entrants = settings.stages[0].entrants
        stages = sum(stage.entrants == entrants for stage in settings.stages)
        self._sets = _tested_sets(next(rounds(settings.at_stage(stages - 1), {})))
        self._next = next(self._sets, None)
        self._opponents = _SetsByOpponent(settings.at_stage(stages - 1))
        self._has_late = stages < len(settings.stages)

    @classmethod
    def after(
        cls, settings: TournamentSettings, results: Mapping[int, GameResult]
    ) -> "SequentialTest | None":
        """The tournament's test, if it has one, with these results counted."""
        if not settings.sprt:
            return None
        test = cls(settings, settings.sprt)
        test.catch_up(results)
        return test

    @property
    def sets(self) -> int:
        return self._ratios.sets

    @property
    def last_game(self) -> int | None:
        """The game that brought the verdict and so ends the tournament, unless it was extended."""
        return self._verdict_game if self._verdict_game > self._settings.games_before else None

    @property
    def is_closed(self) -> bool:
        """Whether it had ended before the latest extension, whose games it doesn't count."""
        return self._has_late or 0 < self._verdict_game <= self._settings.games_before

    def catch_up(self, results: Mapping[int, GameResult]) -> None:
        """Count the sets that are next in the schedule and complete, until there is a verdict."""
        while (tables := self._next) and all(table.number in results for table in tables):
            duels = (duel for table in tables for duel in results[table.number].duels())
            outcomes = [outcome for entrant, _, outcome in duels if entrant == 0]
            self.llr = self._ratios.add(sum(outcomes) / len(outcomes))
            # A run of weak opponents says nothing of the field. It can neither end the test nor
            # get a weight of its own.
            is_even = self.is_approximate or self._opponents.are_even_after(tables[0])
            if is_even:
                self._ratios.reweigh()
            may_end = is_even and tables[-1].number >= self._settings.retested_from
            if may_end and not self.lower < self.llr < self.upper:
                self.verdict = Verdict.BETTER if self.llr >= self.upper else Verdict.NOT_BETTER
                self._verdict_game, self._next = tables[-1].number, None
            else:
                self._next = next(self._sets, None)


class _SetsByOpponent:
    """How many sets the first entrant has played against each of the others, in this stage."""

    def __init__(self, settings: TournamentSettings) -> None:
        self._ends = [stage.played for stage in settings.earlier]
        self._others = range(1, len(settings.entrants))
        self._sets: dict[int, Counter[int]] = defaultdict(Counter)
        # Part of a round robin may never come out exactly even.
        is_partial = settings.stages[0].games < cycle_games(settings)
        self._slack = int(is_partial and settings.format is not Format.GAUNTLET)

    def are_even_after(self, table: ScheduledTable) -> bool:
        sets = self._sets[bisect_left(self._ends, table.number)]
        sets.update(set(table.seats))
        counts = [sets[opponent] for opponent in self._others]
        return 0 < min(counts) >= max(counts) - self._slack


def _tested_sets(tables: Iterable[ScheduledTable]) -> Iterator[list[ScheduledTable]]:
    sets = (list(games) for _, games in groupby(tables, key=lambda table: table.deal))
    return (games for games in sets if 0 in games[0].seats and len(games) == len(games[0].seats))
