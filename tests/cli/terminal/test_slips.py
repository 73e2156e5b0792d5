"""What forgives a person's slips in a game on this machine: undo, questions, and steady menus."""

import json
import re

import pytest

from seti_records import read_record, write_record
from seti_text import action_text
from tests.cli.terminal.opening import DEAL

FIRST_TURN = ("tuck 106", "y")
TO_VENUS = ["move 1.1 1.2", "move 1.2 1.3"]
GALILEO_MISSION = 4


@pytest.fixture
def saved(own_folder):
    """The actions after the two first tucks, and the draft."""

    def read():
        (save,) = own_folder.glob("*.json")
        game = json.loads(save.read_text())
        return game["actions"][2:], game["draft"]

    return read


@pytest.fixture
def by_hand(play):
    return lambda *typed: play(*DEAL, typed=[*FIRST_TURN, *typed], by_hand=True)


def test_a_skip_is_taken_back_and_the_turn_counts_once_its_end_is_confirmed(by_hand, saved):
    game = by_hand("move venus", "orbit", "skip", "undo", "tuck 137", "end", "n", "end", "")
    assert "Taken back: skip." in game.out
    assert game.out.count("End your turn?") == 2
    assert saved()[0][:5] == [*TO_VENUS, "orbit venus", "tuck 137", "end"]
    assert game.prose.count("tucks SETI Data Archive") == 1


def test_undo_takes_a_whole_route_back_and_stops_at_what_is_final(by_hand, saved):
    game = by_hand("move venus", "undo", "undo")
    assert "Earth → 1.2 → Venus, for 2 energy: 1 publicity" in game.out
    assert f"Taken back: {', '.join(TO_VENUS)}." in game.out
    assert "nothing to undo" in game.out
    assert saved() == ([], [])


def test_a_step_that_reveals_is_announced_and_makes_the_draft_final(by_hand, saved):
    game = by_hand("move venus", "buy deck", "undo", "buy deck", "y", "undo")
    assert game.prose.count('"buy deck" reveals something hidden') == 2
    assert "nothing to undo" in game.out
    assert saved() == ([*TO_VENUS, "buy deck"], [])


def test_a_resignation_drops_the_draft_and_is_told(by_hand):
    game = by_hand("move venus", "orbit", "resign", "y")
    assert "has resigned, and an autopilot passes" in game.prose


def test_a_draft_is_saved_and_can_be_taken_back_after_resuming(by_hand, play, saved):
    by_hand("move venus", "orbit")
    assert saved() == ([], [*TO_VENUS, "orbit venus"])
    assert "Taken back: orbit venus." in play("--resume", typed=["undo"], by_hand=True).out
    assert saved() == ([], TO_VENUS)
    play("--resume", typed=["orbit"])
    assert saved() == ([*TO_VENUS, "orbit venus"], [])


@pytest.mark.parametrize("line", ["launch", "buy deck", ""])
def test_a_saved_draft_that_was_changed_is_refused(by_hand, play, own_folder, line):
    by_hand("move venus")
    (save,) = own_folder.iterdir()
    save.write_text(text := save.read_text().replace(TO_VENUS[1], line))
    assert f'action 4, "{line}", is not legal' in play("--resume", by_hand=True).err
    assert save.read_text() == text


def test_piped_input_and_scripts_act_at_once(play, saved):
    piped = play(*DEAL, typed=["tuck 106", "move venus", "undo", "buy deck"])
    assert "piped input counts at once" in piped.out
    assert saved() == ([*TO_VENUS, "buy deck"], [])
    script = play(*DEAL, "--script", "-", typed=["tuck 106", "move venus", "undo"])
    assert "> move 1.1 1.2\n> move 1.2 1.3\n" in script.out
    assert "line 3: a script's actions count at once" in script.err


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("s", '"stars" or "species"'),
        ("st", "Stars"),
        ("t", '"techs" or "tiles"'),
        ("c 4", "Galileo"),
    ],
)
def test_an_abbreviation_that_fits_a_display_command_takes_no_action(by_hand, saved, line, answer):
    game = by_hand("move venus", "orbit", line)
    assert answer in game.out.split("A> ")[-2]
    assert saved() == ([], [*TO_VENUS, "orbit venus"])


@pytest.mark.parametrize("flags", [("--script", "-"), ()], ids=["script", "piped"])
def test_prepared_input_keeps_the_abbreviations_of_the_first_release(play, saved, flags):
    play(*DEAL, *flags, typed=["tuck 106", "move venus", "orbit", "s"])
    assert saved()[0][-1] == "skip"


def test_a_piped_abbreviation_that_fits_no_action_is_a_display_command(play):
    assert "Stars" in play(*DEAL, typed=["st"]).out.split("A> ")[-2]


