"""Wake-ups between replicas. They may be lost or spurious, so they carry no facts."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from seti_server.metrics import Metrics
from seti_server.store.redis_client import RedisClient
from seti_server.store.redis_subscription import Subscription


class PendingWakeup:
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
    """Topics reach every replica. A game's commits wake only the replicas that watch it."""

    def __init__(self, redis: RedisClient | None, metrics: Metrics) -> None:
        self.replica_id = secrets.token_hex(6)
        self._redis = redis
        self._listeners: dict[str, set[PendingWakeup]] = {}
        self._on_topic: list[Callable[[str], None]] = []
        self._on_game: list[Callable[[str], None]] = []
        self._on_gap: list[Callable[[], None]] = []
        self.subscription: Subscription | None = None
        if redis:
            games = redis.key("wake", self.replica_id)
            channels = {redis.key("wake"): self._heard_topics, games: self._heard_game}
            self.subscription = Subscription(redis, channels, games, self._gap, metrics)
        metrics.wakeups_up.set(redis is None)

    def on_topic(self, callback: Callable[[str], None]) -> None:
        self._on_topic.append(callback)

    def on_game(self, callback: Callable[[str], None]) -> None:
        """Call this with a watched game's id when another replica has committed to it."""
        self._on_game.append(callback)

    def on_gap(self, callback: Callable[[], None]) -> None:
        """Call this whenever wake-ups may have been lost."""
        self._on_gap.append(callback)

    @contextmanager
    def listen(self, topic: str) -> Iterator[PendingWakeup]:
        woken = PendingWakeup()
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

    def _heard_game(self, game_id: str) -> None:
        for callback in self._on_game:
            callback(game_id)

    def _heard_topics(self, message: str) -> None:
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
