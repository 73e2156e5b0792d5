"""A record's decisions, grouped into turns and put into words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import seti_engine as engine
from seti.v1 import record_pb2
from seti.v1.events_pb2 import AUDIENCE_OTHERS
from seti.v1.record_pb2 import Decision, Record
from seti_text.notation import action_text
from seti_text.sentences import narrate

_HEADINGS = ("round_started", "turn_started")
_OUT: dict[int, str] = {
    record_pb2.SEAT_ENDING_RESIGNED: "resigned",
    record_pb2.SEAT_ENDING_TIMED_OUT: "timed out",
    record_pb2.SEAT_ENDING_FORFEITED: "forfeited",
}


@dataclass(frozen=True)
class Entry:
    """One decision of the log."""

    number: int
    seat: int
    action: str
    """Empty if the reader may not know it."""
    autopilot: bool
    sentences: list[str]


@dataclass(frozen=True)
class Turn:
    """A turn, with the decisions of other seats within and after it. Turn 0 is the set-up."""

    number: int
    round: int
    seat: int | None
    entries: list[Entry] = field(default_factory=list)


def turns_of(record: Record, names: Sequence[str], reader: int | None = None) -> list[Turn]:
    """The whole game, or as much of it as the seat `reader` was told."""
    turns = [Turn(number=0, round=1, seat=None)]
    current_round = 1
    for number, decision in enumerate(record.decisions, 1):
        turns[-1].entries.append(_entry(number, decision, names, reader))
        for event in decision.events:
            if event.HasField("round_started"):
                current_round = event.round_started.round
            elif event.HasField("turn_started"):
                turns.append(Turn(event.turn_started.number, current_round, event.seat))
    return [turn for turn in turns if turn.entries]


def ending_text(ending: int) -> str:
    """Why a seat was out, or nothing if it played to the end."""
    return "" if ending == record_pb2.SEAT_ENDING_FINISHED else _OUT.get(ending, "out")


def _entry(number: int, decision: Decision, names: Sequence[str], reader: int | None) -> Entry:
    if reader is None:
        told = [event for event in decision.events if event.audience != AUDIENCE_OTHERS]
    else:
        told = list(engine.events_for(decision.events, reader))
    return Entry(
        number=number,
        seat=decision.seat,
        action=action_text(decision.action) if reader in (None, decision.seat) else "",
        autopilot=decision.autopilot,
        sentences=narrate((e for e in told if e.WhichOneof("kind") not in _HEADINGS), names),
    )
