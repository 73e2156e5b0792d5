"""Collecting garbage in many short pauses, since long ones would set the tail latency.

Python collects when the number of objects has grown. Under a steady load it hardly grows, while
every stream keeps replacing its objects, so the rare collection finds nearly all of them young.
"""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_INTERVAL = 0.25
# Counting the heap's blocks walks all of it, so that is done only every so many passes.
PASSES_PER_COUNT = 20
_GROWTH = 1.5


class Collector:
    """Each gRPC call leaves a few young cycles, and a move leaves none."""

    def __init__(self) -> None:
        self._passes = 0
        self._least_blocks = sys.getallocatedblocks()

    def collect(self) -> None:
        """Look at what is new; and at everything, if the heap has grown by half."""
        gc.collect(1)
        self._passes += 1
        if self._passes % PASSES_PER_COUNT:
            return
        blocks = sys.getallocatedblocks()
        if blocks > self._least_blocks * _GROWTH:
            gc.collect()
            self._least_blocks = sys.getallocatedblocks()
        else:
            self._least_blocks = min(self._least_blocks, blocks)


@contextmanager
def collecting_in_short_pauses() -> Iterator[None]:
    """Take over from Python's own collector, for a process that is only a server."""
    gc.collect()
    # What has been loaded by now stays for good, so no collection need look at it.
    gc.freeze()
    gc.disable()
    collecting = asyncio.create_task(_keep_collecting(), name="collect garbage")
    try:
        yield
    finally:
        collecting.cancel()
        gc.enable()


async def _keep_collecting() -> None:
    collector = Collector()
    while True:
        await asyncio.sleep(_INTERVAL)
        collector.collect()
