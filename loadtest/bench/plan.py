"""How large a benchmark is, and how its figures are shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Plan:
    """The defaults are the sizes of docs/performance.md."""

    runs: int = 5
    run_seconds: float = 2
    recorded_games: int = 8
    busy_games: int = 32
    overload_games: int = 250
    crowd_games: int = 2500
    crowd_seconds: float = 300
    moves_per_second: float = 500
    reconnects_per_second: float = 10
    streams_per_connection: int = 1
    web_games: int = 250
    web_seconds: float = 60
    web_moves_per_second: float = 50
    archived_games: int = 1_000_000
    # About a whole random game, so that games end and begin from the first second on.
    head_start: int = 330
    tournament_games: int = 16
    memory_games: int = 10_000


QUICK = Plan(
    runs=1,
    run_seconds=0.5,
    recorded_games=1,
    busy_games=4,
    overload_games=4,
    crowd_games=10,
    crowd_seconds=3,
    moves_per_second=50,
    web_games=5,
    web_seconds=2,
    web_moves_per_second=10,
    archived_games=10_000,
    head_start=10,
    tournament_games=4,
    memory_games=200,
)


def verdict(met: bool, target: str) -> str:
    return f"[{'met' if met else 'MISSED'}: {target}]"


def spread(values: Sequence[float], form: str) -> str:
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def ratios(values: Sequence[float], baselines: Sequence[float]) -> list[float]:
    """Each run against the baseline's run beside it, which met the same noise."""
    return [value / baseline for value, baseline in zip(values, baselines, strict=True)]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
