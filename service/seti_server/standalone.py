"""A server as a whole process: signals, the event loop, the garbage collector, metrics."""

import asyncio
import ctypes
import os
import platform
import resource
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvloop
from prometheus_client import CollectorRegistry, disable_created_metrics, start_http_server

from seti_server.embedded import running_server
from seti_server.errors import StartupError
from seti_server.garbage import collecting_in_short_pauses
from seti_server.logs import configure_logs, log
from seti_server.settings import Settings, split_address

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_M_ARENA_MAX = -8


def serve(settings: Settings, on_ready: Callable[[str], None], worker: int = 0) -> None:
    """Serve until SIGTERM or SIGINT, then drain. `on_ready` is given the address."""
    configure_logs(settings.log_level)
    _allow_many_connections()
    _share_one_heap()
    uvloop.run(_serve(settings, on_ready, worker))


def announce(settings: Settings, address: str) -> None:
    log.info(
        "serving",
        address=address,
        workers=settings.workers,
        tls=settings.tls_cert is not None,
        store="redis" if settings.redis else "memory",
    )


async def _serve(settings: Settings, on_ready: Callable[[str], None], worker: int) -> None:
    stopping = asyncio.Event()
    for stop_signal in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(stop_signal, stopping.set)
    async with running_server(settings, embedded=False) as server:
        registry = server.replica.metrics.registry
        with _metrics_page(settings.metrics_listen, worker, registry), collecting_in_short_pauses():
            on_ready(server.address)
            await stopping.wait()
            log.info("draining", worker=worker)
    log.info("stopped", worker=worker)


@contextmanager
def _metrics_page(address: str | None, worker: int, registry: CollectorRegistry) -> Iterator[None]:
    if address is None:
        yield
        return
    # Otherwise `seti_games_created` would be a timestamp that reads like a count.
    disable_created_metrics()  # type: ignore[no-untyped-call]
    host, port = split_address(address)
    port += worker if port else 0
    try:
        page, _ = start_http_server(port, host.strip("[]"), registry)
    except (OSError, OverflowError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StartupError(
            f"can't serve metrics on {host}:{port}: {cause}. Try another --metrics-listen."
        ) from None
    log.info("serving metrics", address=f"{host}:{page.server_port}", worker=worker)
    try:
        yield
    finally:
        page.shutdown()
        page.server_close()


def _allow_many_connections() -> None:
    """Each client is an open file, and the usual soft limit is 1024."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _share_one_heap() -> None:
    """glibc gives each of gRPC's threads a heap, and each would grow to hold every connection."""
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
