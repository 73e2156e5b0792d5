"""A folder of submissions, as students hand them in."""

import json
import subprocess

import pytest

from seti_arena.errors import TournamentError
from seti_arena.opening import resolve_settings
from tests.arena.running import PASSER, by_name, seti


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_each_file_or_folder_is_an_entrant_named_after_it(tmp_path):
    odd = ["ada.py", "Ada/bot.py", "x:depth=3.py", "red \x1b[31m\n.py", "สมชาย.py", "v1.2/bot.py"]
    write(tmp_path, dict.fromkeys([*odd, ".DS_Store", "__MACOSX/ada.py"], ""))
    entrants = resolve_settings({"submissions": tmp_path}, None, resume=False).entrants
    names = ["Ada", "ada#2", r"red \x1b[31m", "v1.2", "x:depth=3", "สมชาย"]
    assert [entrant.name for entrant in entrants] == names
    assert {entrant.submission for entrant in entrants} == {name.split("/")[0] for name in odd}
    assert not any(entrant.options for entrant in entrants)


@pytest.mark.parametrize(("name", "complaint"), [("class", "is empty"), ("clas", "Did you mean")])
def test_a_folder_without_submissions_is_refused(tmp_path, name, complaint):
    (tmp_path / "class").mkdir()
    with pytest.raises(TournamentError, match=complaint):
        resolve_settings({"submissions": tmp_path / name}, None, resume=False)


@pytest.mark.slow
def test_a_dry_run_names_those_that_do_not_load_below_the_schedule(tmp_path):
    write(tmp_path / "class", {"ada.py": PASSER, "typo.py": "import nunpy"})
    dry_run = ["simulate", "--submissions", "class", "--dry-run"]
    done = seti(tmp_path, *dry_run, stderr=subprocess.STDOUT)
    *schedule, last = done.stdout.splitlines()
    assert any(line.split() == ["1", "1", "ada", "typo"] for line in schedule)
    assert '"typo"' in last
    assert "No module named 'nunpy'" in last


@pytest.mark.slow
def test_those_that_do_not_load_are_reported_and_forfeit_while_the_rest_play(tmp_path):
    working = {
        "one file:a=1.py": PASSER + "class Better(Passer): pass",
        "two files/bot.py": "from policy import Passer\nclass Mine(Passer): pass",
        "two files/policy.py": PASSER,
        "unzipped/homework/mine.py": PASSER,
        "shell/run.sh": "while read -r line; do echo 0; done",
    }
    broken = {
        "typo": ("typo.py", "import nunpy", "No module named 'nunpy'"),
        "dies": ("dies.py", "import os; os._exit(4)", "exited with status 4"),
        "essay": ("essay.docx", "", "is no bot"),
        "lost": ("lost/notes.txt", "", "needs exactly one Python file"),
    }
    write(tmp_path / "class", working | {file: text for file, text, _ in broken.values()})
    flags = ("--submissions", "class", "--format", "swiss", "--replays", 0, "--json")
    done = seti(tmp_path, "tournament", *flags, "--players", 2, "--games", 8)
    assert done.returncode == 0, done.stderr
    rows = by_name(json.loads(done.stdout))
    assert {name: row["failures"] for name, row in rows.items() if row["games"] == 2} == {
        **dict.fromkeys(["one file:a=1", "two files", "unzipped", "shell"], 0),
        **dict.fromkeys(broken, 2),
    }
    for name, (_, _, cause) in broken.items():
        start = f'submission "{name}" doesn\'t load'
        assert any(line.startswith(start) and cause in line for line in done.stderr.splitlines())
    assert "--sandbox confines them" in done.stderr


@pytest.mark.slow
def test_a_late_file_comes_in_by_extending_and_a_changed_one_is_noticed(tmp_path):
    write(tmp_path / "class", {"bob/bot.py": PASSER, "bob/weights": "1", "cy.py": PASSER})
    flags = ("simulate", "--submissions", "class", "--games", 1, "--out", "out", "--replays", 0)
    assert seti(tmp_path, *flags).returncode == 0
    write(tmp_path / "class", {"ada.py": PASSER})
    resumed = json.loads(seti(tmp_path, *flags, "--resume", "--json").stdout)
    assert by_name(resumed).keys() == {"bob", "cy"}
    extended = json.loads(seti(tmp_path, "simulate", "--extend", "--out", "out", "--json").stdout)
    assert by_name(extended)["ada"]["games"] > 0
    write(tmp_path / "class", {"bob/weights": "2"})
    assert 'a file of entrant "bob" has changed' in seti(tmp_path, *flags, "--resume").stderr
