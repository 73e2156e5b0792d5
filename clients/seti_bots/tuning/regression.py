"""Fitting the weights by least-squares temporal differences, LSTD(λ).

Each position's estimate is drawn towards those of the positions after it, and through them towards
the final score. That takes far fewer games than fitting to the final score alone.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from seti_bots.evaluation import Evaluation, Weights
from seti_bots.evaluation.weights import POINTS, STAGES
from seti_bots.tuning.self_play import Position
from seti_engine import FastState, GameState

Array: TypeAlias = NDArray[np.float64]

_TRACE_DECAY = 0.6
"""λ: how much of each later surprise is put down to a position."""
_NOISE = 20.0
"""The variance of one turn's surprise, in squared points."""
_LEVELS = ("round", "passed")
# The terms whose amounts are themselves in points, so that their weights are shares.
_SHARES = re.compile(
    r".*(profit|prize|_ready|_sample|_reward|_loss|_points|_goal_|mission_(on|met|far)).*"
    r"|gold_(side|part|prospects|open).*|danger"
)


def _shapes(name: str) -> Array:
    """The ways in which a term's weights may move, a row each, scaled by how far is likely."""
    stages = np.arange(STAGES)
    if name[-1].isdigit():
        # A single card is seen too seldom for more than an early and a late weight.
        return np.array([[1.2, 0.96, 0.66, 0.36, 0.12, 0], [0, 0.3, 0.6, 0.84, 0.84, 0.24]])
    bumps = np.exp(-((stages[:, None] - stages[None, :]) ** 2) / 1.2)
    if name in _LEVELS:
        return 30 * np.eye(STAGES)
    scale = 0.12 if _SHARES.fullmatch(name) else 1.2 if name.startswith("tech_") else 0.5
    # Most of a weight's error is the same in all rounds, and little is worth much at the end.
    return np.asarray(scale * np.vstack([0.7 * bumps, [1.2, 1.2, 1.1, 0.9, 0.6, 0.2]]))


class Regression:
    """Gathers games as sums, and solves for the change to the starting weights."""

    def __init__(self, start: Weights) -> None:
        self._start = start
        self._columns: dict[str, tuple[slice, Array]] = {}
        self._size = 0
        self._matrix: Array = np.zeros((0, 0))
        self._spread: Array = np.zeros((0, 0))
        self._vector: Array = np.zeros(0)

    def add(self, positions: Sequence[Position], seat: int) -> None:
        """Learn from one seat's game."""
        values, amounts = self._read(positions, seat)
        blocks = [(self._column(name), rows) for name, rows in amounts.items()]
        used = np.concatenate([np.arange(at.start, at.stop) for (at, _), _ in blocks])
        features = np.hstack([rows @ shapes.T for (_, shapes), rows in blocks])
        played = np.array([not each.disturbed for each in positions[1:]], dtype=float)
        traces = features[:-1] * played[:, None]
        for index in range(1, len(traces)):
            traces[index] += traces[index - 1] * (_TRACE_DECAY if played[index] else 1)
        traces *= played[:, None]
        self._matrix[np.ix_(used, used)] -= traces.T @ np.diff(features, axis=0)
        self._spread[np.ix_(used, used)] += traces.T @ traces
        self._vector[used] += traces.T @ np.diff(values)

    def fade(self, share: float) -> None:
        """Keep only a share of the evidence so far, which came from older weights."""
        self._matrix *= share
        self._spread *= share
        self._vector *= share

    def solve(self) -> Weights:
        size = self._size
        matrix, identity = self._matrix[:size, :size], np.eye(size)
        # LSTD asks that matrix @ change equal the vector. Here each of those equations counts by
        # how sure it is, against a prior that keeps rare terms near where they started.
        weighted = np.linalg.solve(self._spread[:size, :size] + identity, matrix).T
        change = np.linalg.solve(
            weighted @ matrix + _NOISE * identity, weighted @ self._vector[:size]
        )
        rows = dict(self._start.by_name)
        for name, (at, shapes) in self._columns.items():
            row = np.array(rows.get(name, [0.0] * STAGES)) + change[at] @ shapes
            rows[name] = row.round(2).tolist()
        return Weights(rows)

    def _read(self, positions: Sequence[Position], seat: int) -> tuple[Array, dict[str, Array]]:
        """Each position's estimate by the starting weights, and each term's amounts by stage."""
        values, amounts = np.zeros(len(positions)), dict[str, Array]()
        for index, position in enumerate(positions):
            state = FastState(GameState.FromString(position.state))
            terms = Evaluation(state, seat, self._start).terms(state, passing=position.passing)
            value = 0.0
            for name, stage, amount in terms:
                value += amount * self._start.by_stage[stage].get(name, 0.0)
                if name != POINTS:
                    if name not in amounts:
                        amounts[name] = np.zeros((len(positions), STAGES))
                    amounts[name][index, stage] += amount
            values[index] = value
        return values, amounts

    def _column(self, name: str) -> tuple[slice, Array]:
        if name not in self._columns:
            shapes = _shapes(name)
            self._columns[name] = slice(self._size, self._size + len(shapes)), shapes
            self._size += len(shapes)
            if self._size > len(self._vector):
                self._matrix = np.pad(self._matrix, (0, 256))
                self._spread = np.pad(self._spread, (0, 256))
                self._vector = np.pad(self._vector, (0, 256))
        return self._columns[name]
