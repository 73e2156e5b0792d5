"""A gateway on a socket, inside the caller's own event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager

import uvicorn

from seti_web.app import Gateway
from seti_web.metrics import GatewayMetrics
from seti_web.replicas import Replicas
from seti_web.settings import GatewaySettings

_BACKLOG = 4096
# Longer than a proxy keeps an idle connection, so that it never sends on one that is closing.
_KEEP_ALIVE = 120


@asynccontextmanager
async def serving(
    settings: GatewaySettings, listener: socket.socket, metrics: GatewayMetrics
) -> AsyncIterator[None]:
    """Serve until the block ends. Then end the streams, and let the calls in progress finish."""
    async with aclosing(Replicas(settings)) as replicas:
        config = uvicorn.Config(
            Gateway(settings, replicas, metrics),
            # Unlike httptools, h11 bounds the size of a request's headers.
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=list(settings.trusted_proxies),
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE,
            timeout_graceful_shutdown=settings.drain_timeout,
        )
        listener.listen(_BACKLOG)
        server = _UvicornServer(config)
        async with asyncio.TaskGroup() as group:
            group.create_task(server.serve([listener]))
            try:
                yield
            finally:
                server.should_exit = True
                replicas.drain()


class _UvicornServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the caller's."""
        yield
