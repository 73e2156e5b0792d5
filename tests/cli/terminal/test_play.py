import json
import re
import signal
import subprocess
import sys

import pytest

from seti_cli.drawing.table import PANELS
from seti_records import read_record, verify_record
from tests.cli.terminal.opening import DEAL, TO_VENUS

# Wherever it is legal, one of these gets on with the game.
GET_ON = ["pass", "y", "keep 0", "1"] * 30


def saved_actions(folder):
    (save,) = folder.glob("*.json")
    return json.loads(save.read_text())["actions"]


def test_with_no_arguments_a_game_against_bots_starts(play):
    game = play()
    assert game.status == 0
    assert re.search(r"B medium .*\nC medium#2 ", game.out)
    assert "differ from the publisher's: - Each player starts with a probe" in game.prose
    assert "Choose a card to tuck" in game.out


def test_the_publishers_rules_have_no_differences(play):
    assert "follows the publisher's rules" in play(*DEAL, "--rules", "publisher").out


def test_actions_are_chosen_by_command_or_number_and_told_in_sentences(play, own_folder):
    game = play(*DEAL, typed=["TUCK  106", "mo 1.2", "move venus", "orb", "1"])
    assert "Orbit Venus, for 1 credit and 1 energy: 6 vp, a tuck, 3 vp 6 pass" in game.prose
    assert "Ada pays 1 credit and 1 energy; orbits Venus" in game.prose
    assert "random tucks" in game.prose
    actions = saved_actions(own_folder)
    assert actions[2:] == ["move 1.1 1.2", "move 1.2 1.3", "orbit venus", "tuck 4"]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("scna", 'Did you mean "scan"?'),
        ("hepl", 'Did you mean "help"?'),
        ("land", "it needs a probe at a planet"),
        ("move", "From Earth to 1.2"),
        ("137", "4 play 137 Play SETI Data Archive"),
        ("card hubbel space telescope", 'Did you mean "card hubble space telescope"?'),
        ("\x1b[2J", "is not an action"),
    ],
)
def test_a_slip_gets_advice_and_another_try(play, own_folder, line, answer):
    game = play(*DEAL, typed=["tuck 106", line, "scan"])
    assert answer in " ".join(game.out.split("A> ")[2].split())
    assert "\x1b" not in game.out
    assert saved_actions(own_folder)[2:] == ["scan"]


def test_looking_changes_nothing(play, own_folder):
    looks = [*PANELS, "actions", "card 12", "log", "log all", "rules", "help"]
    game = play(*DEAL, typed=[*looks, "quit"])
    answers = game.out.split("A> ")[1:-1]
    assert len(answers) == len(looks)
    assert not any("is not a" in answer for answer in answers)
    assert "Europa Clipper" in answers[looks.index("card 12")]
    assert "Triton" in answers[looks.index("planets")]
    assert saved_actions(own_folder) == []


def test_passing_and_resigning_are_confirmed(play, own_folder):
    game = play(*DEAL, typed=["tuck 106", "pass", "", "resign", "no", "pass", "y"])
    assert game.out.count("Pass for the rest of round 1? [y/N]") == 2
    assert "Resign, and rank last? [y/N]" in game.out
    assert saved_actions(own_folder)[2:] == ["pass"]


def test_a_player_who_resigns_ranks_last(play):
    game = play(*DEAL, typed=[*TO_VENUS, "resign", "y"])
    assert re.search(r"Rank +resigned +1\n", game.out)
    assert "random wins" in game.out


def test_a_whole_game_ends_with_its_scores_and_a_record(play, own_folder):
    game = play(*DEAL, typed=[*TO_VENUS, *GET_ON])
    assert game.status == 0
    assert re.search(r"\nOrbits +9 ", game.out)
    (file,) = own_folder.iterdir()
    assert f"seti replay {file}" in game.out
    record = read_record(file)
    verify_record(record)
    assert list(record.names) == ["Ada", "random"]
    assert re.search(rf"\nTotal +{record.results[0].score} +{record.results[1].score}\n", game.out)


def test_the_end_of_input_saves_the_game_and_it_resumes(play, own_folder):
    left = play(*DEAL, typed=TO_VENUS)
    (save,) = own_folder.iterdir()
    assert (left.status, left.err) == (0, "")
    assert left.out.endswith(f"To go on:\n  seti play --resume {save}\n")
    before = saved_actions(own_folder)
    resumed = play("--resume", typed=["play 137"])
    tables = [
        game.out.rpartition("── Gold tiles")[2].split("── What has") for game in (left, resumed)
    ]
    assert "Venus 5 orbit A" in tables[0][0]
    assert tables[0][0] == tables[1][0]
    assert saved_actions(own_folder) == [*before, "play 137"]


def test_ctrl_c_saves_the_game(own_folder):
    command = [sys.executable, "-m", "seti_cli", "play", *DEAL]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes, encoding="utf-8") as game:
        game.stdin.write("tuck 106\n")
        game.stdin.flush()
        assert any("Choose a main action" in line for line in game.stdout)
        game.send_signal(signal.SIGINT)
        assert "seti play --resume" in game.stdout.read()
        assert (game.wait(), game.stderr.read()) == (130, "")
    assert len(saved_actions(own_folder)) == 2


