import json
import os
import shlex
import shutil
import signal
from pathlib import Path

import pytest

import seti_bots
from tests.arena.running import journal, seti, started, tournament, wait_until, with_bots

pytestmark = pytest.mark.slow

FILE = """\
games = 8
seed = 3
replays = 0
concurrency = 1
[[entrant]]
bot = "players.py:Stalls"
[[entrant]]
bot = "mine.py:Mine"
options = {offset = 1}
"""
COMMAND = ("tournament", "t.toml", "--out", "out")


def prepared(folder):
    (with_bots(folder) / "t.toml").write_text(FILE)
    (folder / "weights.py").write_text("STEP = 1\n")
    (folder / "mine.py").write_text("import weights\nfrom players import First as Mine\n")
    return folder


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = prepared(tmp_path_factory.mktemp("whole"))
    return folder, tournament(folder, *COMMAND[1:])


@pytest.fixture
def copy(whole, tmp_path):
    return shutil.copytree(whole[0], tmp_path / "moved")


def records(folder):
    return {path.name: path.read_bytes() for path in (folder / "out/games").glob("*.seti")}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_printed_command_plays_just_the_missing_games(whole, tmp_path, ending):
    (prepared(tmp_path) / "limit").write_text("3")
    with started(tmp_path, *COMMAND) as director:
        wait_until((tmp_path / "stalled").exists)
        rival = seti(tmp_path, *COMMAND, "--resume")
        assert "another tournament is running" in rival.stderr
        os.killpg(director.pid, ending)
        _, said = director.communicate()
    assert "Traceback" not in said
    kept = records(tmp_path)
    assert len(kept) == 3
    if ending == signal.SIGINT:
        assert director.returncode == 130
        partial = json.loads((tmp_path / "out/results.json").read_text())
        assert (partial["games"], partial["finished"]) == (3, False)

    (tmp_path / "limit").unlink()
    printed = said[said.rindex("seti tournament") :].splitlines()[0]
    assert printed == "seti tournament t.toml --out out --resume"
    assert tournament(tmp_path, *shlex.split(printed)[2:]) == whole[1]
    assert kept.items() < records(tmp_path).items()
    assert sorted(game["number"] for game in journal(tmp_path / "out")) == list(range(1, 9))


def test_what_a_crash_left_half_written_is_played_again(whole, copy):
    file = copy / "out/journal.jsonl"
    file.write_bytes(file.read_bytes()[:-40])
    (copy / "out/games/0002.seti").write_bytes(b"")
    untouched = records(copy)["0001.seti"]
    assert tournament(copy.parent, "--resume", "--out", "moved/out", "--replays", 0) == whole[1]
    assert records(copy)["0001.seti"] == untouched
    assert records(copy)["0002.seti"]


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("mine.py", "import weights", "import weights, math", 'a file of entrant "mine.py:Mine"'),
        ("weights.py", "1", "22", 'a file of entrant "mine.py:Mine"'),
        ("t.toml", "offset = 1", "offset = 2", 'the options of entrant "mine.py:Mine"'),
        ("t.toml", "seed = 3", "seed = 4", "seed was 3 and is now 4"),
        ("out/tournament.json", '"format_version": 2', '"format_version": 3', "Upgrade seti"),
        ("out/tournament.json", '"rules_revision": ', '"rules_revision": 99', "revision 99"),
    ],
)
def test_resuming_notices_what_has_changed(copy, file, old, new, complaint):
    (copy / file).write_text((copy / file).read_text().replace(old, new))
    done = seti(copy, *COMMAND, "--resume")
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert complaint in line


def test_a_changed_file_can_be_accepted(whole, copy):
    (copy / "weights.py").write_text("# Only a comment.\n")
    (copy / "out/games/0008.seti").unlink()
    assert tournament(copy, *COMMAND[1:], "--resume", "--accept-changes") == whole[1]


def test_a_built_in_bot_whose_parts_have_changed_plays_on_and_is_marked(tmp_path):
    # `python -m` looks in the current folder first, and the bots' processes in PYTHONPATH.
    bots = shutil.copytree(Path(seti_bots.__file__).parent, tmp_path / "seti_bots")

    def updated_games(*flags):
        flags += ("--bots", "greedy,random", "--replays", 0, "--out", "out")
        rows = tournament(tmp_path, *flags, PYTHONPATH=str(tmp_path))["standings"]
        return {row["name"]: row["updated_games"] for row in rows if "updated_games" in row}

    updated_games("--games", 1)
    assert updated_games("--extend", "--games", 2) == {}
    with (bots / "evaluation/__init__.py").open("a") as file:
        file.write("# Changed.\n")
    assert updated_games("--extend", "--games", 3) == {"greedy": 1}


def test_the_file_with_a_late_entrant_extends_it_and_then_resumes_it(whole, copy):
    before = records(copy)
    (copy / "t.toml").write_text(FILE.replace("[[e", '[[entrant]]\nbot = "random"\n[[e', 1))
    flags = (*COMMAND[1:], "--games", 10)
    assert "--extend adds" in seti(copy, "tournament", *flags, "--resume").stderr
    schedule = tournament(copy, *flags, "--extend", "--dry-run")["schedule"]
    assert [(game["game"], "random" in game["seats"]) for game in schedule] == [
        (9, True),
        (10, True),
    ]

    longer = tournament(copy, *flags, "--extend")

    assert (longer["games"], longer["finished"]) == (10, True)
    assert before.items() < records(copy).items()
    assert tournament(copy, *COMMAND[1:], "--resume") == longer
