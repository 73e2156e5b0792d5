"""A TCP relay in front of a real server, which a test can cut or make lose data."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, target):
        self.target = target
        self.connections = 0
        self.lost_bytes = 0
        self.relayed = 0
        self._open = set()
        self._losing = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def lose_replies(self):
        """On the connections that are open now."""
        self._losing |= {client for client, _ in self._open}

    def lose_requests(self):
        self._losing |= {server for _, server in self._open}

    def cut(self):
        while self._open:
            for end in self._open.pop():
                end.transport.abort()

    async def _relay(self, from_client, to_client):
        self.connections += 1
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection(*self.target.split(":"))
            self._open.add((to_client, to_server))
            await asyncio.gather(
                self._copy(from_client, to_server), self._copy(from_server, to_client)
            )
        to_client.close()

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if writer in self._losing:
                    self.lost_bytes += len(data)
                elif not writer.is_closing():
                    self.relayed += 1
                    writer.write(data)
        writer.close()
