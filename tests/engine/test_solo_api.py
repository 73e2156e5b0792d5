"""Asking for a solo game."""

import re
from pathlib import Path

import numpy as np
import pytest

import seti_engine as engine


def test_the_difficulty_is_a_part_of_the_rules():
    rules = engine.parse_rules("publisher")
    state = engine.new_game(seed=1, rules=rules, solo=np.int8(4))
    assert not rules.solo
    assert engine.rules_name(state.table.rules) == "publisher,solo=4"
    assert engine.new_game(1, 1, "publisher, solo=4") == state
    assert engine.new_game(seed=1, rules=state.table.rules, solo=4) == state


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"solo": 0}, "a difficulty of 1 to 5 stars, not '0'"),
        ({"solo": 6}, "1 to 5 stars, not '6'"),
        ({"solo": 2.5}, "1 to 5 stars, not '2.5'"),
        ({"solo": True}, "1 to 5 stars, not 'True'"),
        ({"rules": "house,solo=hard"}, "1 to 5 stars, not 'hard'"),
        ({"rules": engine.Rules(solo=9)}, "1 to 5 stars, not '9'"),
        ({"solo": 3, "players": 2}, "a solo game has 1 player, against the rival, not 2"),
        ({"rules": "solo=3", "players": 4}, "a solo game has 1 player"),
        ({"solo": 3, "rules": "solo=2"}, "the rules have solo=2, so the difficulty can't be 3"),
        ({"solo": 3, "rules": "revision=1"}, "revision 1 of the rules has no solo game"),
    ],
)
def test_what_is_no_solo_game_is_refused(arguments, message):
    with pytest.raises(engine.SetupError, match=message):
        engine.new_game(**arguments)


def test_other_games_have_nothing_of_it():
    state = engine.new_game(2, seed=1)
    fast = engine.FastState(state)
    assert not engine.facts(engine.view(state, 0)).HasField("solo")
    assert (fast.objectives(), fast.objectives_missing()) == ({}, 0)
    assert not engine.catalog(1).HasField("solo")


def test_a_clone_of_a_solo_game_goes_its_own_way():
    state = engine.new_game(seed=1, solo=5)
    fast = engine.FastState(state)
    assert fast.clone().playout(1) == fast.clone().playout(1)
    assert fast.to_state() == state


def test_the_manuals_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs" / "solo.md").read_text("utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], {})
    assert re.fullmatch(r"\[2, 1\] \d+\n", capsys.readouterr().out)
