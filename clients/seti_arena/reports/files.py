"""Writing the reports into the results folder."""

import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from seti_arena.errors import TournamentError
from seti_arena.folder import ResultsFolder
from seti_arena.reports.data import document, games_csv, standings_csv
from seti_arena.reports.page import report_page
from seti_arena.reports.summary import Summary
from seti_records import read_record
from seti_records.whole_files import write_whole
from seti_web.replay.page import replay_page

REPORT = "report.html"
_FILES = ("results.json", "standings.csv", "games.csv", REPORT)


def make_report_folder(out: Path) -> None:
    """For a combined report, which may replace an earlier one but nothing else."""
    if out.exists() and not (out.is_dir() and all(file.name in _FILES for file in out.iterdir())):
        raise TournamentError(
            f"{out} is in use. As --out, choose a new or empty folder, or an earlier report's."
        )
    out.mkdir(parents=True, exist_ok=True)


def write_reports(summary: Summary, out: Path) -> None:
    results = json.dumps(document(summary), indent=2, ensure_ascii=False) + "\n"
    contents: list[bytes | Iterable[bytes]] = [results.encode(), standings_csv(summary)]
    contents += [games_csv(summary), report_page(summary, out).encode()]
    for name, content in zip(_FILES, contents, strict=True):
        write_whole(out / name, content)


def write_replays(folder: ResultsFolder, most: int) -> None:
    """Draw the first games, unless an earlier run has left their pages whole."""
    for number in islice(folder.results, most):
        page = folder.replay(number)
        if not (page.is_file() and page.read_bytes().rstrip().endswith(b"</html>")):
            page.parent.mkdir(exist_ok=True)
            record = read_record(folder.record(number))
            write_whole(page, replay_page(record, report=f"../{REPORT}").encode())
