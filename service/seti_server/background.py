"""Work that no call waits for."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass

from seti_server.errors import can_wait
from seti_server.logs import log
from seti_server.metrics import Metrics

CHECK_INTERVAL = 1.0
# A step that outlasts this many checks, plus a few of its own intervals, is stuck.
STUCK_AFTER_CHECKS = 120


@dataclass
class _Loop:
    name: str
    step: Callable[[], Awaitable[object]]
    interval: float
    task: asyncio.Task[None] | None = None
    # Not seconds, so that a pause of the whole process is held against no loop.
    checks_since_step: int = 0
    healthy: bool = True


class Background:
    """Owns a replica's tasks: logs their faults, and cancels them when it stops."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._tasks: set[asyncio.Task[None]] = set()
        self._loops: list[_Loop] = []
        self._stopped = False

    def spawn(self, name: str, work: Coroutine[object, object, object]) -> None:
        if self._stopped:
            work.close()
            return
        task = self._start(name, self._guarded(name, lambda: work))
        # A task that is cancelled before its first step never awaits its work.
        task.add_done_callback(lambda _: work.close())

    def repeat(self, name: str, step: Callable[[], Awaitable[object]], interval: float) -> None:
        """Take the step again and again, whatever it raises."""
        loop = _Loop(name, step, interval)
        loop.task = self._start(name, self._run(loop))
        self._loops.append(loop)

    def check_loops(self, *, store_up: bool) -> bool:
        """Restart any loop that has ended or is stuck. False until it has finished a step again.

        Call this every CHECK_INTERVAL. Time without the store doesn't count.
        """
        for loop in () if self._stopped else self._loops:
            assert loop.task is not None
            loop.checks_since_step += store_up
            stuck = loop.checks_since_step > STUCK_AFTER_CHECKS + 4 * loop.interval / CHECK_INTERVAL
            if stuck or loop.task.done():
                self._metrics.faults.inc()
                log.error("a background loop stopped, and is restarted", work=loop.name)
                loop.task.cancel()
                loop.checks_since_step, loop.healthy = 0, False
                loop.task = self._start(loop.name, self._run(loop))
        return all(loop.healthy for loop in self._loops)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, name: str, work: Coroutine[object, object, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _run(self, loop: _Loop) -> None:
        while not self._stopped and loop.task is asyncio.current_task():
            await self._guarded(loop.name, loop.step)
            loop.checks_since_step, loop.healthy = 0, True
            await asyncio.sleep(loop.interval)

    async def _guarded(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await work()
        except Exception as error:
            if can_wait(error):
                # An outage is logged once elsewhere, and all such work is found again by a tick.
                log.debug("work put off", work=name, cause=getattr(error, "cause", str(error)))
                return
            self._metrics.faults.inc()
            log.exception("background work failed", work=name)
