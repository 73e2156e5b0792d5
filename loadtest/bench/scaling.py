"""The CPU time for a move with ten times as many games open, at the same rate of moves."""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from statistics import median

from loadtest.bench.crowd import taking_turns
from loadtest.bench.driver import BenchTable, seated, stagger
from loadtest.bench.loop import RUNNER, task_group
from loadtest.bench.plan import Plan, ratios, spread, verdict
from loadtest.bench.timetable import on_time, without_pauses
from loadtest.service import Service, service

# Long enough to take in the replica's periodic work, and a move at every table.
_RUN_LENGTHS = 2.5


def main(plan: Plan) -> None:
    sizes = (max(1, plan.crowd_games // 10), plan.crowd_games)
    with service(replicas=1) as small, service(replicas=1) as large:
        costs = RUNNER.run(_measure(plan, list(zip(sizes, (small, large), strict=True))))
    print(
        f"CPU in µs a move at {plan.moves_per_second:g} moves a second, with all periodic work "
        f"(median and range of {plan.runs} interleaved runs)"
    )
    replicas = []
    for games, runs in zip(sizes, costs, strict=True):
        replica, redis = zip(*runs, strict=True)
        replicas.append(replica)
        print(f"  {games:>6,} games: replica {spread(replica, '.0f')}; Redis {median(redis):.0f}")
    change = median(ratios(replicas[1], replicas[0])) - 1
    print(f"  {change:+.0%} on the replica {verdict(change <= 0.2, 'within 20%')}")


async def _measure(
    plan: Plan, services: list[tuple[int, Service]]
) -> list[list[tuple[float, float]]]:
    async with AsyncExitStack() as stack:
        crowds = []
        for games, running in services:
            tables = await stack.enter_async_context(
                seated(
                    [running.replicas[0].address],
                    games,
                    every_update=True,
                    streams_per_connection=plan.streams_per_connection,
                )
            )
            await stagger(tables, plan.head_start)
            crowds.append((running, tables))
        with without_pauses():
            runs = [[await _run(plan, *crowd) for crowd in crowds] for _ in range(plan.runs)]
    return [list(costs) for costs in zip(*runs, strict=True)]


async def _run(plan: Plan, running: Service, tables: Sequence[BenchTable]) -> tuple[float, float]:
    rate, seconds = plan.moves_per_second, plan.run_seconds * _RUN_LENGTHS
    servers = running.replicas[0], running.redis
    async with task_group() as group:
        move = taking_turns(tables, group)
        before = [server.cpu_seconds() for server in servers]
        moves = len(await on_time(move, rate, seconds))
    replica, redis = (s.cpu_seconds() - b for s, b in zip(servers, before, strict=True))
    return replica / moves * 1e6, redis / moves * 1e6
