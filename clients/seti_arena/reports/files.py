"""Writing the reports into the results folder."""

import json
from itertools import islice

from seti_arena.folder import ResultsFolder
from seti_arena.reports.data import document, games_csv, standings_csv
from seti_arena.reports.page import report_page
from seti_arena.reports.summary import Summary
from seti_records import read_record, replay_page
from seti_records.files import write_whole

REPORT = "report.html"


def write_reports(summary: Summary, folder: ResultsFolder) -> None:
    results = json.dumps(document(summary), indent=2, ensure_ascii=False) + "\n"
    write_whole(folder.path / "results.json", results.encode())
    write_whole(folder.path / "standings.csv", standings_csv(summary))
    write_whole(folder.path / "games.csv", games_csv(summary))
    write_whole(folder.path / REPORT, report_page(summary, folder).encode())


def write_replays(folder: ResultsFolder, most: int) -> None:
    """Draw the first games, unless an earlier run has."""
    for number in islice(sorted(folder.results), most):
        page = folder.path / folder.replay_name(number)
        if not page.exists():
            page.parent.mkdir(exist_ok=True)
            record = read_record(folder.path / folder.record_name(number))
            write_whole(page, replay_page(record).encode())
