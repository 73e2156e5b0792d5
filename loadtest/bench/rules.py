"""The engine and the built-in bots, beside the first release and OpenSpiel's chess."""

import os
import pickle
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from loadtest import release
from loadtest.bench.games import greedy_games
from loadtest.bench.plan import Plan, ratios, spread, verdict
from loadtest.service import ROOT, LoadError

_OPEN_SPIEL = "open_spiel==2.0.2"
_OPEN_SPIEL_FOLDER = ROOT / ".tools" / "open-spiel-2.0.2"
_WORKER = Path(__file__).with_name("engine_worker.py")
# A host's speed drifts within seconds, so each run takes turns this often.
_TURNS = 10


class _EngineWorker:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.compiled = self._answer() == ["True"]

    def ask(self, *words: object) -> list[str]:
        print(*words, file=self._process.stdin, flush=True)
        return self._answer()

    def _answer(self) -> list[str]:
        assert self._process.stdout
        if not (line := self._process.stdout.readline()):
            raise LoadError("a worker of the engine's benchmark failed.")
        return line.split()


@contextmanager
def _worker(positions: Path, python: str, **variables: str) -> Iterator[_EngineWorker]:
    command, pipe = [python, "-P", str(_WORKER), str(positions)], subprocess.PIPE
    environment = os.environ | variables
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        yield _EngineWorker(process)


class _Row(NamedTuple):
    title: str
    worker: _EngineWorker
    measure: str
    target: float = 0
    """How many times the first row of its table."""


@contextmanager
def _workers(plan: Plan) -> Iterator[list[_EngineWorker]]:
    """The release, and this checkout with its compiled engine and without."""
    games = greedy_games(plan.recorded_games, rules="house,revision=1")
    positions = [state.SerializeToString() for game in games for state in game.positions()]
    random.Random(1).shuffle(positions)
    chess = str(_OPEN_SPIEL_FOLDER)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        file = Path(scratch, "positions")
        file.write_bytes(pickle.dumps(positions))
        starting = (
            _worker(file, release.python()),
            _worker(file, sys.executable, PYTHONPATH=chess),
            _worker(file, sys.executable, SETI_COMPILE="0"),
        )
        workers = [stack.enter_context(each) for each in starting]
        if not workers[1].compiled:
            print("The engine is not compiled, so the rows that say so are not: run `make fast`.")
        yield workers


def main(plan: Plan) -> None:
    if not _OPEN_SPIEL_FOLDER.exists():
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps"]
        subprocess.run([*pip, f"--target={_OPEN_SPIEL_FOLDER}", _OPEN_SPIEL], check=True)
    with _workers(plan) as (old, compiled, plain):

        def three(measure: str, target: float) -> list[_Row]:
            return [
                _Row("1.0.0", old, measure),
                _Row("FastState, compiled", compiled, measure, target),
                _Row("FastState, uncompiled", plain, measure, 3),
            ]

        decisions = three("decisions", 12)
        functions = _Row("the protobuf functions", plain, "messages", 0.9)
        chess = _Row("OpenSpiel's chess", compiled, "chess")
        clone = _Row("FastState, compiled", compiled, "clones", 1 / 1.25)
        tables = {
            "Checked random decisions from Python": [*decisions, functions],
            "The same, beside chess": [chess, decisions[1]._replace(target=2)],
            "Random playouts from the set-up": three("playouts", 15),
            "Random playouts from greedy's positions": three("strong-playouts", 15),
            "The quick policy's playouts from the set-up": [
                _Row("uncompiled", plain, "quick-playouts"),
                _Row("compiled", compiled, "quick-playouts"),
            ],
            "Copies of greedy's positions": [_Row("1.0.0", old, "clones"), clone],
        }
        print(f"For each CPU second: the median and range of {plan.runs} interleaved runs")
        for title, rows in tables.items():
            _run(rows, plan.run_seconds / 2)
            _report(title, rows, [_run(rows, plan.run_seconds) for _ in range(plan.runs)])


def bots(plan: Plan) -> None:
    with _workers(plan) as (old, compiled, plain):
        for name, players in (("greedy", 4), ("search", 2)):
            rows = [
                _Row("1.0.0", old, name),
                _Row("compiled", compiled, name, target=1),
                _Row("uncompiled", plain, name),
            ]
            games = [
                [row.worker.ask(name, players, seed) for row in rows] for seed in range(plan.runs)
            ]
            same = sum(fast == slow for _, (_, fast), (_, slow) in games)
            title = (
                f"Games of {name} a CPU hour; {same} of {len(games)} games were the same,"
                " compiled or not"
            )
            _report(title, rows, [[float(rate) for rate, _ in game] for game in games])


def _run(rows: Sequence[_Row], seconds: float) -> list[float]:
    turns = [
        [float(row.worker.ask(row.measure, seconds / _TURNS)[0]) for row in rows]
        for _ in range(_TURNS)
    ]
    return [len(rates) / sum(1 / rate for rate in rates) for rates in zip(*turns, strict=True)]


def _report(title: str, rows: Sequence[_Row], runs: Sequence[Sequence[float]]) -> None:
    print(title)
    baseline = [run[0] for run in runs]
    for row, rates in zip(rows, zip(*runs, strict=True), strict=True):
        line = f"  {row.title:<26}{spread(rates, ',.0f')}"
        if row is not rows[0]:
            times = median(ratios(rates, baseline))
            line += f", {times:.2f} times"
            if row.target:
                line += f" {verdict(times >= row.target, f'at least {row.target:g}')}"
        print(line, flush=True)