def test_a_number_keeps_its_meaning_within_a_turn(by_hand, saved):
    # At first 4 is play 137, 5 is scan and 8 is move 1.1 1.2.
    game = by_hand("8", "8", "move venus", "5", "๔")
    assert '8 is "move 1.1 1.2", which is not legal now' in game.out
    assert '5 is "scan", which is not legal now' in game.out
    assert saved()[1] == [*TO_VENUS, "play 137"]


def test_numbers_start_again_with_each_turn(by_hand):
    game = by_hand("play 137", "end", "y")
    last_menu = game.out.rpartition("Choose a main action")[2]
    assert re.findall(r"^ +(\d+) [a-z]", last_menu, re.MULTILINE)[:3] == ["1", "2", "3"]


def test_an_exchange_that_only_loses_is_listed_only_by_actions(by_hand):
    menu, full = by_hand("actions").out.split("A> ")[-3:-1]
    assert "credits → energy" in menu
    assert not re.search("credits → credit|energy → energy", menu)
    assert "credits → credit" in full


@pytest.mark.parametrize(
    ("line", "answer"),
    [("move neptune", "can't pay for the way"), ("move comet", "move 1.1 2.7: Earth → 1.0")],
)
def test_a_place_with_no_route_or_several_is_not_flown_to(by_hand, saved, line, answer):
    assert answer in by_hand(line).prose
    assert saved() == ([], [])


def test_a_route_stops_for_a_missions_space_and_says_how_to_go_on(by_hand, saved):
    game = by_hand(f"play {GALILEO_MISSION}", "move 1.4", "cover", "move 1.3 1.4")
    assert "stops at Venus for a decision. After that, `move 1.3 1.4` goes on" in game.prose
    assert saved()[1] == ["play 4", *TO_VENUS, "cover 4 1", "move 1.3 1.4"]


@pytest.mark.slow
def test_a_hint_is_a_legal_way_on_from_the_draft_and_takes_no_action(by_hand, play, saved):
    game = by_hand("move venus", "hint")
    plan = re.search(r"would play: (.*?)\. A>", game.prose)[1].split(", ")
    assert saved() == ([], TO_VENUS)
    assert play("--resume", "--script", "-", typed=plan).err == ""
    assert saved()[0][: 2 + len(plan)] == [*TO_VENUS, *plan]


def test_the_prompt_speaks_thai(play):
    typed = ["tuck 106", "ใช่", "move ดาวศุกร์", "undo"]
    game = play(*DEAL, "--lang", "th", typed=typed, by_hand=True)
    assert "ย้อนกลับแล้ว: move 1.1 1.2" in game.out


@pytest.fixture
def record_path(play, tmp_path):
    path = tmp_path / "game.seti"
    flags = ("--species", "exertians,oumuamua", "--rules", "publisher,revision=1")
    play(*DEAL, *flags, "--record", path, "--script", "-", "--then", "random", typed=["1"])
    return path


@pytest.mark.slow
def test_a_game_goes_on_from_a_decision_of_a_record(play, record_path, own_folder):
    decisions = read_record(record_path).decisions
    number = next(n for n, made in enumerate(decisions, 1) if n > 30 and made.seat == 1)
    lines = [action_text(made.action) for made in decisions[:number]]
    game = play(record_path, "--at", number, "--name", "Bob", "--script", "-", typed=lines[-1:])
    assert game.err == ""
    (save,) = own_folder.glob("*.json")
    saved = json.loads(save.read_text())
    assert saved["actions"][:number] == lines
    assert [seat["name"] for seat in saved["seats"]] == ["medium", "Bob"]
    assert (saved["rules_revision"], saved["species"]) == (1, "exertians,oumuamua")


@pytest.mark.slow
def test_a_record_that_cannot_be_played_on_gets_one_line(play, record_path, own_folder):
    record = read_record(record_path)
    count = len(record.decisions)
    record.seed = record.salt = b""
    write_record(record, seedless := record_path.with_name("seedless.seti"))
    for arguments, complaint in [
        ((record_path, "--at", 0), f"this game has 1 to {count}"),
        ((record_path, "--at", count + 1), f"this game has 1 to {count}"),
        ((seedless, "--at", 1), "has no seed"),
        ((record_path,), "needs --at N"),
        (("--at", 1), "needs a record"),
        ((record_path, "--at", 1, "--seed", 1), "A record has its own"),
        ((record_path, "--at", 1, "--seat", 2), "no seat 2"),
    ]:
        game = play(*arguments)
        assert (game.status, game.err.count("\n")) == (1, 1)
        assert complaint in game.err
    assert not list(own_folder.glob("*.json"))
