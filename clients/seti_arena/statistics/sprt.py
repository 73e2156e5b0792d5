"""The sequential probability ratio test: is the first entrant better than its opponents?"""

import math
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import groupby

from seti_arena.results import GameResult
from seti_arena.scheduling.table import Table
from seti_arena.settings import Sprt
from seti_arena.statistics.ratings import expected_score


class Verdict(StrEnum):
    BETTER = "better"
    NOT_BETTER = "not better"
    UNDECIDED = "undecided"


class SequentialTest:
    """A generalised SPRT with a normal approximation, whose samples are duplicate sets.

    Sets count in the order of the schedule, not as they end. So the verdict is the same at any
    concurrency, and short games can't tilt it.
    """

    def __init__(self, sprt: Sprt, tables: Sequence[Table] = ()) -> None:
        self.sprt = sprt
        self.lower = math.log(sprt.beta / (1 - sprt.alpha))
        self.upper = math.log((1 - sprt.beta) / sprt.alpha)
        self.llr = 0.0
        self.sets = 0
        self.last_game: int | None = None
        """The game that brought the verdict. Later ones are no part of the tournament."""
        self._sum = self._squares = 0.0
        sets = (list(games) for _, games in groupby(tables, key=lambda table: table.deal))
        self._schedule = [s for s in sets if 0 in s[0].seats and len(s) == len(s[0].seats)]

    @property
    def verdict(self) -> Verdict:
        if self.llr >= self.upper:
            return Verdict.BETTER
        return Verdict.NOT_BETTER if self.llr <= self.lower else Verdict.UNDECIDED

    def add(self, score: float) -> None:
        """Count a set in which the first entrant won this share of its duels."""
        self.sets += 1
        self._sum += score
        self._squares += score**2
        mean = self._sum / self.sets
        # Two imagined sets of the greatest variance keep a lucky start from ending the test.
        variance = (self._squares - self.sets * mean**2 + 0.5) / (self.sets + 1)
        null, alternative = expected_score(self.sprt.elo0), expected_score(self.sprt.elo1)
        self.llr = self.sets * (alternative - null) * (mean - (null + alternative) / 2) / variance

    def catch_up(self, results: Mapping[int, GameResult]) -> None:
        """Count the sets that are next in the schedule and complete, until there is a verdict."""
        while self.last_game is None and self.sets < len(self._schedule):
            tables = self._schedule[self.sets]
            if any(table.number not in results for table in tables):
                return
            duels = (duel for table in tables for duel in results[table.number].duels())
            outcomes = [outcome for entrant, _, outcome in duels if entrant == 0]
            self.add(sum(outcomes) / len(outcomes))
            if self.verdict is not Verdict.UNDECIDED:
                self.last_game = tables[-1].number
