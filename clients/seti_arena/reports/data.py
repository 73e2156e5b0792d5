"""The results as JSON and CSV."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from seti_arena.reports.summary import Summary, wins_number
from seti_arena.results import GameResult, Thinking
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import RIVAL, TournamentSettings
from seti_arena.statistics.intervals import Estimate
from seti_arena.statistics.standings import Standing, Tally
from seti_text.spreadsheet import csv_bytes, csv_chunks

_JSON_VERSION = 1
_ESTIMATES = ("win_rate", "mean_rank", "mean_score", "rating")
_TIMES = ("thinking_seconds", "longest_seconds")


def document(summary: Summary) -> dict[str, Any]:
    """What `--json` prints. Equal tournaments give equal documents, but for `thinking`."""
    settings, test = summary.settings, summary.test
    sprt = test and asdict(test.sprt) | {
        "verdict": test.verdict.value,
        "deals": test.sets,
        "llr": round(test.llr, 4),
        "bounds": [round(test.lower, 4), round(test.upper, 4)],
    }
    return _heading(settings) | {
        "finished": summary.finished,
        "games": summary.games,
        "deals": summary.deals,
        "forfeited_games": summary.forfeited_games,
        "decisions": summary.decisions,
        "standings": [_entrant(summary, row) for row in summary.rows],
        "seats": [
            {"seat": row.entrant} | _figures(row, _ESTIMATES[:3])
            for row in summary.standings.seat_rows()
        ],
        "sprt": sprt,
        "thinking": {row.tally.name: _thinking(row.tally.thinking) for row in summary.rows},
        **summary.more_json(),
    }


def schedule_json(settings: TournamentSettings, tables: Iterable[ScheduledTable]) -> Iterator[str]:
    """What `--dry-run --json` prints, piece by piece. A secret deal has no number."""
    heading = _heading(settings) | {"clock": str(settings.clock), "games": settings.games}
    yield json.dumps(heading, indent=2).removesuffix("\n}") + ',\n  "schedule": ['
    separator = "\n"
    for table in tables:
        game = {
            "game": table.number,
            "deal": None if settings.has_remote(table.seats) else table.deal,
            "seats": settings.names(settings.seated(table.seats)),
        }
        yield f"{separator}    {json.dumps(game)}"
        separator = ",\n"
    yield "\n  ]\n}\n"


def _heading(settings: TournamentSettings) -> dict[str, Any]:
    return {
        "format_version": _JSON_VERSION,
        "title": settings.title,
        "format": settings.format.value,
        "players": settings.players,
        "rules": settings.rules,
        "rules_revision": settings.revision,
        "species": settings.species,
        "seed": settings.seed,
        **({"solo": settings.solo} if settings.solo else {}),
    }


def _entrant(summary: Summary, row: Standing) -> dict[str, Any]:
    tally, entrants = row.tally, summary.settings.competitors
    head_to_head = {
        entrants[opponent].name: {"duels": duels.count} | _estimate("ahead_rate", duels.bounded())
        for opponent, duels in sorted(tally.against.items())
    }
    return {
        "name": tally.name,
        "bot": entrants[row.entrant].bot,
        **_figures(row, _estimates(summary)),
        "failures": tally.faults.total(),
        "failures_by_fault": {fault.value: times for fault, times in sorted(tally.faults.items())},
        "mean_score_by_source": {
            source: round(mean, 4) for source, mean in mean_points(summary, tally).items()
        },
        "head_to_head": head_to_head,
        **({"updated_games": tally.updated_games} if tally.updated_games else {}),
        **({"paired": _paired(summary, row)} if summary.settings.solo else {}),
    }


def _estimates(summary: Summary) -> tuple[str, ...]:
    return (*_ESTIMATES, "margin") if summary.settings.solo else _ESTIMATES


def _paired(summary: Summary, row: Standing) -> dict[str, Any]:
    differences = summary.standings.margins.differences
    return {
        entrant.name: {"deals": shared.count} | _estimate("margin_difference", shared.estimate())
        for other, entrant in enumerate(summary.settings.entrants)
        if (shared := differences.get((row.entrant, other)))
    }


def _thinking(thinking: Thinking) -> dict[str, float] | None:
    if not thinking.decisions:
        return None
    return {
        "decisions": thinking.decisions,
        "seconds": round(thinking.seconds, 6),
        "mean_seconds": round(thinking.mean, 6),
        "longest_seconds": thinking.longest,
    }


def _time_cells(thinking: Thinking | None) -> tuple[str, ...]:
    if not (thinking and thinking.decisions):
        return "", ""
    return f"{thinking.seconds:.6f}", f"{thinking.longest:.6f}"


def mean_points(summary: Summary, tally: Tally) -> dict[str, float]:
    seats = tally.scores.count or 1
    return {source: tally.points[source] / seats for source in summary.point_sources}


def _figures(row: Standing, estimates: Iterable[str]) -> dict[str, Any]:
    figures = {"games": row.tally.wins.count, "wins": wins_number(row.tally.wins.total)}
    for name in estimates:
        figures |= _estimate(name, getattr(row, name))
    return figures


def _estimate(name: str, estimate: Estimate | None) -> dict[str, Any]:
    # Adding zero turns -0.0 into 0.0.
    value = estimate and round(estimate.value, 4) + 0.0
    interval = estimate and estimate.interval and [round(end, 4) + 0.0 for end in estimate.interval]
    return {name: value, f"{name}_interval": interval}


def standings_csv(summary: Summary) -> bytes:
    header = ["place", "name", "games", "wins", "failures"]
    header += [name + end for name in _estimates(summary) for end in ("", "_low", "_high")]
    lines = []
    for place, row in enumerate(summary.rows, 1):
        figures = _entrant(summary, row)
        line = [place, *(figures[key] for key in header[1:5])]
        for name in _estimates(summary):
            line += [figures[name], *(figures[f"{name}_interval"] or (None, None))]
        lines.append([*line, *_time_cells(row.tally.thinking)])
    return csv_bytes([*header, *_TIMES], lines)


def games_csv(summary: Summary) -> Iterator[bytes]:
    """One line for each seat of each game."""
    header = ["game", "deal", "seat", "name", "score", "rank", "fault", "detail", "bot_seed"]
    header += [f"points_{source}" for source in summary.point_sources]
    header += _TIMES
    header += summary.more_columns(1) if summary.games else ()
    lines = (line for game in summary.standings.games for line in _seat_lines(summary, game))
    return csv_chunks(header, lines)


def _seat_lines(summary: Summary, game: GameResult) -> Iterator[list[object]]:
    files, number = summary.source(game.number)
    for index, seat in enumerate(game.seats):
        entrant = summary.settings.competitors[seat.entrant]
        has_seed = not entrant.remote and seat.entrant != RIVAL
        yield [
            *(game.number, game.deal, index, entrant.name, seat.score, seat.rank),
            *((seat.failure.fault.value, seat.failure.detail) if seat.failure else ("", "")),
            files.settings.bot_seed(number, index) if has_seed else "",
            *(seat.points.get(source, 0) for source in summary.point_sources),
            *_time_cells(seat.thinking),
            *summary.more_columns(game.number).values(),
        ]
