"""Standings, schedules and progress, drawn for the terminal. Names always go in as plain text."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console, Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from seti_arena.reports.data import document
from seti_arena.reports.files import REPORT
from seti_arena.reports.summary import Summary, count, describe, wins_number
from seti_arena.results import GameResult
from seti_arena.scheduling.formats import even_games, is_paired_by_results
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import TournamentSettings
from seti_arena.statistics.intervals import Estimate
from seti_arena.statistics.sprt import SequentialTest
from seti_cli.shared.options import print_json
from seti_text.prose import duration

_WIDEST_HEAD_TO_HEAD = 12
_FEW_DEALS = 5
_LIVE_ROWS = 12
_FAILURES_TOLD = 3


def console(*, stderr: bool = False) -> Console:
    """In a file or a pipe, lines are left whole."""
    width = None if Console(stderr=stderr).is_terminal else 1000
    return Console(stderr=stderr, width=width, markup=False, highlight=False, emoji=False)


def _grid(*headers: str, left: Sequence[int] = (1,)) -> Table:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for index, header in enumerate(headers):
        grid.add_column(Text(header), justify="left" if index in left else "right", overflow="fold")
    return grid


def _ranged(estimate: Estimate | None, value: str, interval: str, factor: int = 1) -> Text:
    if not estimate or not estimate.interval:
        return Text("-")
    ends = interval.format(*(end * factor for end in estimate.interval))
    return Text.assemble(value.format(estimate.value * factor), (ends, "dim"))


def _plus_minus(estimate: Estimate | None, value: str, margin: str) -> Text:
    if not estimate:
        return Text("-")
    shown = margin.format(estimate.interval[1] - estimate.value) if estimate.interval else ""
    return Text.assemble(value.format(estimate.value), (shown, "dim"))


def print_results(summary: Summary, out: Path | None, *, as_json: bool) -> None:
    """`out` is where the reports were written, if anywhere."""
    if as_json:
        print_json(document(summary))
    else:
        print_standings(summary, console())
    if out:
        console(stderr=as_json).print(f"\nReport: {out / REPORT}", soft_wrap=True)


def print_standings(summary: Summary, out: Console) -> None:
    solo = summary.settings.solo
    figures = ("Margin", "Score") if solo else ("Rank", "Score", "Rating")
    grid = _grid("#", "Entrant", "Games", "Wins", "Win rate", *figures, "Failed")
    # Where a line has no room for them, the intervals go below their figures.
    gap = " " if out.width >= 88 + max(cell_len(row.tally.name) for row in summary.rows) else "\n"
    for place, row in enumerate(summary.rows, 1):
        tally = row.tally
        cells = {
            "Rank": _ranged(row.mean_rank, "{:.2f}", gap + "({:.2f}-{:.2f})"),
            "Margin": _plus_minus(row.margin, "{:+z.1f}", gap + "±{:.1f}"),
            "Score": _plus_minus(row.mean_score, "{:z.1f}", gap + "±{:.1f}"),
            "Rating": _plus_minus(row.rating, "{:+z.0f}", gap + "±{:.0f}"),
        }
        grid.add_row(
            *(str(place), Text(tally.name, "bold"), str(tally.wins.count)),
            str(wins_number(round(tally.wins.total, 1))),
            _ranged(row.win_rate, "{:.0f}%", gap + "({:.0f}-{:.0f})", 100),
            *(cells[figure] for figure in figures),
            Text(str(tally.faults.total()), "red" if tally.faults else ""),
        )
    played = f"{count(summary.games, 'game')} on {count(summary.deals, 'deal')}"
    out.print()
    out.print(grid)
    out.print(f"{played}. Means, with 95% intervals in which a deal is one sample.", style="dim")
    if summary.deals < _FEW_DEALS:
        out.print("So few deals give wide intervals. More --games narrow them.", style="dim")
    for note in summary.notes():
        out.print(note)
    if 2 < len(summary.rows) <= _WIDEST_HEAD_TO_HEAD and (summary.compared or not solo):
        out.print()
        out.print(_margin_differences(summary) if solo else _head_to_head(summary))
    if any(row.tally.thinking.decisions for row in summary.rows):
        out.print()
        out.print(_thinking(summary))
    if verdict := summary.verdict():
        out.print(f"\n{verdict}", style="bold")


def _thinking(summary: Summary) -> Table:
    grid = _grid("#", "Thinking time", "Decisions", "Mean", "Longest", "In all")
    for place, row in enumerate(summary.rows, 1):
        if (thinking := row.tally.thinking).decisions:
            times = map(duration, (thinking.mean, thinking.longest, thinking.seconds))
            grid.add_row(str(place), Text(row.tally.name), f"{thinking.decisions:,}", *times)
    return grid


def _head_to_head(summary: Summary) -> Table:
    rows = summary.rows
    grid = _grid("#", "Finished ahead of", *(f"#{place + 1}" for place in range(len(rows))))
    for place, row in enumerate(rows, 1):
        duels = (row.tally.against.get(other.entrant) for other in rows)
        shares = (f"{duel.total / duel.count:.0%}" if duel else "-" for duel in duels)
        grid.add_row(str(place), Text(row.tally.name), *shares)
    return grid


def _margin_differences(summary: Summary) -> Table:
    places = {row.entrant: place for place, row in enumerate(summary.rows, 1)}
    rows = summary.compared
    grid = _grid("#", "Margin over, on the same deals", *(f"#{places[r.entrant]}" for r in rows))
    for row in rows:
        differences = (summary.margin_difference(row, other) for other in rows)
        cells = (_plus_minus(each, "{:+z.1f}", " ±{:.1f}") for each in differences)
        grid.add_row(str(places[row.entrant]), Text(row.tally.name), *cells)
    return grid


def print_schedule(
    settings: TournamentSettings, tables: Iterable[ScheduledTable], out: Console
) -> None:
    """Each game is printed as it comes, so the columns' widths are worked out first."""
    names = [entrant.name for entrant in settings.entrants]
    seats = [f"Seat {seat}" for seat in range(settings.players)]
    digits, widest = max(6, len(str(settings.games))), max(map(cell_len, names + seats))
    cells = {text: set_cell_size(text, widest) for text in names + seats}

    def line(game: object, deal: object, texts: Iterable[str]) -> str:
        numbers = f"{game:>{digits}}", f"{deal:>{digits}}"
        return "  ".join([*numbers, *(cells[text] for text in texts)]).rstrip()

    out.print(describe(settings), "", line("Game", "Deal", seats), sep="\n", soft_wrap=True)
    played: Counter[int] = Counter()
    taken: Counter[tuple[int, int]] = Counter()
    for table in tables:
        deal = "secret" if settings.has_remote(table.seats) else table.deal
        print(line(table.number, deal, (names[e] for e in table.seats)), file=out.file)
        played.update(set(table.seats))
        taken.update(enumerate(table.seats))
    totals = _grid("Entrant", "Games", *seats, left=(0,))
    for entrant, name in enumerate(names):
        counts = (str(taken[seat, entrant]) for seat in range(len(seats)))
        totals.add_row(Text(name), str(played[entrant]), *counts)
    out.print("", totals, sep="\n")
    if is_paired_by_results(settings):
        out.print("\nThis is the first round. The others are paired by its results.")
    elif not settings.earlier and settings.games % (even := even_games(settings)):
        gain = (
            "entrant plays the same deals" if settings.solo else "lineup plays whole duplicate sets"
        )
        out.print(f"\nIn a multiple of {even} games, every {gain}.")


