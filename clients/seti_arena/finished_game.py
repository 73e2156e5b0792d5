"""A game as it comes back from its table, wherever that was played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from seti_arena.results import GameResult
from seti_records import Record
from seti_records.files import record_bytes


@dataclass(frozen=True)
class Incident:
    """An exception of a bot that played on the engine, whether or not it cost the game."""

    seat: int
    detail: str
    place: str
    """The same for each time that the same thing goes wrong on the same line."""
    traceback: str


@dataclass(frozen=True)
class FinishedGame:
    result: GameResult
    record: bytes = b""
    """The content of the record's file, which is made where the game was played."""
    logs: Mapping[int, str] = field(default_factory=dict)
    incidents: Sequence[Incident] = ()
    worker_deaths: Sequence[str] = ()
    """How each process ended that died while it played this table."""

    @classmethod
    def of(
        cls,
        result: GameResult,
        record: Record,
        output: Mapping[int, str],
        incidents: Sequence[Incident] = (),
    ) -> "FinishedGame":
        """Adds the thinking times to the record, and each forfeit to its seat's output."""
        logs = dict(output)
        for number, seat in enumerate(result.seats):
            if seat.thinking:
                times = seat.thinking
                record.thinking.add(
                    seat=number, seconds=times.seconds, longest_seconds=times.longest
                )
            if seat.failure and number in logs:
                logs[number] += f"\nForfeited ({seat.failure.fault}): {seat.failure.detail}\n"
        return cls(result, record_bytes(record), logs, incidents)