def test_friends_see_only_their_own_hands(play):
    game = play("--humans", 2, "--name", "Ada,สมชาย", "--seed", 2, typed=["", "tuck 106", "", "1"])
    _, ada, somchai, last = game.out.split("Pass the keyboard to ")
    assert ada.startswith("Ada.")
    assert somchai.startswith("สมชาย.")
    assert "Galileo Mission" in ada
    assert "Galileo Mission" not in somchai + last
    assert "Ada tucks Strategic Planning" in somchai


def test_a_bot_whose_search_comes_up_empty_fails_and_does_not_hang(play, tmp_path):
    bot = tmp_path / "empty.py"
    bot.write_text("class Empty:\n    def choose(self, view, actions):\n        next(iter([]))\n")
    game = play("--bots", bot, "--seed", 2, typed=["tuck 106"])
    assert game.status == 1
    assert "failed: StopIteration" in game.err


def test_a_quoted_comma_belongs_to_its_bots_command(play):
    bot = "exec:sh -c 'while read -r line; do echo 0; done # first, always'"
    game = play("--bots", f"{bot},random", "--seed", 2, typed=["tuck 106"])
    assert (game.status, game.err) == (0, "")
    assert "Choose a main action" in game.out


def test_a_game_resumed_through_a_link_is_saved_in_the_linked_file(play, tmp_path):
    save, link = tmp_path / "game.json", tmp_path / "link.json"
    play("--bots", "random", "--seed", 2, "--save", save)
    link.symlink_to(save)
    play(link, typed=["tuck 106"])
    assert link.is_symlink()
    assert "tuck 106" in save.read_text()


def test_a_failing_bot_leaves_a_save_that_does_not_run_it_unasked(play, tmp_path):
    bot, save = tmp_path / "broken.py", tmp_path / "game.json"
    bot.write_text("class Broken:\n    def choose(self, view, actions):\n        return 1 / 0\n")
    game = play("--bots", bot, "--seed", 2, "--save", save, typed=["tuck 106"])
    assert game.status == 1
    assert "failed: ZeroDivisionError" in game.err
    assert f"--resume {save} --bots {bot}" in game.out
    assert "If you trust them" in play(save).err
    assert "Choose a main action" in play(save, "--bots", "random").out


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda text: text[:100], "is cut short"),
        (lambda text: "[]", "not a saved game"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "Upgrade seti"),
        (lambda text: text.replace('revision": ', 'revision": 99'), "Upgrade seti"),
        (lambda text: text.replace('"seats"', '"chairs"'), 'damaged at "seats"'),
        (lambda text: text.replace("tuck 106", "tuck 1"), 'action 1, "tuck 1", is not legal'),
    ],
)
def test_a_bad_save_is_refused_and_left_as_it_is(play, tmp_path, change, complaint):
    save = tmp_path / "game.json"
    play(*DEAL, "--save", save, typed=["tuck 106"])
    save.write_text(text := change(save.read_text()))
    game = play("--resume", save)
    assert game.status == 1
    assert complaint in game.err
    assert save.read_text() == text


def test_a_servers_settings_in_the_shell_do_not_reach_a_local_game(play, monkeypatch):
    monkeypatch.setenv("SETI_REDIS", "redis://127.0.0.1:1")
    monkeypatch.setenv("SETI_TOKEN", "for-another-server")
    assert "Choose a card to tuck" in play(*DEAL).out


@pytest.mark.parametrize("flag", ["--save", "--record"])
def test_a_new_game_does_not_overwrite_a_file(play, tmp_path, flag):
    (tmp_path / "notes").write_text("mine")
    assert "exists" in play(*DEAL, flag, tmp_path / "notes").err
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--bots gredy", 'Did you mean "greedy"?'),
        ("--players 5", "2 to 4 players"),
        ("--players 2 --bots random,random", "too few seats"),
        ("--players 2 --seat 2", "no seat 2"),
        ("--server 127.0.0.1:1 --players 7", "2 to 4 players"),
        ("--record .", "it is a folder"),
        ("--record no/such/game.seti", "can't write"),
        ("--record game --save game", "the same file"),
        ("--join abc", "Give --server"),
        ("--then random", "Give --script"),
        ("--resume", "no saved game"),
        ("--resume x.json --seed 0", "--seed is for a new game"),
        ("--server 127.0.0.1:1 --humans 2", "Leave out --server"),
        ("--server 127.0.0.1:1 --matchmake --create", "choose one of"),
        ("--server 127.0.0.1:1 --seed 1", "--create"),
    ],
)
def test_flags_that_make_no_sense_get_one_line(play, own_folder, flags, complaint):
    game = play(*flags.split())
    assert (game.status, game.out) == (1, "")
    assert complaint in game.err
    assert game.err.count("\n") == 1
    assert not own_folder.exists()


def test_a_script_does_not_begin_if_its_save_cannot_be_written(play, tmp_path):
    game = play(*DEAL, "--script", "-", "--save", tmp_path / "typed" / "x", typed=["tuck 106"])
    assert (game.status, "tuck 106" in game.out) == (1, False)
    assert "can't save" in game.err


def test_the_seat_flag_puts_bots_first(play):
    game = play(*DEAL, "--players", 3, "--seat", 2)
    assert re.search(r"A random .*\nB random#2 .*\nC Ada .*to act", game.out)


def test_people_without_names_are_numbered_in_the_language_of_the_table(play):
    assert "ผู้เล่นคนที่ 1" in play("--humans", 2, "--lang", "th").out
