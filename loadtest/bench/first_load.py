"""What a browser with an empty cache receives until it has drawn the table."""

import json
import socket
import socketserver
import threading
from contextlib import suppress
from typing import Any

from playwright.sync_api import Browser

from loadtest.bench.driver import seated
from loadtest.bench.games import greedy_games
from loadtest.service import LOOPBACK
from seti.v1.player_service_pb2 import GetPlayerRequest
from seti_client import Client

MOST_BYTES = 300_000
_PATIENCE_MS = 120_000


async def late_game(server: str) -> tuple[str, dict[str, str]]:
    """A game of four `greedy` bots before its last move, and a seat's account as the site keeps it.

    That is the largest load, since the first update has the whole log.
    """
    (script,) = greedy_games(1)
    async with seated([server], 1, every_update=False, scripts=[script]) as (table,):
        for _ in script.choices[:-1]:
            await table.move()
        token = dict(table.seats[0].metadata)["authorization"].removeprefix("Bearer ")
    async with Client(server, token) as client:
        player = (
            await client.call(lambda stubs: stubs.players.GetPlayer, GetPlayerRequest())
        ).player
    return table.game_id, {"id": player.id, "name": player.name, "token": token}


def first_load(
    browser: Browser, gateway: str, game_id: str, account: dict[str, str], language: str
) -> int:
    """In bytes on the wire, with the headers, the catalog and the stream's first update."""
    with _CountingRelay(gateway) as relay, browser.new_context() as context:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        context.add_init_script(f"localStorage['seti.account'] = {json.dumps(json.dumps(account))}")
        page = context.new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.goto(f"http://{LOOPBACK}:{relay.server_address[1]}/games/{game_id}?lang={language}")
        page.wait_for_selector("[data-thing]", state="attached")
        relay.shutdown()
        return sum(relay.received)


class _CountingRelay(socketserver.ThreadingTCPServer):
    """The browser's own figures leave out a stream that is still open."""

    daemon_threads = True
    request_queue_size = 100

    def __init__(self, target: str) -> None:
        super().__init__((LOOPBACK, 0), socketserver.BaseRequestHandler)
        host, port = target.split(":")
        self._target = host, int(port)
        self.received: list[int] = []

    def finish_request(self, request: Any, client_address: object) -> None:
        with socket.create_connection(self._target) as onward:
            threading.Thread(
                target=_copy, args=(onward, request, self.received), daemon=True
            ).start()
            _copy(request, onward, [])


def _copy(source: socket.socket, target: socket.socket, sizes: list[int]) -> None:
    with suppress(OSError):
        while data := source.recv(2**16):
            sizes.append(len(data))
            target.sendall(data)
        target.shutdown(socket.SHUT_RDWR)
