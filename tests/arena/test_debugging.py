"""From a game of a tournament back into the bot that played it."""

import json
import shutil

import pytest

from seti_cli.main import main
from seti_records import read_record
from tests.arena.running import read_csv, seti, tournament, with_bots

pytestmark = pytest.mark.slow

MOODY = """
import random
from pathlib import Path

class Moody:
    def __init__(self, step):
        self.mood = step + int(Path("mood.txt").read_text()) + random.randrange(99)
    def on_start(self, seat, seed):
        self.rng = random.Random(seed)
    def on_events(self, events):
        self.mood += len(events) ** 2
    def on_clock(self, seconds_left, increment):
        self.mood += int(increment)
    def choose(self, view, actions):
        self.mood += self.rng.randrange(99) + random.randrange(99) + hash("probe")
        return actions[self.mood % len(actions)]
"""
CUP = """
games = 2
seed = 3
replays = 0
startup_timeout = 200
[[entrant]]
name = "Moody"
bot = "moody.py"
options = { step = 7 }
[[entrant]]
name = "greedy"
bot = "players.py:Raises"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("debugged")
    (folder / "bots").mkdir()
    for name, text in {"moody.py": MOODY, "mood.txt": "5", "cup.toml": CUP}.items():
        (with_bots(folder / "bots") / name).write_text(text)
    tournament(folder, "bots/cup.toml", "--out", "out")
    return folder


def decisions(folder, game, name):
    record = read_record(folder / f"out/games/{game:04}.seti")
    return [n for n, made in enumerate(record.decisions, 1) if record.names[made.seat] == name]


def ask(folder, file, at, *flags):
    done = seti(folder, "replay", file, "--at", at, "--json", "--ask", *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(autouse=True)
def no_hash_seed(monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)


@pytest.mark.parametrize("game", [1, 2])
def test_an_entrant_repeats_every_choice_of_its_game(folder, game):
    told = ask(folder, f"out/games/{game:04}.seti", decisions(folder, game, "Moody")[-1], "moody")
    assert told["asked"]["answer"] == told["played"]
    assert told["asked"]["earlier_differences"] == []
    rows = read_csv(folder / "out/games.csv")
    (row,) = (row for row in rows if (row["game"], row["name"]) == (str(game), "Moody"))
    assert told["asked"]["bot_seed"] == int(row["bot_seed"])


@pytest.mark.parametrize("flags", [("--option", "step=8"), ("--bot-seed", 0)])
def test_another_option_or_seed_is_seen_to_play_otherwise(folder, flags):
    told = ask(folder, "out/games/0001.seti", decisions(folder, 1, "Moody")[-1], "Moody", *flags)
    assert told["asked"]["earlier_differences"]


def test_a_crash_is_repeated_with_its_traceback(folder):
    third = decisions(folder, 2, "greedy")[2]
    flags = ("out/games/0002.seti", "--at", third, "--ask")
    done = seti(folder, "replay", *flags, "bots/players.py:Raises")
    assert done.returncode == 1
    assert "in fail\n" in done.stderr
    assert f"failed at decision {third}: ValueError" in done.stderr
    assert "\x1b" not in done.stderr
    # The folder gives this name to the same bot, but can't take it from the built-in one.
    assert seti(folder, "replay", *flags, "greedy").returncode == 0


def test_an_entrant_that_cannot_be_loaded_is_placed(folder, tmp_path):
    shutil.copytree(folder / "out", tmp_path / "out")
    (tmp_path / "bots").mkdir()
    done = seti(tmp_path, "replay", "out/games/0001.seti", "--at", 1, "--ask", "Moody")
    assert 'bots, where the entrant runs: no bot file "moody.py"' in done.stderr


def test_a_record_away_from_its_folder_gets_seed_zero(folder):
    shutil.copy(folder / "out/games/0001.seti", folder)
    assert ask(folder, "0001.seti", 1, "random")["asked"]["bot_seed"] == 0


@pytest.mark.parametrize(
    ("bot", "place"),
    [("Raises", "fail"), ("FailsToStart", "on_start"), ("FailsAfterTheEnd", "on_end")],
)
def test_simulate_prints_one_traceback_and_fails(tmp_path, bot, place):
    flags = ("--bots", f"players.py:{bot},random", "--games", 4, "--json")
    done = seti(with_bots(tmp_path), "simulate", *flags)
    assert done.returncode == 1
    assert done.stderr.count("Traceback") == done.stderr.count(f", in {place}\n") == 1
    assert json.loads(done.stdout)["games"] == 4


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("tournament --bots pilot.py random", "--bots pilot.py,random."),
        ("tournament --bots a.py, new=b.py greedy --games 2", "--bots a.py,new=b.py,greedy."),
        ("simulate --bots random random", "--bots random,random."),
        ("play --bots greedy search", "--bots greedy,search."),
        ("simulate --bots random,exec:python3 bot.py", "--bots 'random,exec:python3 bot.py'."),
        ("tournament cup.tml", 'Did you mean "cup.toml"?'),
        ("play --resume cup.tml", 'Did you mean "cup.toml"?'),
        ("play --script cup.tml", 'Did you mean "cup.toml"?'),
        ("replay ../out/results.json", "not the record of a SETI game"),
        ("replay ../out/tournament.json", "not the record of a SETI game"),
    ],
)
def test_a_slip_gets_the_way_out(folder, monkeypatch, capsys, command, advice):
    monkeypatch.chdir(folder / "bots")
    assert main(command.split())
    (line,) = capsys.readouterr().err.splitlines()
    assert advice in line
