"""A gateway as a whole process, with an embedded server if it is given no other."""

import asyncio
import dataclasses
import socket
from contextlib import AsyncExitStack

import uvloop

from seti_server import embedded_server
from seti_server.event_loop import EventLoop
from seti_server.garbage import collecting_in_short_pauses
from seti_server.logs import log, logging_from_a_thread
from seti_server.rpc.listener import reserve_port
from seti_server.settings import Settings, split_address
from seti_server.standalone import STOP_SIGNALS, allow_many_connections, metrics_page
from seti_web.metrics import GatewayMetrics
from seti_web.serving import serving
from seti_web.settings import GatewaySettings

# An embedded server has none of these, but this one may be opened to a network.
_LIMITS = (
    "calls_per_second",
    "max_games_per_player",
    "max_kept_games_per_player",
    "max_streams_per_player",
    "registrations_per_minute",
)


def run(settings: GatewaySettings, listen: str, metrics_listen: str | None, log_level: str) -> None:
    allow_many_connections()
    metrics = GatewayMetrics()
    with (
        logging_from_a_thread(log_level),
        reserve_port(listen) as listener,
        metrics_page(metrics_listen, 0, metrics.registry),
    ):
        address = f"{split_address(listen)[0]}:{listener.getsockname()[1]}"
        uvloop.run(_serve(settings, listener, address, metrics), loop_factory=EventLoop)


async def _serve(
    settings: GatewaySettings, listener: socket.socket, address: str, metrics: GatewayMetrics
) -> None:
    stopping = asyncio.Event()
    for stop_signal in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(stop_signal, stopping.set)
    async with AsyncExitStack() as stack:
        if embedded := not settings.servers:
            limits = {name: Settings.model_fields[name].default for name in _LIMITS}
            starting = embedded_server(trusted_proxies="127.0.0.1", **limits)
            server = await stack.enter_async_context(starting)
            settings = dataclasses.replace(settings, servers=(server.address,))
        await stack.enter_async_context(serving(settings, listener, metrics))
        stack.enter_context(collecting_in_short_pauses())
        if embedded:
            print(f"Open http://{address}/ in a browser. Ctrl-C stops it, and its games are lost.")
            print(f"Bots and the terminal can join with --server {server.address}", flush=True)
        log.info("serving", address=address, servers=settings.servers)
        await stopping.wait()
        log.info("draining")
    log.info("stopped")
