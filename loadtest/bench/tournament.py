"""Four-player games of `random` bots, with records written: cost, cores and memory.

Each figure is the difference between a run and one of four games, which leaves start-up out.
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from loadtest import release
from loadtest.bench.plan import Plan, ratios, spread, verdict
from loadtest.service import LoadError

_START_UP = 4
# A simulation plays this many times the games, to take about as long as a tournament.
_MORE_SIMULATED = 12
_MOST_RUNS = 3
_SAMPLE_SECONDS = 0.25
_RELEASE, _SERVER = "1.0.0, seti tournament", "seti tournament"
_ONE, _TWO = "seti simulate", "seti simulate --concurrency 2"


class _RunCost(NamedTuple):
    cpu: float
    wall: float


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _megabytes(director: psutil.Process) -> float:
    total = 0
    with suppress(psutil.Error):
        for process in (director, *director.children(recursive=True)):
            total += process.memory_info().rss
    return total / 1e6


def _play(
    arguments: Sequence[str],
    games: int,
    python: str,
    memory: list[tuple[bool, float]] | None = None,
) -> _RunCost:
    """`memory` gets samples: whether the last game is saved, and the size of all processes."""
    flags = ["--bots", "random,random,random,random", "--games", str(games), "--seed", "1"]
    # Replay pages are drawn for 100 games at most, so they are no cost of each game.
    flags += ["--out", "out", "--replays", "0"]
    command, quiet = [python, "-m", "seti_cli", *arguments, *flags], subprocess.DEVNULL
    digits = max(4, len(str(games)))
    cpu, start = _children_cpu(), time.monotonic()
    with (
        tempfile.TemporaryDirectory() as folder,
        psutil.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as director,
    ):
        while memory is not None and director.poll() is None:
            begun, played = (Path(folder, f"out/games/{n:0{digits}}.seti") for n in (1, games))
            if begun.exists():
                memory.append((played.exists(), _megabytes(director)))
            time.sleep(_SAMPLE_SECONDS)
        status = director.wait()
        cost = _RunCost(_children_cpu() - cpu, time.monotonic() - start)
        if status or len(list(Path(folder, "out", "games").iterdir())) != games:
            raise LoadError(f"this failed: {' '.join(command)}")
    return cost


def _per_game(title: str, games: int) -> _RunCost:
    python = release.python() if title == _RELEASE else sys.executable
    arguments = title.partition("seti ")[2].split()
    games *= _MORE_SIMULATED if title in (_ONE, _TWO) else 1
    short, long = (_play(arguments, _START_UP + more, python) for more in (0, games))
    return _RunCost((long.cpu - short.cpu) / games, (long.wall - short.wall) / games)


def _rate_of_two(games: int) -> float:
    """The games a second of two simulations that share nothing but the machine."""
    with ThreadPoolExecutor(2) as pool:
        return sum(1 / cost.wall for cost in pool.map(_per_game, [_ONE] * 2, [games] * 2))


def _compare(plan: Plan) -> None:
    titles, runs = (_RELEASE, _SERVER, _TWO, _ONE), min(plan.runs, _MOST_RUNS)
    rounds, separate = [], []
    for _ in range(runs):
        rounds.append({title: _per_game(title, plan.tournament_games) for title in titles})
        separate.append(_rate_of_two(plan.tournament_games))
    cpu = {title: [1000 * costs[title].cpu for costs in rounds] for title in titles}
    rates = {title: [1 / costs[title].wall for costs in rounds] for title in titles}
    print(f"The median and range of {runs} interleaved runs, without start-up")
    for title in titles:
        print(
            f"{title:>30}: {spread(cpu[title], '.0f')} ms of CPU a game,"
            f" {spread(rates[title], '.1f')} games a second"
        )
    cheaper, scaled = ratios(cpu[_RELEASE], cpu[_ONE]), ratios(rates[_TWO], rates[_ONE])
    print(
        f"A game of 1.0.0's tournament costs {spread(cheaper, '.1f')} simulated ones",
        verdict(median(cheaper) >= 8, "8 or more"),
    )
    print(
        f"Two cores give {spread(scaled, '.2f')} times the games",
        verdict(median(scaled) >= 1.8, "1.8 or more"),
    )
    apart = spread(ratios(separate, rates[_ONE]), ".2f")
    print(f"Two separate simulations at once give {apart} times", flush=True)


def _follow_memory(games: int) -> None:
    samples: list[tuple[bool, float]] = []
    cost = _play(_TWO.split()[1:], games, sys.executable, samples)
    playing = [size for played, size in samples if not played]
    peaks = [max(playing[: len(playing) * tenths // 10 + 1]) for tenths in (1, 3, 6, 10)]
    print(
        f"{games:,} games on two cores took {cost.wall:.0f} s. Peak MB of all processes after 10%,"
        f" 30%, 60% and all of the games: {', '.join(f'{peak:.0f}' for peak in peaks)}",
        verdict(peaks[-1] <= 1.03 * peaks[0], "at most 3% more at the end"),
    )
    print(f"With the reports, the peak is {max(size for _, size in samples):.0f} MB")


def main(plan: Plan) -> None:
    _compare(plan)
    _follow_memory(plan.memory_games)
