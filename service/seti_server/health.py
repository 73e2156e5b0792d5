"""What a replica says of itself, through gRPC's standard health service."""

import asyncio

from grpc_health.v1 import health, health_pb2

from seti_server.background import CHECK_INTERVAL, Background

# Follows the background loops alone: no restart would mend an outage of the store.
LIVENESS = "liveness"
_STATUS = {
    True: health_pb2.HealthCheckResponse.SERVING,
    False: health_pb2.HealthCheckResponse.NOT_SERVING,
}


class Health:
    def __init__(self, background: Background) -> None:
        self.servicer = health.aio.HealthServicer()
        self.live = True
        self._background = background
        self._services = [""]
        self._store_up = False
        self._timer: asyncio.TimerHandle | None = None

    def add(self, service: str) -> None:
        self._services.append(service)

    async def start(self) -> None:
        await self._announce()
        self._check()

    async def note_store(self, up: bool) -> None:
        self._store_up = up
        await self._announce()

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        await self.servicer.enter_graceful_shutdown()

    def _check(self) -> None:
        # A timer that is set first of all, since a loop that watched the loops could end too.
        self._timer = asyncio.get_running_loop().call_later(CHECK_INTERVAL, self._check)
        live = self._background.check_loops(store_up=self._store_up)
        if live != self.live:
            self.live = live
            self._background.spawn("announce health", self._announce())

    async def _announce(self) -> None:
        await self.servicer.set(LIVENESS, _STATUS[self.live])
        for service in self._services:
            await self.servicer.set(service, _STATUS[self.live and self._store_up])
