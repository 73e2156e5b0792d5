"""The tools for search bots, and the opponents for people that play by the quick policy."""

import subprocess
import sys
from random import Random
from statistics import mean

import pytest

import seti_engine as engine
from loadtest.soak.playouts import Playout, SoloPlayout, decisions
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION
from seti_bots import candidate_turns, evaluate, load_bot, play_game, quick_action, quick_playout
from seti_engine import FastState, SetiError

# Between them they have every species, table size, preset and difficulty.
GAMES = [*map(Playout, range(0, 60, 7)), *map(SoloPlayout, range(0, 100, 22)), Playout(53, 1)]


def fresh(seed=1, players=4, rules="publisher"):
    return FastState(engine.new_game(players, seed, rules))


def positions(game):
    """Those of a game of erratic players, who get where the bots never would."""
    state = game.start()
    for _, action in decisions(state, game.number):
        yield FastState(state)
        engine.apply(state, action)


def twin_of(state, seat, rng):
    return FastState.sample(state.view(seat), rng)


def kind_of(action_id):
    return engine.action_of(action_id).WhichOneof("kind")


@pytest.mark.parametrize("rng", [None, Random(1)], ids=["plain", "varied"])
def test_four_copies_of_the_quick_policy_score_well_over_a_hundred(rng):
    assert mean(mean(quick_playout(fresh(seed), rng)) for seed in range(8)) > 125


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_quick_policy_answers_any_decision_from_the_view_alone_and_ends_the_game(game):
    rng = Random(game.number)
    for number, state in enumerate(positions(game)):
        if rng.random() < 0.2:
            action = quick_action(state)
            assert action in state.legal_ids()
            assert quick_action(twin_of(state, state.to_act(), rng)) == action
        if number % 500 == 0:
            assert quick_playout(state, rng) == state.scores()
            assert state.is_over()


def test_a_generator_varies_playouts_and_repeats_them():
    first, again, other = (quick_playout(fresh(), Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("game", GAMES[::4], ids=repr)
def test_each_candidate_is_a_turn_of_the_seat_that_leads_to_its_state(game):
    rng, tried = Random(game.number), set()
    for state in positions(game):
        if rng.random() > 0.04:
            continue
        tried.add(is_main := state.table.prompt.kind == PROMPT_KIND_MAIN_ACTION)
        before, turns = state.to_state(), candidate_turns(state)
        assert state.to_state() == before
        assert [turn.value for turn in turns] == sorted((t.value for t in turns), reverse=True)
        assert len({turn.ids for turn in turns}) == len(turns) > 0
        assert is_main or len(turns) == 1
        for turn in turns:
            replayed = state.clone()
            assert turn.ids
            for action in turn.ids:
                assert replayed.to_act() == state.to_act()
                replayed.apply(action)
            assert replayed.to_state() == turn.state.to_state()
    assert tried == {True, False}


def test_the_candidates_cover_the_main_actions_and_hand_the_turn_on():
    state = fresh()
    while state.table.prompt.kind != PROMPT_KIND_MAIN_ACTION:
        state.apply(quick_action(state))
    turns = candidate_turns(state)
    kinds = [{kind_of(action) for action in turn.ids} for turn in turns]
    assert {"launch", "scan", "play_card", "pass_round"} <= set().union(*kinds)
    for turn, its_kinds in zip(turns, kinds, strict=True):
        assert "pass_round" in its_kinds or turn.state.to_act() != state.to_act()


def test_the_evaluation_reads_the_view_alone_and_ends_as_the_score():
    state, rng = fresh(players=2), Random(1)
    while not state.is_over():
        if rng.random() < 0.05:
            assert evaluate(twin_of(state, 1, rng), 1) == pytest.approx(evaluate(state, 1))
        state.apply(quick_action(state))
    assert [evaluate(state, seat) for seat in (0, 1)] == state.scores()
    assert 100 < evaluate(fresh(), 0) < 300


def test_in_a_solo_game_the_evaluation_is_the_lead_over_the_rival():
    state = fresh(players=1, rules="house,solo=3")
    while not state.is_over():
        before = state.clone()
        state.apply(quick_action(state))
    own, rivals = state.scores()
    assert evaluate(state, 0) == own - rivals
    # The rival may still have turns to take, so the last estimate is only near that.
    assert abs(evaluate(before, 0) - (own - rivals)) < rivals / 2


def finished():
    quick_playout(state := fresh(players=2))
    return state


@pytest.mark.parametrize(
    ("misuse", "complaint"),
    [
        (lambda: quick_action(fresh().to_state()), "expected a FastState, not GameState"),
        (lambda: quick_playout(fresh().view(0)), r"FastState.sample\(view, rng\)"),
        (lambda: candidate_turns(None), "expected a FastState"),
        (lambda: evaluate(fresh().to_state(), 0), "expected a FastState"),
        (lambda: quick_playout(fresh(), 1), "expected a random.Random"),
        (lambda: quick_action(fresh(), Random), "expected a random.Random"),
        (lambda: quick_action(finished()), "the game is over"),
        (lambda: candidate_turns(finished()), "the game is over"),
        (lambda: evaluate(fresh(), 4), "seats 0 to 3, not 4"),
        (lambda: evaluate(fresh(), "0"), "expected an integer"),
        (lambda: evaluate(fresh(players=1, rules="house,solo=1"), 1), "the rival has no"),
    ],
)
def test_misuse_is_explained(misuse, complaint):
    with pytest.raises(SetiError, match=complaint):
        misuse()


def test_importing_the_package_loads_none_of_the_tools():
    program = "import seti_bots, sys; print([m for m in sys.modules if 'playouts' in m])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


@pytest.mark.slow
@pytest.mark.parametrize(("level", "low", "high"), [("easy", 85, 120), ("medium", 125, 165)])
def test_a_level_has_its_strength(level, low, high):
    make = load_bot(level)
    games = [play_game([make() for _ in range(4)], seed=n, rules="publisher") for n in range(4)]
    assert low < mean(mean(game.scores) for game in games) < high


def test_hard_is_search():
    assert type(load_bot("hard")()) is type(load_bot("search")())