@dataclass
class _Totals:
    games: int = 0
    seats: int = 0
    wins: float = 0
    places: float = 0
    scores: int = 0
    failures: int = 0


class LiveStandings:
    """A progress bar over the standings so far; without a terminal, a line now and then."""

    def __init__(self, settings: TournamentSettings, played: Collection[GameResult] = ()) -> None:
        self._settings = settings
        self._games = 0
        self._totals: dict[int, _Totals] = defaultdict(_Totals)
        for game in played:
            self._count(game)
        self._console = console(stderr=True)
        self._progress = Progress(
            *(BarColumn(), MofNCompleteColumn(), TextColumn("games"), TimeRemainingColumn()),
            console=self._console,
        )
        self._task = self._progress.add_task("", total=settings.games, completed=len(played))
        self._live = Live(
            self._draw(None),
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        )
        self._drawn_at = time.monotonic()
        self._told: Counter[int] = Counter()

    def __enter__(self) -> "LiveStandings":
        if self._console.is_terminal:
            self._live.start(refresh=True)
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._live.stop()

    def add(self, game: GameResult, test: SequentialTest | None = None) -> None:
        self._count(game)
        self._progress.advance(self._task)
        for seat in game.seats:
            if seat.failure and self._told[seat.entrant] < _FAILURES_TOLD:
                self._told[seat.entrant] += 1
                name, failure = self._settings.entrants[seat.entrant].name, seat.failure
                line = f"Game {game.number}: {name} forfeits ({failure.fault}): {failure.detail}"
                self._console.print(line, style="yellow")
        if time.monotonic() - self._drawn_at >= (0.2 if self._console.is_terminal else 10):
            self._drawn_at = time.monotonic()
            if self._console.is_terminal:
                self._live.update(self._draw(test), refresh=True)
            else:
                self._console.print(f"{self._games}/{self._settings.games} games")

    def _count(self, game: GameResult) -> None:
        self._games += 1
        for entrant in {seat.entrant for seat in game.seats}:
            self._totals[entrant].games += 1
        for seat, wins, place in zip(game.seats, game.wins(), game.places(), strict=True):
            totals = self._totals[seat.entrant]
            totals.seats += 1
            totals.wins += wins
            totals.places += place
            totals.scores += seat.score
            totals.failures += bool(seat.failure)

    def _draw(self, test: SequentialTest | None) -> Group:
        grid = _grid("Entrant", "Games", "Wins", "Rank", "Score", "Failed", left=(0,))
        ranked = sorted(self._totals.items(), key=lambda item: item[1].places / item[1].seats)
        for entrant, totals in ranked[:_LIVE_ROWS]:
            grid.add_row(
                *(Text(self._settings.competitors[entrant].name), str(totals.games)),
                f"{totals.wins:.0f}",
                f"{totals.places / totals.seats:.2f}",
                f"{totals.scores / totals.seats:.1f}",
                str(totals.failures),
            )
        llr = [f"LLR {test.llr:.2f} ({test.lower:.2f} to {test.upper:.2f})"] if test else []
        return Group(self._progress, *llr, grid)
