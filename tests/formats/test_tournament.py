import json
import shutil
from pathlib import Path

import pytest

from loadtest import release
from seti_records import read_record, verify_record
from tests.arena.running import by_name, journal, simulation, tournament

FIRST, SECOND = (Path(__file__).with_name(f"tournament-{version}") for version in (1, 2))


def test_the_half_finished_sample_is_resumed(tmp_path):
    out = shutil.copytree(FIRST, tmp_path / "sample") / "out"
    before = journal(out)
    document = tournament(tmp_path, "--resume", "--out", out, "--replays", 1)
    assert (document["games"], document["finished"]) == (6, True)
    assert {name: row["failures"] for name, row in by_name(document).items()} == {
        "Ada": 0,
        "ดาว": 0,
    }
    assert len(before) == 3
    assert journal(out)[:3] == before
    assert sorted(game["number"] for game in journal(out)[3:]) == [4, 5, 6]
    assert (out / "replays/0001.html").exists()
    for file in (out / "games").glob("*.seti"):
        assert read_record(file).rules_revision == 1
        verify_record(read_record(file))


def contents(out):
    return {file.name: file.read_bytes() for file in (out / "games").iterdir()}


@pytest.mark.slow
def test_the_first_sample_is_extended_into_the_second_format(tmp_path):
    out = shutil.copytree(FIRST, tmp_path / "sample") / "out"
    flags = ("--out", out, "--replays", 0)
    simulation(tmp_path, "--resume", *flags)
    lines, records = journal(out), contents(out)

    extend = ("--extend", "--bots", "Late=sample/bot.py", *flags)
    document = simulation(tmp_path, *extend)

    assert [row["games"] for row in document["standings"]] == [12, 12, 12]
    assert (document["rules_revision"], document["finished"]) == (1, True)
    assert journal(out)[:6] == lines
    assert records.items() < contents(out).items()
    assert json.loads((out / "tournament.json").read_text())["format_version"] == 2
    assert simulation(tmp_path, *extend) == document


@pytest.mark.slow
def test_the_half_extended_sample_is_resumed(tmp_path):
    out = shutil.copytree(SECOND, tmp_path / "sample") / "out"
    before = journal(out)
    document = simulation(tmp_path, "--resume", "--out", out, "--replays", 0)
    assert {name: row["games"] for name, row in by_name(document).items()} == {
        "Ada": 4,
        "ดาว": 4,
        "Late": 4,
    }
    assert len(before) == 3
    assert journal(out)[:3] == before


@pytest.mark.slow
def test_the_first_releases_verdict_stands_and_its_open_match_gets_todays_test(tmp_path):
    (tmp_path / "quits.py").write_text("class Quits:\n    def choose(self, view, actions): pass\n")
    flags = ("--bots", "random,quits.py", "--elo1", 300, "--seed", 1, "--replays", 0)
    theirs = tournament(tmp_path, *flags, "--out", "past", python=release.python())
    half = shutil.copytree(tmp_path / "past", tmp_path / "half")
    (half / "games" / f"{theirs['games']:05}.seti").unlink()
    lines = [json.dumps(game) + "\n" for game in journal(half) if game["number"] < theirs["games"]]
    (half / "journal.jsonl").write_text("".join(lines))
    again = ("--resume", "--replays", 0, "--out")

    past, retested = (simulation(tmp_path, *again, out, status=1) for out in ("past", "half"))

    assert (past["sprt"], past["standings"]) == (theirs["sprt"], theirs["standings"])
    assert "The SPRT is that of seti 1.0" in (tmp_path / "past/report.html").read_text()
    assert theirs["sprt"]["bounds"] == [-2.9444, 2.9444]
    assert (retested["sprt"]["bounds"], retested["finished"]) == ([-2.9957, 2.9957], True)
    total = theirs["games"] + 2
    longer = simulation(tmp_path, *again, "past", "--extend", "--games", total, status=1)
    assert (longer["games"], longer["sprt"]) == (total, theirs["sprt"])
    assert len(contents(tmp_path / "past")) == total
