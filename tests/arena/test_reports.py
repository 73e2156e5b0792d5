import random
import re
import subprocess
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from loadtest.calibration.made_up import Model, result, settings_for
from seti_arena.folder import GameFiles
from seti_arena.reports.files import write_reports
from seti_arena.reports.summary import Summary
from seti_arena.results import Failure, Fault
from seti_arena.settings import Entrant
from seti_arena.statistics.standings import Standings
from seti_cli.tournaments.standings import console, print_standings
from tests.arena.running import read_csv

NAMES = ["<script>alert(1)</script>", '=HYPERLINK("x"),"y', "[red]x[/] :smile:", "ดาวเหนือ"]
DETAIL = "<img src=x onerror=alert(2)>"


def reported(path, games):
    entrants = tuple(Entrant(name, "random") for name in NAMES)
    settings = replace(settings_for(4, 2, 24), entrants=entrants, title="</title><b>Cup")
    _, results = Model([160, 120, 80, 40]).tournament(settings, random.Random(1))
    results = [
        replace(game, seats=tuple(replace(s, score=round(s.score)) for s in game.seats))
        for game in results
    ]
    failed = replace(results[0].seats[1], failure=Failure(Fault.CRASH, DETAIL))
    results[0] = replace(results[0], seats=(results[0].seats[0], failed))
    summary = Summary(Standings(settings, results[:games]), None, GameFiles(path, settings))
    path.mkdir(exist_ok=True)
    write_reports(summary, path)
    return summary


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.texts = set(), set(), set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids.add(dict(attributes).get("id"))

    def handle_data(self, data):
        self.texts.add(data.strip())


def assert_whole_and_inert(html):
    page = Page(html)
    assert {
        "standings",
        "head-to-head",
        "scores",
        "points",
        "seats",
        "failures",
        "games",
    } < page.ids
    assert {*NAMES, DETAIL, "</title><b>Cup"} < page.texts
    assert not page.tags & {"script", "img", "link", "iframe"}


def test_the_page_has_every_section_and_names_stay_text(tmp_path):
    reported(tmp_path, 24)
    assert_whole_and_inert((tmp_path / "report.html").read_text())


@pytest.mark.tools
def test_a_browser_reads_the_page_the_same_way(tmp_path):
    reported(tmp_path / "out", 24)
    flags = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    page = (tmp_path / "out/report.html").as_uri()
    done = subprocess.run(["chromium", *flags, page], capture_output=True, text=True, check=True)
    assert_whole_and_inert(done.stdout)


def test_seats_have_the_letters_that_a_replay_gives_them(tmp_path):
    reported(tmp_path, 24)
    texts = Page((tmp_path / "report.html").read_text()).texts
    assert {text for text in texts if re.fullmatch("Seat .", text)} == {"Seat A", "Seat B"}


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    reported(tmp_path, 24)
    inert = [NAMES[0], f"'{NAMES[1]}", *NAMES[2:]]
    rows = read_csv(tmp_path / "standings.csv")
    assert [row["name"] for row in rows] == inert
    assert float(rows[-1]["rating"]) < 0
    assert {row["name"] for row in read_csv(tmp_path / "games.csv")} == set(inert)


def test_names_stay_text_in_the_terminal(tmp_path, capsys):
    print_standings(reported(tmp_path, 24), console())
    shown = capsys.readouterr().out
    # In the standings, the warning about a sweep, and the head-to-head table.
    assert all(shown.count(name) == 3 for name in NAMES)


@pytest.mark.parametrize("games", [0, 1, 3])
def test_a_tournament_that_has_hardly_begun_is_reported_as_unfinished(tmp_path, games):
    print_standings(reported(tmp_path, games), console())
    assert "unfinished" in (tmp_path / "report.html").read_text()
    assert sum(int(row["games"]) for row in read_csv(tmp_path / "standings.csv")) == 2 * games


@pytest.mark.parametrize(("upsets", "warned"), [(0, True), (1, False)])
def test_a_sweep_comes_with_a_warning_about_the_ratings(tmp_path, capsys, upsets, warned):
    games = [
        result(n, n, [(0, 90 + n % 2), (1, 90), (2, 95 if n < upsets else 10)]) for n in range(20)
    ]
    settings = settings_for(3, 3, 20)
    summary = Summary(Standings(settings, games), None, GameFiles(tmp_path, settings))
    print_standings(summary, console())
    write_reports(summary, tmp_path)
    for shown in (capsys.readouterr().out, (tmp_path / "report.html").read_text()):
        assert ("bot0 and bot1 finished ahead of bot2 every time" in shown) == warned
        assert ("sweep" in shown) == warned
