"""Work that no call waits for."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine

from seti_server.errors import can_wait
from seti_server.logs import log
from seti_server.metrics import Metrics


class Background:
    """Owns a replica's tasks: logs their faults, and cancels them when it stops."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def spawn(self, name: str, work: Coroutine[object, object, object]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(self._guarded(name, work), name=name)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        # A task that is cancelled before its first step never awaits its work.
        task.add_done_callback(lambda _: work.close())

    def repeat(self, name: str, step: Callable[[], Awaitable[object]], interval: float) -> None:
        async def loop() -> None:
            while not self._stopped:
                await self._guarded(name, step())
                await asyncio.sleep(interval)

        self.spawn(name, loop())

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _guarded(self, name: str, work: Awaitable[object]) -> None:
        try:
            await work
        except Exception as error:
            if can_wait(error):
                # An outage is logged once elsewhere, and all such work is found again by a tick.
                log.debug("work put off", work=name, cause=getattr(error, "cause", str(error)))
                return
            self._metrics.faults.inc()
            log.exception("background work failed", work=name)
