"""Four-player tournaments of `random` bots: cost per game, cores and memory, at two sizes."""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field

import psutil

_START_UP, _SMALL, _LARGE = 4, 100, 1000
_PARTS = {"seti_cli.server_process": "server", "seti_arena.hosting.fork_server": "fork server"}


@dataclass
class _Run:
    games: int
    cpu: float = 0
    wall: float = 0
    part_cpu: dict[str, float] = field(default_factory=dict)
    megabytes: dict[str, list[float]] = field(default_factory=dict)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _sample(director: psutil.Process, run: _Run) -> None:
    with suppress(psutil.Error):
        parts = {"director": director}
        for child in director.children():
            parts |= {_PARTS[word]: child for word in child.cmdline() if word in _PARTS}
        for name, process in parts.items():
            run.part_cpu[name] = sum(process.cpu_times()[:2])
            run.megabytes.setdefault(name, []).append(process.memory_info().rss / 1e6)


def _play(games: int) -> _Run:
    run, cpu, start = _Run(games), _children_cpu(), time.monotonic()
    flags = ["--bots", "random,random,random,random", "--games", str(games), "--seed", "1"]
    # Replay pages are drawn for 100 games at most, which would flatter the larger run.
    command = [sys.executable, "-m", "seti_cli", "tournament", *flags, "--replays", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        psutil.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as director,
    ):
        while director.poll() is None:
            _sample(director, run)
            time.sleep(0.25)
        if director.returncode:
            raise SystemExit(f"This failed: {' '.join(command)}")
    run.cpu, run.wall = _children_cpu() - cpu, time.monotonic() - start
    return run


def main() -> None:
    start_up, small, large = (_play(games) for games in (_START_UP, _SMALL, _LARGE))
    costs = []
    for run in (small, large):
        costs.append((run.cpu - start_up.cpu) / (run.games - start_up.games))
        print(
            f"{run.games:>5} games: {1000 * costs[-1]:.0f} ms of CPU a game without start-up,"
            f" {1000 * run.cpu / run.games:.0f} with; {run.wall:.0f} s,"
            f" {run.cpu / run.wall:.2f} cores busy"
        )
    print(f"Cost per game, {_LARGE} against {_SMALL}: {costs[1] / costs[0] - 1:+.1%}")
    for name, samples in large.megabytes.items():
        tenth = len(samples) // 10
        peaks = (max(samples[: part * tenth + 1]) for part in (1, 3, 6, 11))
        print(
            f"{name:>8}: {large.part_cpu[name] / large.cpu:.0%} of the CPU; peak MB after 10%, 30%,"
            f" 60% and all of the run: {', '.join(f'{peak:.0f}' for peak in peaks)}"
        )


if __name__ == "__main__":
    main()
