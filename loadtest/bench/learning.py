"""Steps of the learning environments, each with its observation and mask, beside chess."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import median
from time import process_time
from typing import Any

import seti_engine as engine
from loadtest.bench.plan import Plan, spread, verdict

_TARGET = 30_000
_TARGETED = "PettingZoo, four players"


def _chosen(mask: Any, rng: Random) -> int:
    return int(rng.choice(mask.view(bool).nonzero()[0]))


def _aec_steps(env: Any) -> Iterator[None]:
    rng = Random(1)
    for seed in count():
        env.reset(seed=seed)
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(_chosen(seen["action_mask"], rng))
            yield


def _gymnasium_steps(env: Any) -> Iterator[None]:
    rng = Random(1)
    for seed in count():
        (_, info), terminated = env.reset(seed=seed), False
        while not terminated:
            _, _, terminated, _, info = env.step(_chosen(info["action_mask"], rng))
            yield


def _rate(steps: Iterator[None], seconds: float) -> float:
    done, began = 0, process_time()
    while (spent := process_time() - began) < seconds:
        done += len([*islice(steps, 100)])
    return done / spent


def main(plan: Plan) -> None:
    # The other rows run without the extra `bench`.
    import gymnasium
    import pettingzoo

    import seti_learn

    if not engine.is_compiled():
        print("The engine is not compiled: run `make fast`.")
    rows = {
        _TARGETED: _aec_steps(seti_learn.env(4)),
        "the same, with projected rewards": _aec_steps(seti_learn.env(4, reward="projected")),
        "Gymnasium, solo": _gymnasium_steps(gymnasium.make("Seti-v1", solo=3)),
        "Gymnasium, against random": _gymnasium_steps(
            gymnasium.make("Seti-v1", opponents="random")
        ),
        "PettingZoo's chess": _aec_steps(pettingzoo.make("aec", "classic/chess-v6")),
    }
    print(f"Random steps a CPU second: the median and range of {plan.runs} interleaved runs")
    runs = [[_rate(steps, plan.run_seconds) for steps in rows.values()] for _ in range(plan.runs)]
    for title, rates in zip(rows, zip(*runs, strict=True), strict=True):
        judged = verdict(median(rates) >= _TARGET, f"at least {_TARGET:,}") * (title == _TARGETED)
        print(f"  {title:<34}{spread(rates, ',.0f')} {judged}".rstrip())
