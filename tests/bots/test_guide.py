"""Runs the examples of docs/bots.md and docs/searching.md as they are printed."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = "".join((DOCS / page).read_text("utf-8") for page in ("bots.md", "searching.md"))
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)
FILES = {code.split()[1]: code for language, code in BLOCKS if language == "python"}
COMMANDS = [line for language, code in BLOCKS if language == "sh" for line in code.splitlines()]

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path):
    for name, code in FILES.items():
        (tmp_path / name).write_text(code, encoding="utf-8")

    def run(command):
        program, *arguments = shlex.split(command)
        path = Path(sys.executable).with_name(program)
        done = subprocess.run(
            [path, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_first_bot_fits_in_fifteen_lines():
    assert len(FILES["my_bot.py"].splitlines()) <= 15


@pytest.mark.parametrize("command", [each for each in COMMANDS if " simulate " in each])
def test_each_example_bot_beats_the_one_that_it_is_tried_against(run, command):
    standings = json.loads(run(f"{command} --json"))["standings"]
    assert (
        max(standings, key=lambda row: row["mean_score"])["bot"] == command.split()[3].split(",")[0]
    )
    assert not any(row["failures"] for row in standings)


def test_reading_a_view(run):
    assert "asked for PROMPT_KIND_TUCK in round 1\n4 credits, 3 energy" in run(
        "python read_view.py"
    )


def test_playouts_estimate_a_chance_of_winning(run):
    assert 0 < int(re.fullmatch(r"seat 0 won (\d+) of 20\n", run("python playouts.py"))[1]) < 20


def test_the_example_test_passes(run):
    assert "1 passed" in run("python -m pytest -q test_my_bot.py")


def test_a_game_is_lost_and_debugged(run, tmp_path):
    printed = [run(command) for command in COMMANDS if " simulate " not in command]
    assert "greedy" in printed[0]
    assert (tmp_path / "lost.html").stat().st_size
    blame, terms, command = run("python find_mistakes.py").splitlines()
    played = re.fullmatch(r"decision \d+: the turn from (.+) cost about \d+ points", blame)[1]
    assert terms.startswith("{'")
    assert f"my_bot.py chooses: {played} (the same)" in run(command)
