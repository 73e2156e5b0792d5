"""One replica with thousands of open streams, at a steady rate of moves, with some reconnecting."""

import asyncio
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Sequence

from loadtest.bench.driver import BenchTable, seated, stagger
from loadtest.bench.games import PLAYERS
from loadtest.bench.loop import RUNNER, task_group
from loadtest.bench.plan import Plan, percentile, verdict
from loadtest.bench.timetable import on_time, without_pauses
from loadtest.service import ListeningProcess, LoadError, Service, service

# The run is shown in this many parts. The first is the warm-up, for the memory alone.
_PARTS = 5
_MOST_GROWTH = 0.02


def main(plan: Plan) -> None:
    with service(replicas=1) as running:
        RUNNER.run(_measure(plan, running))


def beside_the_release(plan: Plan) -> None:
    for released in (True, False):
        print("1.0.0:" if released else "This version:", end=" ")
        with service(replicas=1, released=released) as running:
            RUNNER.run(_measure(plan, running))


def taking_turns(
    tables: Sequence[BenchTable], group: asyncio.TaskGroup
) -> Callable[[], Awaitable[None]]:
    """A move at the next table. A game that ends is replaced, as a task of the group."""
    order = itertools.cycle(random.sample(tables, len(tables)))

    async def move() -> None:
        table = next(order)
        await table.move()
        if table.over:
            group.create_task(table.renew())

    return move


async def _measure(plan: Plan, running: Service) -> None:
    (replica,), seconds = running.replicas, plan.crowd_seconds
    streams, empty = plan.crowd_games * PLAYERS, replica.resident_bytes()
    print(
        f"{streams:,} streams ({plan.streams_per_connection} a connection) that take every update, "
        f"in {plan.crowd_games:,} games; {plan.moves_per_second:g} moves and "
        f"{plan.reconnects_per_second:g} reconnections a second for {seconds:g} s"
    )
    async with seated(
        [replica.address],
        plan.crowd_games,
        every_update=True,
        streams_per_connection=plan.streams_per_connection,
    ) as tables:

        async def reconnect() -> None:
            table = random.choice(tables)
            await table.reconnect(random.choice(table.seats))

        await stagger(tables, plan.head_start)
        finished = sum(table.games_finished for table in tables)
        before = replica.cpu_seconds(), running.redis.cpu_seconds(), time.process_time()
        with without_pauses():
            async with task_group() as group:
                memory = group.create_task(_memory(replica, seconds))
                resumed = group.create_task(on_time(reconnect, plan.reconnects_per_second, seconds))
                moves = await on_time(taking_turns(tables, group), plan.moves_per_second, seconds)
        after = replica.cpu_seconds(), running.redis.cpu_seconds(), time.process_time()
        finished = sum(table.games_finished for table in tables) - finished
    if faults := running.faults():
        raise LoadError("\n".join(faults))

    print(f"  {len(moves):,} moves, {finished:,} games finished and replaced, no errors")
    outcome = verdict(percentile(moves, 0.99) < 0.05, "p99 under 50 ms")
    print(f"  from when a move was due until all four have it: {latency_text(moves)} {outcome}")
    if resumed.result():
        print(f"  reconnecting: {latency_text(resumed.result())}")
    server, redis, driver = ((b - a) / seconds for a, b in zip(before, after, strict=True))
    print(f"  share of a core: replica {server:.0%}, Redis {redis:.0%}, driver {driver:.0%}")
    _show_memory(memory.result(), empty, streams)


async def _memory(replica: ListeningProcess, seconds: float) -> list[int]:
    samples = [replica.resident_bytes()]
    for _ in range(_PARTS):
        await asyncio.sleep(seconds / _PARTS)
        samples.append(replica.resident_bytes())
    return samples


def latency_text(seconds: Sequence[float]) -> str:
    shares = {"median": 0.5, "p99": 0.99, "p99.9": 0.999, "slowest": 1}
    return ", ".join(f"{name} {1000 * percentile(seconds, s):.1f} ms" for name, s in shares.items())


def _show_memory(samples: list[int], empty: int, streams: int) -> None:
    each = (max(samples) - empty) / streams / 1000
    print(
        f"  memory beyond the empty replica's {empty / 1e6:.0f} MB: {each:.0f} KB a stream",
        verdict(each <= 100, "at most 100 KB"),
    )
    growth = samples[-1] / samples[1] - 1
    print(
        f"  MB at the start and after each fifth: {', '.join(f'{s / 1e6:.0f}' for s in samples)};",
        f"{growth:+.1%} after the first",
        verdict(growth <= _MOST_GROWTH, f"flat, within {_MOST_GROWTH:.0%}"),
    )
