"""Generations of self-play, each followed by a fit to the recent ones."""

import gc
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from math import sqrt
from multiprocessing import get_context
from statistics import mean

import numpy as np

from seti_bots.evaluation import Weights
from seti_bots.tuning.experience import Experience
from seti_bots.tuning.model import Model
from seti_bots.tuning.self_play import SelfPlayGame, self_play

_GENERATIONS_KEPT = 32
_LEAST_PASSES = 10
"""After each generation: one over its own games, and the others over those of any that is kept."""
_AVERAGING = 0.02
"""Divided by the passes, so that the average of the weights spans most of a generation's fit."""


def learn(
    start: Weights, generations: int, games: int, seed: int, processes: int | None = None
) -> Iterator[tuple[Weights, float]]:
    """After each generation, the new weights and the mean score of its games.

    No generation depends on how many follow it. The network starts afresh.
    """
    rng = np.random.default_rng(abs(seed))
    weights, model = Weights(start.by_name), Model(start, rng)
    kept: deque[Experience] = deque(maxlen=_GENERATIONS_KEPT)
    # Games leave no cycles, so collecting would only cost time.
    with ProcessPoolExecutor(processes, get_context("spawn"), gc.disable) as pool:
        for generation in range(generations):
            seeds = [f"{seed} {generation} {number}" for number in range(games)]
            played = list(pool.map(partial(_play, weights.text()), seeds, chunksize=5))
            seats = [positions for game in played for positions in game.positions]
            kept.append(Experience(seats, model.columns))
            model.scale_new_terms(kept[-1])
            # With more games behind it, the model can take smaller steps and be trusted further.
            rate, shrinking = 0.005 / (1 + generation / 20), 0.025 / sqrt(len(kept))
            passes = max(_LEAST_PASSES, len(kept))
            for index in [-1, *rng.integers(len(kept), size=passes - 1)]:
                model.fit(kept[index], rate, shrinking, _AVERAGING / passes)
            weights = model.weights()
            yield weights, mean(score for game in played for score in game.scores)


def _play(weights: str, seed: str) -> SelfPlayGame:
    return self_play(_parsed(weights), seed)


_parsed = lru_cache(maxsize=1)(Weights.parse)
