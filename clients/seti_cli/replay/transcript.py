"""A whole game as text, or as a JSON document."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rich.cells import cell_len, set_cell_size

import seti_engine as engine
from seti.v1.record_pb2 import SeatEnding
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.scene import SEAT_LETTERS, Scene
from seti_cli.drawing.screen import WIDTH, Screen, heading
from seti_cli.drawing.wrapping import wrapped
from seti_engine import View
from seti_records import Record, record_positions
from seti_records.turns import Entry, seat_names, turns_of
from seti_text.endings import ending_text
from seti_text.language import _
from seti_text.names import POINT_SOURCES, seat_name, slug
from seti_text.prose import duration, printable

_ACTION_WIDTH = 27


def print_game(record: Record, reader: int | None) -> None:
    """Print every decision, or only what the seat `reader` was told, and then the result."""
    screen = Screen()
    names = [printable(name) for name in seat_names(record)]
    screen.show(*_introduction(record, names, reader))
    current_round = 0
    for turn in turns_of(record, names, reader):
        if turn.number and turn.round != current_round:
            current_round = turn.round
            screen.show("", heading(_("Round {round}", round=current_round)))
        title = _("Set-up")
        if turn.seat is not None:
            title = _("Turn {turn}: {player}", turn=turn.number, player=seat_name(turn.seat, names))
        lines = ["", title, *(line for entry in turn.entries for line in _lines(entry, record))]
        screen.write("".join(f"{line}\n" for line in lines))
    end = record_positions(record)[-1]
    notes = {r.seat: note for r in record.results if (note := ending_text(r.ending))}
    view = View(table=end.table, spaces=end.spaces, rules_revision=record.rules_revision)
    scene = Scene(view, names, notes=notes, results=record.results)
    screen.show("", draw_result(scene))


def game_document(record: Record, reader: int | None) -> dict[str, Any]:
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
                "name": seat_name(result.seat, record.names),
                "score": result.score,
                "rank": result.rank,
                "ending": slug(SeatEnding.DESCRIPTOR, result.ending),
                "points": {source: getattr(result.points, source) for source in POINT_SOURCES},
                "thinking": thinking.get(result.seat),
            }
            for result in record.results
        ],
        "turns": [asdict(turn) for turn in turns_of(record, seat_names(record), reader)],
    }


def _introduction(record: Record, names: Sequence[str], reader: int | None) -> Iterator[str]:
    rules, count = engine.rules_name(record.rules), len(record.decisions)
    if code := printable(record.game_id):
        yield _(
            "Game {code} of {count} decisions. Rules: {rules}.", code=code, count=count, rules=rules
        )
    else:
        yield _("A game of {count} decisions. Rules: {rules}.", count=count, rules=rules)
    thought = {
        t.seat: _(
            "(thought for {total}, {longest} at most)",
            total=duration(t.seconds),
            longest=duration(t.longest_seconds),
        )
        for t in record.thinking
    }
    for seat, name in enumerate(names):
        who = _(
            "{letter}, seat {seat}: {player}", letter=SEAT_LETTERS[seat], seat=seat, player=name
        )
        yield f"  {who} {thought.get(seat, '')}"
    if record.seed_chosen:
        yield _("Its creator chose the seed.")
    if reader is not None:
        yield _("This is what {player} was told.", player=names[reader])


def _lines(entry: Entry, record: Record) -> Iterator[str]:
    action = entry.action or "-"
    if entry.autopilot:
        action = _("{action} (auto)", action=action)
    margin = f"{entry.number:>4} {SEAT_LETTERS[entry.seat]} {action}"
    if record.rules.solo and entry.seat == engine.RIVAL_SEAT:
        margin = f"{SEAT_LETTERS[entry.seat]:>6}"
    told = [line for each in entry.sentences for line in wrapped(each, WIDTH - _ACTION_WIDTH, 2)]
    if cell_len(margin) >= _ACTION_WIDTH or not told:
        yield margin
        margin = ""
    for line in told:
        yield set_cell_size(margin, _ACTION_WIDTH) + line
        margin = ""
