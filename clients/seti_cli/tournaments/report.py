"""`seti report`: one report on the games of several results folders."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from seti_arena.combining import combine
from seti_arena.entry.defaults import read_flags
from seti_arena.reports.combined import CombinedSummary
from seti_arena.reports.files import make_report_folder, write_reports
from seti_cli.shared import options
from seti_cli.shared.command_line import PATH, Command, argument, flag
from seti_cli.tournaments.standings import console, print_results


@click.command(cls=Command)
@argument("folders", "DIR...", "The results folders, which are only read.", type=PATH)
@flag("--out DIR", "Where to write the page, the JSON and the CSV. Default: nowhere.", type=PATH)
@flag("--title TEXT", "The report's heading. Default: that of the first folder.")
@flag("--accept-changes", "Count one name as one entrant, even with other code or options.")
@options.as_json()
def report(
    folders: Sequence[Path],
    out: Path | None,
    title: str | None,
    accept_changes: bool,
    as_json: bool,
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
