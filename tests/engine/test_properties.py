"""Whole games under every check, at every decision. `make soak` plays many more."""

import pytest

import seti_engine as engine
from loadtest.soak.checked_game import play_checked
from loadtest.soak.invariants import copy_of
from loadtest.soak.playouts import SETTINGS, SOLO_SETTINGS, Playout, SoloPlayout, decisions
from tests.support.marks import slow_but

# Each pair of species at each table size under each preset. A third are plain starts.
GAMES = [number + len(SETTINGS) * (number % 3) for number in range(len(SETTINGS))]
QUICK_GAMES = GAMES[::13]
# Each pair of species, and each difficulty under each preset. Three quick ones have every species.
SOLO_GAMES = [11 * number + len(SOLO_SETTINGS) * (number % 3) for number in range(10)]
QUICK_SOLO_GAMES = [SOLO_GAMES[number] for number in (3, 4, 9)]


@pytest.mark.parametrize("number", slow_but(QUICK_GAMES, GAMES))
def test_every_decision_of_a_game_keeps_the_invariants_and_the_secrets(number, kind_of_state):
    # Through FastState each call converts a whole state, so the costly checks are spread out.
    every = 1 if kind_of_state == "messages" else 40
    reached = play_checked(Playout(number, 1 if number % 7 == 0 else 2), thorough_every=every)
    assert reached["twins"] > reached["thorough"] / 2


@pytest.mark.parametrize("number", slow_but(QUICK_SOLO_GAMES, SOLO_GAMES))
def test_so_does_every_decision_of_a_solo_game(number, kind_of_state):
    every = 1 if kind_of_state == "messages" else 40
    reached = play_checked(SoloPlayout(number), thorough_every=every)
    assert reached["twins"] > reached["thorough"] / 3


@pytest.mark.parametrize("number", slow_but([0, 42, 54], range(0, len(SETTINGS), 6)))
def test_saving_and_loading_at_every_decision_changes_nothing(number):
    state = Playout(number).start()
    loaded = copy_of(state)
    for actions, action in decisions(state, number):
        loaded = copy_of(loaded)
        assert engine.legal_actions(loaded) == actions
        assert engine.apply(loaded, action) == engine.apply(state, action)
    assert loaded.SerializeToString() == state.SerializeToString()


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
