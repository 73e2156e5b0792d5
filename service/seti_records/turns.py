"""A record's decisions, grouped into turns and put into words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import seti_engine as engine
from seti.v1.events_pb2 import AUDIENCE_OTHERS, Event
from seti.v1.record_pb2 import Decision, Record
from seti_text.names import seat_name, spoken_names
from seti_text.notation import action_text
from seti_text.sentences import narrate


@dataclass(frozen=True)
class Entry:
    """One decision of the log, or a turn of the rival, numbered like the decision before it."""

    number: int
    seat: int
    action: str
    """Empty if the reader may not know it, and for the rival."""
    autopilot: bool
    sentences: list[str]


@dataclass(frozen=True)
class RecordedTurn:
    """A turn, with the decisions of other seats within and after it. Turn 0 is the set-up."""

    number: int
    round: int
    seat: int | None
    entries: list[Entry] = field(default_factory=list)


def seat_names(record: Record) -> list[str]:
    """What sentences call each seat, in the language in use."""
    names = spoken_names(record.names, record.rules)
    return [seat_name(seat, names) for seat in range(len(names))]


def turns_of(record: Record, names: Sequence[str], reader: int | None = None) -> list[RecordedTurn]:
    """The whole game, or as much of it as the seat `reader` was told."""
    turns = [RecordedTurn(number=0, round=1, seat=None)]
    current_round = 1
    for number, decision in enumerate(record.decisions, 1):
        action = action_text(decision.action) if reader in (None, decision.seat) else ""
        entry = Entry(number, decision.seat, action, decision.autopilot, [])
        turns[-1].entries.append(entry)
        events: list[Event] = []
        for event in _told(decision, reader):
            if event.HasField("round_started"):
                current_round = event.round_started.round
            elif not event.HasField("turn_started"):
                events.append(event)
            else:
                turns.append(RecordedTurn(event.turn_started.number, current_round, event.seat))
                if record.rules.solo and event.seat == engine.RIVAL_SEAT:
                    entry.sentences.extend(narrate(events, names))
                    entry, events = Entry(number, event.seat, "", False, []), []
                    turns[-1].entries.append(entry)
        entry.sentences.extend(narrate(events, names))
    return [turn for turn in turns if turn.entries]


def _told(decision: Decision, reader: int | None) -> Iterable[Event]:
    if reader is None:
        return (event for event in decision.events if event.audience != AUDIENCE_OTHERS)
    return engine.events_for(decision.events, reader)
