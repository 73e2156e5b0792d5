"""Whole games under every check, at every decision. `make soak` plays many more."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import seti_engine as engine
from tests.engine.checked_game import play_checked
from tests.engine.invariants import copy_of
from tests.engine.playouts import SETTINGS, Playout, decisions

# Each pair of species at each table size under each preset. A third are plain starts.
GAMES = [number + len(SETTINGS) * (number % 3) for number in range(len(SETTINGS))]
QUICK_GAMES = GAMES[::7]


@pytest.mark.parametrize(
    "number", [n if n in QUICK_GAMES else pytest.param(n, marks=pytest.mark.slow) for n in GAMES]
)
def test_every_decision_of_a_game_keeps_the_invariants_and_the_secrets(number, kind_of_state):
    # Through FastState each call converts a whole state, so the costly checks are spread out.
    every = 1 if kind_of_state == "messages" else 40
    reached = play_checked(number, thorough_every=every, revision=1 if number % 7 == 0 else 2)
    assert reached["twins"] > reached["thorough"] / 2


@pytest.mark.parametrize("number", range(0, len(SETTINGS), 6))
def test_saving_and_loading_at_every_decision_changes_nothing(number):
    state = Playout(number).start()
    loaded = copy_of(state)
    for actions, action in decisions(state, number):
        loaded = copy_of(loaded)
        assert engine.legal_actions(loaded) == actions
        assert engine.apply(loaded, action) == engine.apply(state, action)
    assert loaded.SerializeToString() == state.SerializeToString()


_DIGEST = """
import hashlib, random, seti_engine as engine
from tests.engine.playouts import Playout, decisions
digest = hashlib.sha256(engine.catalog().SerializeToString())
for number in range(0, 60, 6):
    state = Playout(number).start()
    for actions, action in decisions(state, number):
        digest.update(b"".join(actions.encoded))
        digest.update(b"".join(event.SerializeToString() for event in engine.apply(state, action)))
    sampled = engine.sample_state(engine.view(state, 0), random.Random(1))
    digest.update(state.SerializeToString() + sampled.SerializeToString())
print(digest.hexdigest())
"""


def test_a_seed_gives_the_same_game_under_any_hash_seed():
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", _DIGEST],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            cwd=Path(__file__).parents[2],
        )
        for hash_seed in ("0", "4242")
    }
    assert len(digests) == 1


def test_a_seed_gives_the_same_board_and_alien_decks_whatever_the_players_do():
    def alien_decks(play):
        state, decks = Playout(1).start(), {}
        for _, action in decisions(state, play):
            for event in engine.apply(state, action):
                if event.HasField("species_discovered"):
                    side = event.species_discovered.side - 1
                    decks[side] = state.hidden.alien_decks[side].cards[:5]
        return decks

    assert alien_decks(1) == alien_decks(2)
    assert len(alien_decks(1)) == 2
    two, four = (
        engine.new_game(2, 9, "house"),
        engine.new_game(4, 9, "publisher", "oumuamua,exertians"),
    )
    for part in ("solar_system", "sectors", "tech_stacks", "gold_tiles", "row"):
        assert getattr(two.table, part) == getattr(four.table, part)
