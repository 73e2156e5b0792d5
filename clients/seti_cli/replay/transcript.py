"""A whole game as text, or as a JSON document."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import seti_engine as engine
from seti.v1.record_pb2 import SeatEnding
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.scene import SEAT_LETTERS, Scene
from seti_cli.drawing.screen import WIDTH, Screen, heading
from seti_engine import View
from seti_records import Record, record_positions
from seti_records.turns import Entry, ending_text, turns_of
from seti_text.names import POINT_SOURCES, seat_name, slug
from seti_text.prose import duration, printable

_ACTION_WIDTH = 27
_WRAPPER = textwrap.TextWrapper(
    WIDTH - _ACTION_WIDTH, subsequent_indent="  ", break_on_hyphens=False
)


def seat_names(record: Record) -> list[str]:
    return [seat_name(seat, record.names) for seat in range(len(record.names))]


def print_game(record: Record, reader: int | None) -> None:
    """Print every decision, or only what the seat `reader` was told, and then the result."""
    screen = Screen()
    names = [printable(name) for name in seat_names(record)]
    screen.show(*_introduction(record, names, reader))
    current_round = 0
    for turn in turns_of(record, names, reader):
        if turn.number and turn.round != current_round:
            current_round = turn.round
            screen.show("", heading(f"Round {current_round}"))
        title = "Set-up"
        if turn.seat is not None:
            title = f"Turn {turn.number}: {seat_name(turn.seat, names)}"
        lines = ["", title, *(line for entry in turn.entries for line in _lines(entry))]
        screen.write("".join(f"{line}\n" for line in lines))
    end = record_positions(record)[-1]
    notes = {r.seat: note for r in record.results if (note := ending_text(r.ending))}
    view = View(table=end.table, spaces=end.spaces, rules_revision=record.rules_revision)
    scene = Scene(view, names, notes=notes, results=record.results)
    screen.show("", draw_result(scene))


def game_document(record: Record, reader: int | None) -> dict[str, Any]:
    names = seat_names(record)
    thinking = {
        t.seat: {"seconds": t.seconds, "longest_seconds": t.longest_seconds}
        for t in record.thinking
    }
    return {
        "game_id": record.game_id,
        # The switches alone, since the revision has a key of its own.
        "rules": engine.rules_name(engine.with_revision(record.rules, engine.RULES_REVISION)),
        "rules_revision": record.rules_revision,
        "decisions": len(record.decisions),
        "results": [
            {
                "seat": result.seat,
                "name": names[result.seat],
                "score": result.score,
                "rank": result.rank,
                "ending": slug(SeatEnding.DESCRIPTOR, result.ending),
                "points": {source: getattr(result.points, source) for source in POINT_SOURCES},
                "thinking": thinking.get(result.seat),
            }
            for result in record.results
        ],
        "turns": [asdict(turn) for turn in turns_of(record, names, reader)],
    }


def _introduction(record: Record, names: Sequence[str], reader: int | None) -> Iterator[str]:
    game = f"Game {printable(record.game_id)}" if record.game_id else "A game"
    rules = engine.rules_name(record.rules)
    yield f"{game} of {len(record.decisions)} decisions. Rules: {rules}."
    thought = {
        t.seat: f" (thought for {duration(t.seconds)}, {duration(t.longest_seconds)} at most)"
        for t in record.thinking
    }
    for seat, name in enumerate(names):
        yield f"  {SEAT_LETTERS[seat]}, seat {seat}: {name}{thought.get(seat, '')}"
    if record.seed_chosen:
        yield "Its creator chose the seed."
    if reader is not None:
        yield f"This is what {names[reader]} was told."


def _lines(entry: Entry) -> Iterator[str]:
    action = f"{entry.action or '-'}{' (auto)' if entry.autopilot else ''}"
    margin = f"{entry.number:>4} {SEAT_LETTERS[entry.seat]} {action}"
    told = [line for sentence in entry.sentences for line in _WRAPPER.wrap(sentence)]
    if len(margin) >= _ACTION_WIDTH or not told:
        yield margin
        margin = ""
    for line in told:
        yield f"{margin:<{_ACTION_WIDTH}}{line}"
        margin = ""
