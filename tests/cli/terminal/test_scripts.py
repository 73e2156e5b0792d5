import json
import re
import sys
from itertools import pairwise

import pytest

import seti_engine as engine
from loadtest.soak.playouts import eager_game
from seti_cli.main import main
from seti_records import action_text, read_record
from tests.cli.terminal.opening import DEAL, EXAMPLE, TO_VENUS

TEXT = EXAMPLE.read_text()


def played(game):
    return re.findall(r"^> (.*)", game.out, re.MULTILINE)


def test_the_example_plays_its_round_and_a_bot_finishes(play, tmp_path, own_folder):
    record = tmp_path / "game.seti"
    game = play("--script", EXAMPLE, "--then", "random", "--name", "Ada", "--record", record)
    assert (game.status, game.err) == (0, "")
    assert "Ada completes the mission Venus Exploration Program" in game.prose
    assert "Final scores" in game.out
    own = [action_text(d.action) for d in read_record(record).decisions if d.seat == 0]
    commands = [line for line in played(game) if line != "map"]
    assert "orbit venus" in commands
    assert own[: len(commands)] == commands
    assert not own_folder.exists()


def test_a_script_may_leave_out_the_pause_before_a_rotation(play):
    commands = [action_text(action) for action in eager_game(engine.new_game(2, seed=3))]
    pause = list(pairwise(commands)).index(("proceed", "end"))
    script = ["seed 3", "players 2", *commands[:pause], "end"]
    assert played(play("--humans", 2, "--script", "-", typed=script)) == commands[: pause + 2]


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.upper().encode(),
        TEXT.replace(" ", " \t\u00a0").replace("\n", " \n  ").encode(),
        TEXT.replace("A scripted", "Un écrit").encode("cp1252"),
        TEXT.replace("end\n", "\x1b[32mend\x1b[0m\n").encode(),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "capitals", "spaces", "cp1252", "colours"],
)
def test_how_a_script_was_saved_makes_no_difference(play, data):
    expected = play("--script", EXAMPLE)
    game = play("--script", "-", typed=data)
    assert game.status == 0
    assert game.out.partition("To go on")[0] == expected.out.partition("To go on")[0]


def test_an_illegal_line_stops_with_its_number_and_the_choices(play):
    game = play(*DEAL, "--script", "-", typed=["# a comment", "tuck 106", "", "land mars", "scan"])
    assert game.status == 1
    assert game.err.startswith('seti play: standard input, line 4: "land" is not legal now')
    assert re.search(r"legal choices are: .*play 33, .*scan, .*move 1.1 1.2", game.err)
    assert played(game) == ["tuck 106"]


def test_a_script_that_runs_out_can_be_taken_over_by_hand(play):
    game = play(*DEAL, "--script", "-", typed=TO_VENUS)
    assert game.status == 0
    assert "--then BOT would finish it" in game.prose
    assert re.search(r"Venus 5 orbit A", play("--resume").out)


def test_a_saved_games_actions_are_a_script_for_all_its_seats(play, tmp_path):
    save = tmp_path / "game.json"
    first = play("--script", EXAMPLE, "--then", "random", "--save", save)
    actions = json.loads(save.read_text())["actions"]
    again = play("--humans", 2, "--seed", 2, "--script", "-", typed=[*actions, "scan"])
    assert played(again) == actions
    assert again.prose.count("orbits Venus") == first.prose.count("orbits Venus")
    assert f"line {len(actions) + 1} and on are not played" in again.prose
    totals = [re.search(r"\nTotal(.*)", game.out)[1].split() for game in (first, again)]
    assert totals[0] == totals[1]


def test_flags_override_a_scripts_set_up(play):
    game = play("--script", "-", "--rules", "publisher", typed=["rules house", "bots random"])
    assert "follows the publisher's rules" in game.out


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"\n\nseed seven", 'line 3: "seed" needs a whole number'),
        (b"seed 1\nseed 2", 'line 2: "seed" is set twice'),
        (b"rules hous", "line 1:"),
        (b"bots exec:true", "line 1: a script's bots are random"),
        (b"bots random\n1\nseed 2", 'line 3: "seed" belongs above the first command'),
        (b"# nothing\n", "has no commands"),
        (b"\x00\x01\x02", "is not a script"),
        (b"#" * 2_000_000, "is not a script"),
    ],
    ids=range(8),
)
def test_a_faulty_script_is_refused(play, data, complaint):
    game = play("--script", "-", typed=data)
    assert game.status == 1
    assert complaint in game.err


def test_a_closed_standard_input_is_named(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["play", "--script", "-"]) == 1
    assert "standard input is closed" in capsys.readouterr().err


def test_a_missing_script_is_named(play):
    assert "can't read the script nowhere.txt" in play("--script", "nowhere.txt").err
