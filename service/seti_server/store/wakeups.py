"""Wake-ups between replicas. They may be lost or spurious, so they carry no facts."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from redis import RedisError

from seti_server.errors import StoreUnavailableError
from seti_server.logs import log
from seti_server.store.redis_client import RedisClient

_PING_INTERVAL = 2.0
_RETRY_DELAY = 0.25


class Woken:
    """Remembers a wake-up until it is waited for."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def wake(self) -> None:
        self._event.set()

    async def wait(self, timeout: float | None) -> bool:
        """Whether a wake-up came since the last wait, or comes within the timeout."""
        try:
            async with asyncio.timeout(timeout):
                await self._event.wait()
        except TimeoutError:
            return False
        self._event.clear()
        return True


class Wakeups:
    """Topics reach every replica. EventBatch of a game reaches only the replicas that watch it."""

    def __init__(self, redis: RedisClient | None) -> None:
        self.replica_id = secrets.token_hex(6)
        self._redis = redis
        self._listeners: dict[str, set[Woken]] = {}
        self._on_topic: list[Callable[[str], None]] = []
        self._on_game: list[Callable[[str], None]] = []
        self._on_gap: list[Callable[[], None]] = []

    def on_topic(self, callback: Callable[[str], None]) -> None:
        self._on_topic.append(callback)

    def on_game(self, callback: Callable[[str], None]) -> None:
        """Call this with a watched game's id when another replica has committed to it."""
        self._on_game.append(callback)

    def on_gap(self, callback: Callable[[], None]) -> None:
        """Call this whenever wake-ups may have been lost."""
        self._on_gap.append(callback)

    @contextmanager
    def listen(self, topic: str) -> Iterator[Woken]:
        woken = Woken()
        listeners = self._listeners.setdefault(topic, set())
        listeners.add(woken)
        try:
            yield woken
        finally:
            listeners.remove(woken)
            if not listeners:
                del self._listeners[topic]

    async def publish(self, *topics: str) -> None:
        for topic in topics:
            self._wake(topic)
        if self._redis and topics:
            message = "\n".join([self.replica_id, *topics])
            await self._redis.publish(self._redis.key("wake"), message)

    async def run(self) -> None:
        """Hear the other replicas, on one connection, until cancelled."""
        while self._redis:
            try:
                await self._hear(self._redis)
            except (RedisError, OSError, StoreUnavailableError) as error:
                log.debug("wake-ups interrupted", cause=str(error))
            await asyncio.sleep(_RETRY_DELAY)

    async def _hear(self, redis: RedisClient) -> None:
        games = redis.key("wake", self.replica_id).encode()
        connection = redis.subscriber()
        loop = asyncio.get_running_loop()

        # A subscriber never notices a frozen server by itself, so it asks for signs of life.
        async def ping() -> None:
            with suppress(RedisError, OSError):
                while True:
                    await asyncio.sleep(_PING_INTERVAL)
                    await connection.send_command("PING")

        pinging = asyncio.create_task(ping())
        try:
            async with asyncio.timeout(_PING_INTERVAL + redis.timeout) as silence:
                await connection.send_command("SUBSCRIBE", redis.key("wake"), games)
                while True:
                    kind, channel, *rest = await connection.read_response()
                    if kind == b"message" and channel == games:
                        for on_game in self._on_game:
                            on_game(rest[0].decode(errors="replace"))
                    elif kind == b"message":
                        self._heard(rest[0].decode(errors="replace"))
                    elif kind == b"subscribe" and channel == games:
                        self._gap()
                    else:
                        silence.reschedule(loop.time() + _PING_INTERVAL + redis.timeout)
        finally:
            pinging.cancel()
            await connection.disconnect(nowait=True)

    def _heard(self, message: str) -> None:
        sender, *topics = message.split("\n")
        if sender != self.replica_id:
            for topic in topics:
                self._wake(topic)

    def _wake(self, topic: str) -> None:
        for woken in self._listeners.get(topic, ()):
            woken.wake()
        for callback in self._on_topic:
            callback(topic)

    def _gap(self) -> None:
        for listeners in self._listeners.values():
            for woken in listeners:
                woken.wake()
        for callback in self._on_gap:
            callback()
