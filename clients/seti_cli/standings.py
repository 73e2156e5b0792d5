"""Standings, schedules and progress, drawn for the terminal. Names always go in as plain text."""

import time
from collections import Counter
from collections.abc import Sequence
from types import TracebackType

from rich import box
from rich.cells import cell_len
from rich.console import Console, Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table as Grid
from rich.text import Text

from seti_arena.reports.summary import Summary, count, describe, wins_number
from seti_arena.results import GameResult
from seti_arena.scheduling.formats import even_games, is_paired_by_results
from seti_arena.scheduling.table import Table
from seti_arena.settings import Settings
from seti_arena.statistics.intervals import Estimate
from seti_arena.statistics.sprt import SequentialTest
from seti_arena.statistics.standings import Standings

_WIDEST_HEAD_TO_HEAD = 12
_FEW_DEALS = 5
_LIVE_ROWS = 12
_FAILURES_TOLD = 3


def console(*, stderr: bool = False) -> Console:
    """In a file or a pipe, lines are left whole."""
    width = None if Console(stderr=stderr).is_terminal else 1000
    return Console(stderr=stderr, width=width, markup=False, highlight=False, emoji=False)


def _grid(*headers: str, left: Sequence[int] = (1,)) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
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


def print_standings(summary: Summary, out: Console) -> None:
    grid = _grid("#", "Entrant", "Games", "Wins", "Win rate", "Rank", "Score", "Rating", "Failed")
    # Where a line has no room for them, the intervals go below their figures.
    gap = " " if out.width >= 88 + max(cell_len(row.tally.name) for row in summary.rows) else "\n"
    for place, row in enumerate(summary.rows, 1):
        tally = row.tally
        grid.add_row(
            *(str(place), Text(tally.name, "bold"), str(tally.wins.count)),
            str(wins_number(round(tally.wins.total, 1))),
            _ranged(row.win_rate, "{:.0f}%", gap + "({:.0f}-{:.0f})", 100),
            _ranged(row.mean_rank, "{:.2f}", gap + "({:.2f}-{:.2f})"),
            _plus_minus(row.mean_score, "{:z.1f}", gap + "±{:.1f}"),
            _plus_minus(row.rating, "{:+z.0f}", gap + "±{:.0f}"),
            Text(str(tally.faults.total()), "red" if tally.faults else ""),
        )
    played = f"{count(summary.games, 'game')} on {count(summary.deals, 'deal')}"
    out.print()
    out.print(grid)
    out.print(f"{played}. Means, with 95% intervals in which a deal is one sample.", style="dim")
    if summary.deals < _FEW_DEALS:
        out.print("So few deals give wide intervals. More --games narrow them.", style="dim")
    if sweep := summary.sweep():
        out.print(sweep)
    if 2 < len(summary.rows) <= _WIDEST_HEAD_TO_HEAD:
        out.print()
        out.print(_head_to_head(summary))
    if verdict := summary.verdict():
        out.print(f"\n{verdict}", style="bold")


def _head_to_head(summary: Summary) -> Grid:
    rows = summary.rows
    grid = _grid("#", "Finished ahead of", *(f"#{place + 1}" for place in range(len(rows))))
    for place, row in enumerate(rows, 1):
        duels = (row.tally.against.get(other.entrant) for other in rows)
        shares = (f"{duel.total / duel.count:.0%}" if duel else "-" for duel in duels)
        grid.add_row(str(place), Text(row.tally.name), *shares)
    return grid


def print_schedule(settings: Settings, tables: Sequence[Table], out: Console) -> None:
    names = [entrant.name for entrant in settings.entrants]
    seats = [f"Seat {seat}" for seat in range(settings.players)]
    games = _grid("Game", "Deal", *seats, left=range(2, 6))
    for table in tables:
        deal = "secret" if settings.has_remote(table.seats) else str(table.deal)
        games.add_row(str(table.number), deal, *(Text(names[entrant]) for entrant in table.seats))
    taken = Counter((entrant, seat) for table in tables for seat, entrant in enumerate(table.seats))
    totals = _grid("Entrant", "Games", *seats, left=(0,))
    for entrant, name in enumerate(names):
        played = sum(entrant in table.seats for table in tables)
        totals.add_row(
            Text(name), str(played), *(str(taken[entrant, s]) for s in range(len(seats)))
        )
    out.print(describe(settings), "", games, "", totals, sep="\n")
    if is_paired_by_results(settings):
        out.print("\nThis is the first round. The others are paired by its results.")
    elif settings.games % (even := even_games(settings)):
        out.print(f"\nIn a multiple of {even} games, every lineup plays whole duplicate sets.")


class LiveStandings:
    """A progress bar over the standings so far; without a terminal, a line now and then."""

    def __init__(self, settings: Settings, played: Sequence[GameResult] = ()) -> None:
        self._settings = settings
        self._standings = Standings(settings, played)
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
        self._standings.add(game)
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
                self._console.print(f"{len(self._standings.games)}/{self._settings.games} games")

    def _draw(self, test: SequentialTest | None) -> Group:
        grid = _grid("Entrant", "Games", "Wins", "Rank", "Score", "Failed", left=(0,))
        tallies = [tally for tally in self._standings.entrants if tally.places.count]
        for tally in sorted(tallies, key=lambda t: t.places.total / t.places.count)[:_LIVE_ROWS]:
            grid.add_row(
                *(Text(tally.name), str(tally.wins.count), f"{tally.wins.total:.0f}"),
                f"{tally.places.total / tally.places.count:.2f}",
                f"{tally.scores.total / tally.scores.count:.1f}",
                str(tally.faults.total()),
            )
        llr = [f"LLR {test.llr:.2f} ({test.lower:.2f} to {test.upper:.2f})"] if test else []
        return Group(self._progress, *llr, grid)
