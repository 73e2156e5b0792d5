"""`seti report`, on folders of made-up games."""

import json
import random
from dataclasses import replace

import pytest

from loadtest.calibration.made_up import Model, settings_for
from seti_arena.journal import JOURNAL, Journal
from seti_arena.manifest import Manifest, write_manifest
from seti_arena.settings import Entrant, Sprt, TimeControl
from seti_cli.main import main
from tests.arena.running import by_name, read_csv


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Makes a results folder. Folders with the same `luck` have the same games."""
    monkeypatch.chdir(tmp_path)

    def make(name, bots="ab", *, luck=0, code=None, players=2, games=20, revision=2, **changes):
        entrants = tuple(Entrant(e, f"{e}.py") if isinstance(e, str) else e for e in bots)
        settings = replace(settings_for(2, players, games), entrants=entrants, **changes)
        (tmp_path / name).mkdir()
        hashes = tuple(code or (entrant.bot[-4:] for entrant in entrants))
        write_manifest(tmp_path / name, Manifest(settings, hashes, revision))
        with (tmp_path / name / JOURNAL).open("a+b") as file:
            journal = Journal(settings, file)
            for game in Model([120, 100, 90]).tournament(settings, random.Random(luck))[1]:
                seats = (replace(s, score=round(s.score)) for s in game.seats)
                seats = (replace(s, points={"cards": s.score}) for s in seats)
                journal.add(replace(game, seats=tuple(seats)))
        return name

    return make


@pytest.fixture
def report(capsys):
    def run(*arguments):
        assert main(["report", *arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def width(document):
    low, high = by_name(document)["a"]["mean_score_interval"]
    return high - low


def test_other_seeds_add_games_and_samples(folder, report):
    both = report(folder("x"), folder("y", "abc", seed=2, luck=1, games=30))
    assert (both["games"], both["deals"], both["seed"], both["finished"]) == (50, 25, None, True)
    assert {name: row["games"] for name, row in by_name(both).items()} == {
        "a": 40,
        "b": 40,
        "c": 20,
    }
    assert width(both) < width(report("x"))


def test_one_deal_in_two_folders_is_one_sample(folder, report):
    both = report(folder("x"), folder("y", "ac"))
    assert (both["games"], both["deals"], both["seed"]) == (40, 10, 1)
    assert width(both) == pytest.approx(width(report("x")), abs=0.001)


def test_a_remote_entrants_secret_deals_are_not_those_of_the_seed(folder, report):
    assert report(folder("x"), folder("y", ["a", Entrant("r", "remote:r")]))["deals"] == 20


def test_the_same_game_counts_once_under_any_name_and_path(folder, report):
    renamed = [Entrant("new", "elsewhere/a.py"), "b"]
    every = report(folder("x"), "x", folder("y", renamed), folder("longer", games=30))
    assert [(f["games"], f["repeated_games"]) for f in every["folders"]] == [
        *((20, 0), (0, 20), (0, 20), (10, 20))
    ]
    assert every["standings"][:2] == report("longer")["standings"]


def test_a_table_that_went_differently_is_another_game_of_the_same_sample(folder, report):
    both = report(folder("x"), folder("y", luck=1))
    assert (both["games"], both["deals"]) == (40, 10)


@pytest.mark.parametrize(
    "changed",
    [
        {"code": ["edited", "b.py"]},
        {"bots": [Entrant("a", "a.py", {"depth": 2}), "b"]},
        {"bots": [Entrant("a", "a.py:Other"), "b"], "code": ["a.py", "b.py"]},
    ],
)
def test_one_name_for_two_bots_is_two_entrants_unless_accepted(folder, report, changed):
    apart = report(folder("x"), folder("y", seed=2, **changed))
    assert set(by_name(apart)) == {"a (x)", "a (y)", "b"}
    assert "a (x) and a (y) share a name" in apart["notes"][0]
    assert by_name(report("x", "y", "--accept-changes"))["a"]["games"] == 40


@pytest.mark.parametrize(
    ("changed", "complaint"),
    [
        ({"players": 3}, "the seats at a table: 2 and 3"),
        ({"rules": "publisher"}, "their rules: house and publisher"),
        ({"revision": 1}, "the revision of the rules: 2 and 1"),
        ({"species": "oumuamua,exertians"}, "their species"),
    ],
)
def test_other_rules_or_tables_are_refused(folder, capsys, changed, complaint):
    assert main(["report", folder("x"), folder("y", **changed)]) == 1
    assert f"x and y differ in {complaint}" in capsys.readouterr().err


def test_what_weakens_the_figures_is_said(folder, report, tmp_path):
    folder("x", games=400, sprt=Sprt(0, 200))
    folder("y", "cd", clock=TimeControl(1, 0))
    journal = tmp_path / "y" / JOURNAL
    journal.write_bytes(journal.read_bytes()[:-9])
    both = report("x", "y")
    notes = " ".join(both["notes"])
    for words in ("An SPRT stopped x", "as far as played: y", "(1+0 and 60+2)", "a and b; c and d"):
        assert words in notes
    assert both["folders"][0]["games"] < 400
    assert (both["sprt"], both["finished"]) == (None, False)


def test_the_files_lead_back_to_each_game_and_replace_no_tournament(folder, report, tmp_path):
    folder("x"), folder("y #1", seed=2)
    (tmp_path / "y #1/games").mkdir()
    (tmp_path / "y #1/games/0003.seti").touch()
    for _ in range(2):
        document = report("x", "y #1", "--out", "both", "--title", "<b>")
    assert json.loads((tmp_path / "both/results.json").read_text()) == document
    assert document["title"] == "<b>"
    assert 'href="../y%20%231/games/0003.seti"' in (tmp_path / "both/report.html").read_text()
    last = read_csv(tmp_path / "both/games.csv")[-1]
    assert (last["game"], last["folder"], last["folder_game"]) == ("40", "y #1", "20")
    assert int(last["bot_seed"]) == replace(settings_for(2, 2, 2), seed=2).bot_seed(20, 1)
    assert main(["report", "x", "--out", "y #1"]) == 1
    assert not (tmp_path / "y #1/report.html").exists()
