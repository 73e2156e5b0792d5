"""A move's CPU time with the archive on and off, over whole games and their archiving."""

import asyncio
import sqlite3
import tempfile
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from itertools import cycle, islice, starmap
from pathlib import Path
from statistics import median
from typing import NamedTuple

from loadtest.bench.driver import BenchTable, seated
from loadtest.bench.games import ScriptedGame, greedy_games
from loadtest.bench.loop import RUNNER
from loadtest.bench.plan import Plan, ratios, spread, verdict
from loadtest.service import LoadError, Service, service
from seti_engine import is_compiled

_ARCHIVED_WITHIN = 120


class _MoveCost(NamedTuple):
    """In µs for each move."""

    replica: float
    child: float
    redis: float


def main(plan: Plan) -> None:
    with tempfile.TemporaryDirectory(prefix="seti-load-") as folder:
        file = Path(folder, "games.db")
        with service(replicas=1) as off, service(replicas=1, archive=f"sqlite:///{file}") as on:
            without, with_it, moves = RUNNER.run(_measure(plan, off, on, file))
            if faults := on.faults():
                raise LoadError(faults[0])
        games = _archived(file)
        size = file.stat().st_size / games
    print(
        f"Server CPU in µs a move, in whole greedy games on two servers at once "
        f"(median and range of {plan.runs} simultaneous runs)"
    )
    baseline = [cost.replica for cost in without]
    print(f"  {'archive off':<42}{spread(baseline, '.0f')}")
    for name, costs in (
        ("on: the replica, with its SQLite writes", [cost.replica for cost in with_it]),
        ("on: and the child that builds records", [cost.replica + cost.child for cost in with_it]),
    ):
        more = 100 * (median(ratios(costs, baseline)) - 1)
        print(f"  {name:<42}{spread(costs, '.0f')}; {more:+.1f}% {verdict(more <= 5, 'at most 5')}")
    redis = [median(cost.redis for cost in costs) for costs in (without, with_it)]
    record = median(cost.child for cost in with_it) * moves / games / 1000
    engine = "compiled" if is_compiled() else "not compiled"
    print(f"  Redis: {redis[0]:.0f} off, {redis[1]:.0f} on")
    print(f"  A game: {record:.0f} ms to build its record (engine {engine}); {size:,.0f} bytes")


async def _measure(
    plan: Plan, off: Service, on: Service, file: Path
) -> tuple[Sequence[_MoveCost], Sequence[_MoveCost], int]:
    """The runs without and with the archive, and all the moves of the games archived."""
    scripts, runs, all_moves = greedy_games(plan.recorded_games), [], 0
    async with AsyncExitStack() as stack:

        async def table(running: Service, script: ScriptedGame) -> BenchTable:
            seating = seated([running.replicas[0].address], 1, every_update=False, scripts=[script])
            return (await stack.enter_async_context(seating))[0]

        played = islice(cycle(scripts), -(-plan.busy_games // 2))
        pairs = [(await table(off, script), await table(on, script)) for script in played]
        # The first run starts the child process, and is not counted.
        for run in range(1, plan.runs + 2):
            before = [_seconds(off), _seconds(on)]
            # Both at once, since the machine's speed varies by far more than the target.
            moves = sum(await asyncio.gather(*starmap(_play_in_step, pairs)))
            deadline = time.monotonic() + _ARCHIVED_WITHIN
            while _archived(file) < run * len(pairs):
                if time.monotonic() > deadline:
                    raise LoadError("the games were not archived")
                await asyncio.sleep(0.05)
            all_moves += moves
            runs.append(
                [
                    _MoveCost(
                        *((b - a) / moves * 1e6 for a, b in zip(start, _seconds(s), strict=True))
                    )
                    for s, start in zip((off, on), before, strict=True)
                ]
            )
    without, with_it = zip(*runs[1:], strict=True)
    return without, with_it, all_moves


async def _play_in_step(one: BenchTable, other: BenchTable) -> int:
    """The same game at each table. Returns the moves of one."""
    moves = 0
    while not (moves and one.over):
        await asyncio.gather(one.move(), other.move())
        moves += 1
    return moves


def _seconds(running: Service) -> tuple[float, float, float]:
    (replica,) = running.replicas
    own = sum(replica.process.cpu_times()[:2])
    return own, replica.cpu_seconds() - own, running.redis.cpu_seconds()


def _archived(file: Path) -> int:
    with closing(sqlite3.connect(file)) as database:
        return int(database.execute("SELECT count(*) FROM games").fetchone()[0])
