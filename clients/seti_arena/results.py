"""What a tournament keeps of a finished game, besides its record."""

import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from seti.v1.state_pb2 import Points
from seti_bots import BotError, BotSpecError
from seti_text.prose import printable


class Fault(StrEnum):
    """Why a seat forfeited."""

    CRASH = "crash"
    TIMEOUT = "timeout"
    NONSENSE = "nonsense"
    FLOOD = "flood"
    ABSENT = "absent"
    RESIGNED = "resigned"


@dataclass(frozen=True, slots=True)
class Failure:
    fault: Fault
    detail: str

    @classmethod
    def of(cls, fault: Fault, text: str) -> "Failure":
        """The text is a bot's own, so it is cut to one short line that drives no terminal."""
        return cls(fault, printable(" ".join(text.split())[:400]))

    @classmethod
    def from_error(cls, error: BaseException) -> "Failure":
        if isinstance(error, BotError | BotSpecError):
            return cls.of(Fault(getattr(error, "fault", "crash")), str(error))
        frames = traceback.extract_tb(error.__traceback__)[-1:]
        place = "".join(f" ({Path(frame.filename).name}, line {frame.lineno})" for frame in frames)
        return cls.of(Fault.CRASH, f"{type(error).__name__}: {error!s:.300}{place}")


@dataclass(frozen=True, slots=True)
class Thinking:
    """The wall time that a bot took over its decisions."""

    decisions: int = 0
    seconds: float = 0
    longest: float = 0
    """Seconds, of one decision."""

    @classmethod
    def of(cls, times: Sequence[float]) -> "Thinking":
        return cls(len(times), round(sum(times), 6), round(max(times, default=0), 6))

    @property
    def mean(self) -> float:
        return self.seconds / (self.decisions or 1)

    def __add__(self, other: "Thinking") -> "Thinking":
        decisions, seconds = self.decisions + other.decisions, self.seconds + other.seconds
        return Thinking(decisions, seconds, max(self.longest, other.longest))


@dataclass(frozen=True, slots=True)
class SeatResult:
    entrant: int
    score: int
    points: dict[str, int]
    """The score by its sources."""
    rank: int
    """1 is best. Ties share a rank, and the seats that forfeited share the last."""
    failure: Failure | None = None
    thinking: Thinking | None = field(default=None, compare=False)
    """None for a game that version 1.0 played."""
    updated: bool | None = field(default=None, compare=False)
    """Set if a built-in bot played in another version than the one that entered."""


@dataclass(frozen=True, slots=True)
class GameResult:
    number: int
    deal: int
    decisions: int
    seats: tuple[SeatResult, ...]

    def places(self) -> list[float]:
        """Ranks, with a tie given the mean of the places that it covers: 1, 2.5, 2.5, 4."""
        ranks = [seat.rank for seat in self.seats]
        return [rank + (ranks.count(rank) - 1) / 2 for rank in ranks]

    def wins(self) -> list[float]:
        """Each seat's share of the one win. A seat that forfeited has none."""
        won = [seat.rank == 1 and not seat.failure for seat in self.seats]
        return [1 / sum(won) if winner else 0.0 for winner in won]

    def duels(self) -> Iterator[tuple[int, int, float]]:
        """Each entrant against each opponent, both ways round: 1 if ahead, 0.5 if level, else 0."""
        for own in self.seats:
            for other in self.seats:
                if own.entrant != other.entrant:
                    outcome = 0.5 if own.rank == other.rank else float(own.rank < other.rank)
                    yield own.entrant, other.entrant, outcome


def points_by_source(points: Points) -> dict[str, int]:
    return {source.name: value for source, value in points.ListFields()}
