"""A server as a whole process: signals, the event loop, the garbage collector, metrics."""

import asyncio
import ctypes
import os
import platform
import resource
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import uvloop
from prometheus_client import CollectorRegistry, disable_created_metrics, start_http_server

from seti_server.errors import StartupError
from seti_server.event_loop import EventLoop
from seti_server.garbage import collecting_in_short_pauses
from seti_server.logs import log, logging_from_a_thread
from seti_server.settings import Settings, split_address

if TYPE_CHECKING:
    from seti_server.health import Health

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_ALIVE_INTERVAL = 1.0
_M_ARENA_MAX = -8
_MOST_OPEN_FILES = 2**20


def serve(
    settings: Settings,
    on_ready: Callable[[str], None],
    worker: int = 0,
    on_alive: Callable[[], None] | None = None,
) -> None:
    """Serve until SIGTERM or SIGINT, then drain.

    `on_ready` is given the address. `on_alive` is called every second while the replica is live.
    """
    allow_many_connections()
    _share_one_heap()
    with logging_from_a_thread(settings.log_level):
        uvloop.run(_serve(settings, on_ready, worker, on_alive), loop_factory=EventLoop)


def announce(settings: Settings, address: str) -> None:
    log.info(
        "serving",
        address=address,
        workers=settings.workers,
        tls=settings.tls_cert is not None,
        store="redis" if settings.redis else "memory",
    )


async def _serve(
    settings: Settings,
    on_ready: Callable[[str], None],
    worker: int,
    on_alive: Callable[[], None] | None,
) -> None:
    # Imported late, since every `seti` command, and the workers' parent, imports this module.
    from seti_server.replica import Replica

    stopping = asyncio.Event()
    for stop_signal in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(stop_signal, stopping.set)
    replica = Replica(settings, embedded=False)
    if on_alive:
        _report_while_live(replica.health, on_alive)
    try:
        with metrics_page(settings.metrics_listen, worker, replica.metrics.registry):
            if address := await _unless_set(stopping, replica.start(wait_for_redis=True)):
                with collecting_in_short_pauses():
                    on_ready(address)
                    await stopping.wait()
                log.info("draining", worker=worker)
    finally:
        await replica.stop()
    log.info("stopped", worker=worker)


async def _unless_set(event: asyncio.Event, work: Coroutine[object, object, str]) -> str | None:
    working, waiting = asyncio.create_task(work), asyncio.create_task(event.wait())
    await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
    waiting.cancel()
    working.cancel()
    await asyncio.wait([working])
    return None if working.cancelled() else working.result()


def _report_while_live(health: "Health", report: Callable[[], None]) -> None:
    asyncio.get_running_loop().call_later(_ALIVE_INTERVAL, _report_while_live, health, report)
    if health.live:
        report()


@contextmanager
def metrics_page(address: str | None, worker: int, registry: CollectorRegistry) -> Iterator[None]:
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


def allow_many_connections() -> None:
    """Each client is an open file, and the usual soft limit is 1024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    # Under an unlimited hard limit, macOS has a ceiling that shows only by refusing.
    while soft != resource.RLIM_INFINITY and wanted > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
        wanted -= wanted // 8 + 1


def _share_one_heap() -> None:
    """glibc gives each of gRPC's threads a heap, and each would grow to hold every connection."""
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
