"""`seti report`: one report on the games of several results folders."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from seti_arena.combining import combine
from seti_arena.entry.defaults import read_flags
from seti_arena.reports.combined import CombinedSummary
from seti_arena.reports.files import make_report_folder, write_reports
from seti_cli import options
from seti_cli.options import flag
from seti_cli.standings import console, print_results

app = typer.Typer()

_FOLDERS = typer.Argument(metavar="DIR...", help="The results folders, which are only read.")
_OUT = flag("--out", "DIR", "Where to write the page, the JSON and the CSV. Default: nowhere.")
_TITLE = flag("--title", "TEXT", "The report's heading. Default: that of the first folder.")
_ACCEPT = flag(
    "--accept-changes", None, "Count one name as one entrant, even with other code or options."
)


@app.command()
def report(
    folders: Annotated[list[Path], _FOLDERS],
    out: Annotated[Path | None, _OUT] = None,
    title: Annotated[str | None, _TITLE] = None,
    accept_changes: Annotated[bool, _ACCEPT] = False,
    as_json: options.Json = False,
) -> None:
    """Combine the results folders of tournaments and simulations into one set of standings.

    A deal that is in several folders is one sample, and a game that is in several counts once.
    """
    combination = combine(folders, by_name=accept_changes)
    settings = replace(combination.settings, **read_flags({"title": title}, ()))
    summary = CombinedSummary.of(replace(combination, settings=settings))
    if out:
        make_report_folder(out)
        write_reports(summary, out)
    if not as_json:
        console().print(summary.description)
    print_results(summary, out, as_json=as_json)
