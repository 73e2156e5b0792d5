"""The cost of a matching pass as the queue grows, and the time that a match takes.

python -m loadtest.bench.matching [REDIS_URL]
"""

import asyncio
import gc
import random
import secrets
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

from loadtest.bench.plan import ratios, spread, verdict
from seti_client import Client
from seti_server import embedded_server
from seti_server.matchmaking.pairing import Candidate, match

_NOW = 1_000_000
_PATIENCE = 20_000
_SIZES = [(2,), (3,), (4,), (4, 3), (4, 3, 2)]
_SMALL, _LARGE = 1_000, 10_000
_RUNS = 15
# Ten times the work, within the 20% that the `scaling` row allows too.
_MOST_GROWTH = 12
_TABLES = 100


def _queue(tickets: int, rng: random.Random) -> list[Candidate]:
    queue = []
    for number in range(tickets):
        since = _NOW - rng.randrange(2 * _PATIENCE)
        fill_at = since + _PATIENCE if rng.random() < 0.2 else None
        pool, sizes = bytes([rng.randrange(4)]), rng.choice(_SIZES)
        queue.append(Candidate(str(number), pool, sizes, rng.gauss(25, 6), since, fill_at))
    return queue


def _pass_ms(tickets: int, rng: random.Random) -> float:
    # Both sizes go through as many tickets, so that neither has more of them in the CPU's cache.
    queues = [_queue(tickets, rng) for _ in range(_LARGE // tickets)]
    # A server collects seldom; here, a collection would cost whatever else this process holds.
    gc.disable()
    try:
        start = time.process_time()
        for queue in queues:
            match(queue, _NOW, _PATIENCE)
        return (time.process_time() - start) * 1000 / len(queues)
    finally:
        gc.enable()


async def _times_to_match(redis: str | None) -> list[float]:
    """Seconds from four players' queueing until each has joined and seen the game start."""
    prefix = f"bench-{secrets.token_hex(4)}"
    async with AsyncExitStack() as stack:
        connections = []
        for _ in range(2 if redis else 1):
            replica = embedded_server(redis=redis, redis_prefix=prefix)
            server = await stack.enter_async_context(replica)
            connections.append(await stack.enter_async_context(Client(server.address)))
        players = [connections[n % len(connections)].with_token(None) for n in range(4)]
        for number, player in enumerate(players):
            await player.register(f"player {number}")
        times = []
        for _ in range(_TABLES):
            start = time.perf_counter()
            await asyncio.gather(*(player.find_match(4) for player in players))
            times.append(time.perf_counter() - start)
        return times


def main(redis: str | None = None) -> None:
    """With `redis`, which should be a scratch server, matches are timed over two replicas."""
    rng = random.Random(1)
    runs = [(_pass_ms(_SMALL, rng), _pass_ms(_LARGE, rng)) for _ in range(_RUNS)]
    small, large = zip(*runs, strict=True)
    growth = ratios(large, small)
    print(f"Matching pass (CPU time, median of {_RUNS} interleaved runs)")
    print(f"  {_SMALL:>6,} tickets: {spread(small, '.1f')} ms")
    print(f"  {_LARGE:>6,} tickets: {spread(large, '.1f')} ms")
    print(f"  {spread(growth, '.1f')} times as much", end=" ")
    print(verdict(median(growth) <= _MOST_GROWTH, f"at most {_MOST_GROWTH} times"))

    times = asyncio.run(_times_to_match(redis))
    store = "two replicas on Redis" if redis else "the embedded store"
    print(f"From queueing to a started game of four (wall time, {_TABLES} tables, {store})")
    print(f"  median {median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms", end=" ")
    print(verdict(max(times) < 1, "under 1,000 ms"))


if __name__ == "__main__":
    main(*sys.argv[1:2])
