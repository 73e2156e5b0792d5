"""A lock that clients get in turn, however many tasks each has waiting."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairLock:
    def __init__(self) -> None:
        self._shared = asyncio.Lock()
        self._own: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def held_for(self, client: str) -> AsyncIterator[None]:
        # Only one task of each client gets as far as the shared lock's queue.
        async with self._own.setdefault(client, asyncio.Lock()), self._shared:
            yield
