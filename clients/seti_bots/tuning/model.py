"""The evaluation in numpy, with the gradients that fit it."""

import numpy as np
from numpy.typing import NDArray

from seti_bots.evaluation import Weights
from seti_bots.evaluation.network import UNITS, WEIGHT_SCALE, Network
from seti_bots.evaluation.terms import STAGES, is_fixed, is_for_one_card
from seti_bots.tuning.experience import Array, Experience

_MOST_TERMS = 1024
_BATCH = 512
_STAGE = np.arange(STAGES)
# The ways in which a term's weights may move, a row each: about one stage, or in all at once.
_SHAPES = np.vstack(
    [0.7 * np.exp(-((_STAGE[:, None] - _STAGE) ** 2) / 1.2), [1.2, 1.2, 1.1, 0.9, 0.6, 0.2]]
).astype(np.float32)
_TRACE_DECAY = 0.65
"""λ: how much of each later surprise is put down to a position."""
_LINEAR_SHRINKING = 0.05
_CARD_SHRINKING = 3.0
"""Both relative to the network's. A single card is seen too seldom to be fitted freely."""


class _Parameter:
    """An array that Adam fits, and its recent average, which is less noisy."""

    def __init__(self, start: NDArray[np.floating]) -> None:
        self.value: Array = start.astype(np.float32)
        self.average = self.value.copy()
        self._momentum = np.zeros_like(self.value)
        self._variance = np.ones_like(self.value)

    def step(
        self, gradient: Array, rate: float, shrinking: float | Array, averaging: float
    ) -> None:
        """For as many rows as the gradient has."""
        rows = len(gradient)
        value, momentum, variance = self.value[:rows], self._momentum[:rows], self._variance[:rows]
        gradient = gradient + shrinking * value
        momentum += 0.1 * (gradient - momentum)
        variance += 0.003 * (gradient * gradient - variance)
        value -= rate * momentum / (np.sqrt(variance) + 0.01)
        self.average[:rows] += averaging * (value - self.average[:rows])


class Model:
    def __init__(self, start: Weights, rng: np.random.Generator) -> None:
        self.columns = {name: column for column, name in enumerate(start.by_name)}
        self._rng = rng
        self._start: Array = np.zeros((_MOST_TERMS, STAGES), np.float32)
        self._start[: len(self.columns)] = np.reshape([*start.by_name.values()], (-1, STAGES))
        self._fixed = np.zeros((_MOST_TERMS, 1), bool)
        self._scales: Array = np.zeros((_MOST_TERMS, 1), np.float32)
        self._shrinking: Array = np.ones((_MOST_TERMS, 1), np.float32)
        self._linear = _Parameter(np.zeros((_MOST_TERMS, len(_SHAPES))))
        self._inputs = _Parameter(rng.normal(0, 0.1, (_MOST_TERMS, UNITS)))
        # A row for each round, and a last one that adds to all of them.
        self._outputs = _Parameter(np.zeros((STAGES, UNITS)))

    def scale_new_terms(self, experience: Experience) -> None:
        """Note the usual size of each term that is new, so that all learn at one pace."""
        amounts = experience.amounts
        counts = np.count_nonzero(amounts, axis=0)
        squares = np.einsum("ij,ij->j", amounts, amounts)
        for name, column in self.columns.items():
            self._fixed[column] = is_fixed(name)
            if counts[column] and not self._scales[column]:
                self._scales[column] = 1 / max(1, np.sqrt(squares[column] / counts[column]))
                if is_for_one_card(name):
                    self._shrinking[column] = _CARD_SHRINKING
                    self._inputs.value[column] = self._inputs.average[column] = 0

    def fit(self, experience: Experience, rate: float, shrinking: float, averaging: float) -> None:
        """One pass over some games.

        `shrinking` draws the weights back to where they started. `averaging` is the share of each
        step in their average.
        """
        estimates = self._forward(experience, experience.amounts, slice(None), True)[0]
        targets = experience.targets(estimates, _TRACE_DECAY)
        order = self._rng.permutation(len(targets))
        for first in range(0, len(order), _BATCH):
            rows = order[first : first + _BATCH]
            linear, inputs, outputs = self._gradients(experience, rows, targets[rows])
            self._linear.step(linear, rate, shrinking * _LINEAR_SHRINKING, averaging)
            self._inputs.step(inputs, rate, shrinking * self._shrinking[: len(inputs)], averaging)
            self._outputs.step(outputs, rate, shrinking, averaging)

    def weights(self) -> Weights:
        count = len(self.columns)
        linear = self._by_stage(self._linear.average, count).astype(float).round(2) + 0.0
        inputs = _whole(self._inputs.average[:count] * self._scales[:count])
        outputs = _whole(self._outputs.average[:-1] + self._outputs.average[-1])
        network = Network(dict(zip(self.columns, inputs, strict=True)), outputs)
        return Weights(dict(zip(self.columns, linear.tolist(), strict=True)), network)

    def _by_stage(self, linear: Array, count: int) -> Array:
        return self._start[:count] + self._scales[:count] * (linear[:count] @ _SHAPES)

    def _forward(
        self, experience: Experience, amounts: Array, rows: slice | NDArray[np.int64], average: bool
    ) -> tuple[Array, Array, Array, Array]:
        """The estimates; each stage's share for sliding and fixed terms; units; their weights."""
        linear, inputs, outputs = (
            each.average if average else each.value
            for each in (self._linear, self._inputs, self._outputs)
        )
        count, rounds = amounts.shape[1], experience.rounds[rows]
        fixed, by_stage = self._fixed[:count], self._by_stage(linear, count)
        matrix = np.hstack(
            [by_stage * ~fixed, by_stage * fixed, inputs[:count] * self._scales[:count]]
        )
        sums = amounts @ matrix
        stage, fresh = np.eye(STAGES, dtype=np.float32), experience.freshness[rows, None]
        shares = np.hstack([fresh * stage[rounds] + (1 - fresh) * stage[rounds + 1], stage[rounds]])
        units = np.maximum(sums[:, 2 * STAGES :], 0)
        unit_weights = outputs[rounds] + outputs[-1]
        estimates = np.einsum("ij,ij->i", sums[:, : 2 * STAGES], shares)
        return estimates + np.einsum("ij,ij->i", units, unit_weights), shares, units, unit_weights

    def _gradients(
        self, experience: Experience, rows: NDArray[np.int64], targets: Array
    ) -> tuple[Array, Array, Array]:
        """Of the squared error: for the linear weights, and the network's inputs and outputs."""
        amounts = experience.amounts[rows]
        count = amounts.shape[1]
        estimates, shares, units, unit_weights = self._forward(experience, amounts, rows, False)
        errors = (estimates - targets)[:, None] / _BATCH
        by_sum = errors * np.hstack([shares, unit_weights * (units > 0)])
        by_term = (amounts.T @ by_sum) * self._scales[:count]
        sliding, fixed = by_term[:, :STAGES], by_term[:, STAGES : 2 * STAGES]
        linear = np.where(self._fixed[:count], fixed, sliding) @ _SHAPES.T
        inputs = by_term[:, 2 * STAGES :]
        in_round = shares[:, STAGES:].copy()
        in_round[:, -1] = 1
        outputs: Array = np.matmul(in_round.T, errors * units, dtype=np.float32)
        return linear, inputs, outputs


def _whole(weights: Array) -> list[list[int]]:
    whole: list[list[int]] = (
        np.clip(weights * WEIGHT_SCALE, -32767, 32767).round().astype(int).tolist()
    )
    return whole
