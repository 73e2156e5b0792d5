"""The engine: list the legal actions and apply a random one, beside catanatron."""

import importlib
import itertools
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from types import ModuleType

import seti_engine as engine
from loadtest.bench.games import PLAYERS, greedy_games
from loadtest.bench.plan import Plan, ratios, spread, verdict
from loadtest.service import ROOT, LoadError

_BASELINE = "catanatron==3.2.1"
_BASELINE_FOLDER = ROOT / ".tools" / "catanatron-3.2.1"
# Where catanatron itself gives up on a game.
_MOST_CATAN_TURNS = 1000

# Takes some decisions, and returns their number and CPU time. No set-up is timed.
_Batch = Callable[[random.Random], tuple[int, float]]


def main(plan: Plan) -> None:
    scripts = greedy_games(plan.recorded_games)
    games = [[state.SerializeToString() for state in script.positions()] for script in scripts]
    positions = [position for game in games for position in game]
    batches: dict[str, _Batch] = {
        "catanatron 3.2.1, random games": partial(_catan_game, _catanatron()),
        "SETI, random games": _random_game,
        "SETI, greedy games in order": partial(_in_order, itertools.cycle(games)),
        "SETI, their positions shuffled": partial(_shuffled, positions),
    }
    rng = random.Random(1)
    for batch in batches.values():
        _rate(batch, rng, plan.run_seconds / 2)
    runs = [[_rate(b, rng, plan.run_seconds) for b in batches.values()] for _ in range(plan.runs)]
    (name, baseline), *ours = zip(batches, zip(*runs, strict=True), strict=True)
    print(f"Decisions a CPU second (median and range of {plan.runs} interleaved runs)")
    print(f"  {name:<34}{spread(baseline, ',.0f')}")
    for name, rates in ours:
        times = median(ratios(rates, baseline))
        outcome = verdict(times >= 1, "at least 1.0")
        print(f"  {name:<34}{spread(rates, ',.0f')}, {times:.2f} times {outcome}")


def _rate(batch: _Batch, rng: random.Random, seconds: float) -> float:
    decisions, spent = 0, 0.0
    while spent < seconds:
        more, cost = batch(rng)
        decisions, spent = decisions + more, spent + cost
    return decisions / spent


def _random_game(rng: random.Random) -> tuple[int, float]:
    state, decisions = engine.new_game(PLAYERS, rng.getrandbits(32)), 0
    start = process_time()
    while not engine.is_over(state):
        engine.apply(state, rng.choice(engine.legal_actions(state)))
        decisions += 1
    return decisions, process_time() - start


def _in_order(games: Iterator[list[bytes]], rng: random.Random) -> tuple[int, float]:
    game, spent = next(games), 0.0
    for position in game:
        state = engine.GameState.FromString(position)
        start = process_time()
        engine.apply(state, rng.choice(engine.legal_actions(state)))
        spent += process_time() - start
    return len(game), spent


def _shuffled(positions: list[bytes], rng: random.Random) -> tuple[int, float]:
    states = [engine.GameState.FromString(position) for position in rng.sample(positions, 100)]
    start = process_time()
    for state in states:
        engine.apply(state, rng.choice(engine.legal_actions(state)))
    return len(states), process_time() - start


def _catan_game(catanatron: ModuleType, rng: random.Random) -> tuple[int, float]:
    players = [catanatron.RandomPlayer(color) for color in catanatron.Color]
    game, decisions = catanatron.Game(players, seed=1 + rng.getrandbits(32)), 0
    start = process_time()
    while game.winning_color() is None and game.state.num_turns < _MOST_CATAN_TURNS:
        # It lists the next legal actions as part of executing one.
        game.execute(rng.choice(game.state.playable_actions))
        decisions += 1
    return decisions, process_time() - start


def _catanatron() -> ModuleType:
    """It is no dependency of ours, so it goes into a git-ignored folder of its own."""
    if not _BASELINE_FOLDER.exists():
        _BASELINE_FOLDER.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_BASELINE_FOLDER.parent) as scratch:
            target = Path(scratch, "packages")
            install = [sys.executable, "-m", "pip", "install", "-q", f"--target={target}"]
            if subprocess.run([*install, _BASELINE], check=False).returncode:
                raise LoadError(f"pip couldn't install {_BASELINE}, the engine's baseline.")
            target.rename(_BASELINE_FOLDER)
    sys.path.append(str(_BASELINE_FOLDER))
    return importlib.import_module("catanatron")
