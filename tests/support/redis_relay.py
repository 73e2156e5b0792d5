"""A TCP relay in front of a test's Redis, which counts requests and can lose or alter replies."""

import asyncio
from contextlib import suppress


class RedisRelay:
    def __init__(self, redis_port, alter=lambda reply: reply):
        self._alter = alter
        self.requests = []
        self.lost_replies = 0
        self._redis_port = redis_port
        self._marker = None
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()

    def lose_reply_to(self, marker):
        """The next request with these bytes reaches Redis, and then the connection is cut."""
        self._marker = marker

    async def _relay(self, from_client, to_client):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._redis_port)
        self._writers += [to_client, to_redis]
        cut = False

        async def requests():
            nonlocal cut
            while data := await from_client.read(2**20):
                self.requests.append(data)
                if self._marker and self._marker in data:
                    self._marker, cut = None, True
                to_redis.write(data)
            to_redis.close()

        async def replies():
            while (data := await from_redis.read(2**20)) and not cut:
                to_client.write(self._alter(data))
            self.lost_replies += cut
            to_client.close()

        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(requests(), replies())
