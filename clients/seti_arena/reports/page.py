"""The report: one HTML page, with no scripts and nothing to fetch."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from itertools import islice
from pathlib import Path
from urllib.parse import quote

import jinja2

from seti_arena.folder import GameFiles
from seti_arena.reports.data import mean_points
from seti_arena.reports.summary import Summary, count, wins_number
from seti_arena.statistics.intervals import Estimate
from seti_arena.statistics.standings import Standing
from seti_text.names import POINT_SOURCES
from seti_text.prose import duration

_MOST_LISTED = 2000
_MOST_FAILURES = 100
_MOST_BINS = 40


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    @classmethod
    def around(cls, estimates: Iterable[Estimate | None]) -> "Scale":
        ends = [end for e in estimates if e for end in (e.value, *(e.interval or ()))]
        return cls(min(ends, default=0) - 1, max(ends, default=0) + 1)

    def at(self, value: float) -> str:
        return f"{100 * (value - self.low) / (self.high - self.low):.1f}%"


@dataclass(frozen=True)
class Bins:
    """The bins that all the histograms of scores share."""

    starts: range

    @classmethod
    def covering(cls, rows: Iterable[Standing]) -> "Bins":
        scores = [score for row in rows for score in row.tally.score_counts]
        low, high = min([0, *scores]), max([10, *scores])
        width = next(w for w in (1, 2, 5, 10, 20, 50, high - low) if high - low <= w * _MOST_BINS)
        tick = 5 * width
        return cls(range(low // tick * tick, math.ceil((high + 1) / tick) * tick, width))

    @property
    def scale(self) -> Scale:
        return Scale(self.starts.start, self.starts.stop)

    def counts(self, row: Standing) -> list[int]:
        counts = [0] * len(self.starts)
        for score, times in row.tally.score_counts.items():
            counts[(score - self.starts.start) // self.starts.step] += times
        return counts


@dataclass(frozen=True)
class Links:
    """The address of each file of a game from the page's folder, or None if there is none."""

    summary: Summary
    out: Path

    def record(self, game: int) -> str | None:
        return self._to(GameFiles.record(*self.summary.source(game)))

    def replay(self, game: int) -> str | None:
        return self._to(GameFiles.replay(*self.summary.source(game)))

    def log(self, game: int, seat: int) -> str | None:
        return self._to(GameFiles.log(*self.summary.source(game), seat))

    def _to(self, file: Path) -> str | None:
        if not file.exists():
            return None
        return quote(os.fsencode(os.path.relpath(file.resolve(), self.out.resolve())))


def report_page(summary: Summary, out: Path) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = files(__package__).joinpath("report.html.j2").read_text("utf-8")
    rows, games = summary.rows, summary.standings.games
    played = [row for row in rows if row.mean_score]
    seats = [row for row in summary.standings.seat_rows() if row.mean_score]
    points = [mean_points(summary, row.tally) for row in played]
    failures = (
        (game.number, number, seat)
        for game in games
        for number, seat in enumerate(game.seats)
        if seat.failure
    )
    failure_count = sum(row.tally.faults.total() for row in rows)
    return environment.from_string(template).render(
        summary=summary,
        settings=summary.settings,
        rows=rows,
        played=played,
        seats=seats,
        win_scale=Scale(0, 1),
        rank_scale=Scale(1, summary.settings.seats),
        score_scale=Scale.around(row.mean_score for row in rows),
        seat_score_scale=Scale.around(row.mean_score for row in seats),
        rating_scale=Scale.around(row.rating for row in rows),
        margin_scale=Scale.around([Estimate(0, None), *(row.margin for row in rows)]),
        bins=Bins.covering(rows),
        sources={
            key: name for key, name in POINT_SOURCES.items() if any(p.get(key) for p in points)
        },
        points=points,
        most_points=max([1, *(abs(mean) for means in points for mean in means.values())]),
        failures=list(islice(failures, min(failure_count, _MOST_FAILURES))),
        failure_count=failure_count,
        games=list(islice(games, _MOST_LISTED)),
        links=Links(summary, out),
        count=count,
        duration=duration,
        wins_number=wins_number,
    )
