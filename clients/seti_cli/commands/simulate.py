"""`seti simulate`: games of bots in this process, without a server."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Annotated

import typer

from seti_arena.entry.defaults import complete_settings, read_flags
from seti_arena.reports.data import document
from seti_arena.reports.summary import Summary, describe
from seti_arena.results import Failure
from seti_arena.scheduling.table import Table
from seti_arena.simulation import simulate as play
from seti_arena.statistics.standings import Standings
from seti_cli import options
from seti_cli.options import flag
from seti_cli.standings import LiveStandings, console, print_standings
from seti_cli.tracebacks import print_traceback

app = typer.Typer()

_BOTS = flag("--bots", "A,B,...", f"Each is {options.BOTS}. NAME=BOT names one.")
_PLAYERS = flag("--players", "N", "Seats at a table, 2 to 4. Default: one for each bot.")


@app.command()
def simulate(
    bots: Annotated[list[str], _BOTS],
    players: Annotated[int | None, _PLAYERS] = None,
    games: Annotated[int | None, flag("--games", "N", "Games in all. Default: about 24.")] = None,
    seed: Annotated[int | None, options.seed_flag()] = None,
    rules: Annotated[str | None, options.rules_flag()] = None,
    species: Annotated[str | None, options.species_flag()] = None,
    as_json: options.Json = False,
) -> None:
    """Play games of bots in process: no server, no clock and no files, so a debugger works.

    The games are those of `seti tournament` with the same flags. If a bot fails, its traceback is
    printed and the exit status is 1.
    """
    flags = {"players": players, "games": games, "seed": seed, "rules": rules, "species": species}
    settings = complete_settings(read_flags(flags, bots))
    standings = Standings(settings)
    seen: set[tuple[int, type, str, int | None]] = set()

    def on_error(table: Table, seat: int, error: BaseException) -> None:
        """One traceback for each place where an entrant fails."""
        entrant, place = table.seats[seat], traceback.extract_tb(error.__traceback__)[-1]
        if (key := (entrant, type(error), place.filename, place.lineno)) not in seen:
            seen.add(key)
            name, detail = settings.entrants[entrant].name, Failure.from_error(error).detail
            print(f"Game {table.number}, seat {seat}: {name} failed: {detail}", file=sys.stderr)
            print_traceback(error)

    with _output_to_stderr():
        results = play(settings, on_error)
        console(stderr=True).print(describe(settings))
        with LiveStandings(settings) as live:
            for game in results:
                standings.add(game)
                live.add(game)
    if as_json:
        options.print_json(document(Summary(standings)))
    else:
        print_standings(Summary(standings), console())
    if seen:
        raise typer.Exit(1)


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Whatever a bot prints, even from C, stays out of the results."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
