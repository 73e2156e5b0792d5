"""`random` keeps its play. The other built-in bots may change, and their tournaments resume."""

import json
import shlex
import subprocess
import sys

import pytest

from loadtest import release
from seti_records import read_record
from tests.arena.running import by_name, journal, seti, simulation, tournament

pytestmark = pytest.mark.slow

_PLAY = """
import hashlib
import seti_engine as engine
from seti_bots import load_bot, play_game

rules = "house,revision=1" if engine.RULES_REVISION > 1 else "house"
for seed in range(3):
    game = play_game([load_bot("random")() for _ in range(2 + seed)], seed=seed, rules=rules)
    print(hashlib.sha256(b"".join(each.SerializeToString() for each in game.actions)).hexdigest())
"""


def test_random_plays_the_same_games_as_in_the_release():
    ours, theirs = (
        subprocess.check_output([python, "-P", "-c", _PLAY], text=True).split()
        for python in (sys.executable, release.python())
    )
    assert ours == theirs
    assert len(set(ours)) == 3


def test_the_released_greedy_plays_as_a_program_as_it_did_in_the_release(tmp_path):
    flags = ("--games", 2, "--seed", 1, "--replays", 0)
    theirs = ("--bots", "greedy,random", "--out", tmp_path / "theirs")
    tournament(tmp_path, *theirs, *flags, python=release.python())
    program = f"exec:{shlex.quote(sys.executable)} -m loadtest.released_bot greedy"
    ours = ("--bots", f"greedy={program},random", "--rules", "house,revision=1")
    simulation(release.ROOT, *ours, *flags, "--out", tmp_path / "ours")
    played, expected = (
        [made.action for made in read_record(tmp_path / out / "games/0001.seti").decisions]
        for out in ("ours", "theirs")
    )
    assert played == expected


def test_todays_greedy_finishes_a_tournament_of_the_release_and_the_results_say_so(tmp_path):
    flags, out = ("--replays", 0, "--out", "out"), tmp_path / "out"
    tournament(tmp_path, "--bots", "greedy,random", "--games", 2, *flags, python=release.python())
    (first,) = (game for game in journal(out) if game["number"] == 1)
    (out / "journal.jsonl").write_text(json.dumps(first) + "\n")
    (out / "games/0002.seti").unlink()

    resumed = seti(tmp_path, "simulate", "--resume", *flags)

    assert resumed.returncode == 0, resumed.stderr
    assert "began with another version of greedy. This version's" in resumed.stderr
    assert journal(out)[0] == first
    combined = seti(tmp_path, "report", "out").stdout
    for text in (resumed.stdout, combined, (out / "report.html").read_text("utf-8")):
        assert "greedy played 1 of its 2 games in another version" in " ".join(text.split())
    rows = by_name(simulation(tmp_path, "--resume", *flags))
    assert [rows[name].get("updated_games") for name in ("greedy", "random")] == [1, None]
