"""Work on a fixed timetable, timed from when it was due, so that a stall counts in full."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from loadtest.bench.loop import task_group


async def on_time(
    work: Callable[[], Awaitable[object]], rate: float, seconds: float
) -> list[float]:
    """The latencies in seconds. Nothing waits for what came before it."""
    latencies: list[float] = []

    async def timed(due: float) -> None:
        await work()
        latencies.append(time.perf_counter() - due)

    start = time.perf_counter()
    async with task_group() as group:
        for number in range(round(rate * seconds)):
            due = start + number / rate
            # The loop's timers are in whole milliseconds, and can fire early.
            while (early := due - time.perf_counter()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(max(early, 0.001))
            group.create_task(timed(due))
    return latencies


@contextmanager
def without_pauses() -> Iterator[None]:
    """Keep the driver's own garbage collector out of the server's latency."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
