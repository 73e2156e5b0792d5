"""Games of self-play as arrays."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from seti_bots.evaluation.terms import POINTS
from seti_bots.tuning.self_play import Position

Array: TypeAlias = NDArray[np.float32]


class Experience:
    """Some seats' games, a row for each position and a column for each term."""

    def __init__(self, games: Sequence[Sequence[Position]], columns: dict[str, int]) -> None:
        """`columns` numbers the terms, and gains those that are new."""
        readings = [position.reading for game in games for position in game]
        rows, places, amounts = list[int](), list[int](), list[float]()
        for row, reading in enumerate(readings):
            terms = {name: amount for name, amount in reading.amounts.items() if name != POINTS}
            rows += [row] * len(terms)
            places += [columns.setdefault(name, len(columns)) for name in terms]
            amounts += terms.values()
        self.amounts: Array = np.zeros((len(readings), len(columns)), np.float32)
        self.amounts[rows, places] = amounts
        self.points: Array = np.array([each.amounts[POINTS] for each in readings], np.float32)
        self.rounds = np.array([each.round - 1 for each in readings])
        self.freshness: Array = np.array([each.freshness for each in readings], np.float32)
        self._disturbed = np.array([position.disturbed for game in games for position in game])
        steps_left = np.concatenate([np.arange(len(game))[::-1] for game in games])
        self._from_the_end = [np.flatnonzero(steps_left == n) for n in range(steps_left.max() + 1)]

    def targets(self, to_come: Array, decay: float) -> Array:
        """What each position's estimate of the points to come should have been: TD(λ).

        Each is drawn towards those of the positions after it, and through them towards the final
        score. That takes far fewer games than fitting to the final score alone.
        """
        values, errors = self.points + to_come, np.zeros_like(to_come)
        for rows in self._from_the_end[1:]:
            after = rows + 1
            played = values[after] - values[rows] + decay * errors[after]
            errors[rows] = np.where(self._disturbed[after], errors[after], played)
        return to_come + errors
