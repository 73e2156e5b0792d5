"""The cost of one matching pass, over 1,000 tickets and over 10,000."""

import random
import time
from statistics import median

from seti_server.matchmaking.matching import Seeker, match

_NOW = 1_000_000
_PATIENCE = 20_000
_SIZES = [(2,), (3,), (4,), (4, 3), (4, 3, 2)]
_RUNS = 15


def _queue(tickets: int, rng: random.Random) -> list[Seeker]:
    queue = []
    for number in range(tickets):
        since = _NOW - rng.randrange(2 * _PATIENCE)
        fill_at = since + _PATIENCE if rng.random() < 0.2 else None
        pool, sizes = bytes([rng.randrange(4)]), rng.choice(_SIZES)
        queue.append(Seeker(str(number), pool, sizes, rng.gauss(25, 6), since, fill_at))
    return queue


def _pass_ms(queue: list[Seeker]) -> tuple[float, int]:
    start = time.process_time()
    tables = match(queue, _NOW, _PATIENCE)
    return (time.process_time() - start) * 1000, sum(len(table.seekers) for table in tables)


def main() -> None:
    rng = random.Random(1)
    runs: dict[int, list[tuple[float, int]]] = {1_000: [], 10_000: []}
    for _ in range(_RUNS):
        for tickets, results in runs.items():
            results.append(_pass_ms(_queue(tickets, rng)))
    print(f"Matching pass (CPU time, median of {_RUNS} interleaved runs)")
    costs = []
    for tickets, results in runs.items():
        costs.append(median(ms for ms, _ in results))
        seated = median(seated for _, seated in results)
        print(f"  {tickets:>6,} tickets: {costs[-1]:6.1f} ms, {seated:,.0f} seated")
    print(
        f"  ten times the tickets cost {costs[1] / costs[0]:.1f} times as much (target: about 10)"
    )


if __name__ == "__main__":
    main()
