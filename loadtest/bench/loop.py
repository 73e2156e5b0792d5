"""The event loop, one for all rows: grpc.aio goes on calling a loop that it has once run on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvloop

RUNNER = asyncio.Runner(loop_factory=uvloop.new_event_loop)


@asynccontextmanager
async def task_group() -> AsyncIterator[asyncio.TaskGroup]:
    """One that raises its first failure itself, and not a group of them."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
