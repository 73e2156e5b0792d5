import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import seti_engine as engine
import seti_learn.openspiel
from seti_engine import SetupError


def after(decisions, name="python_seti(players=3)", seed=1):
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(seed)
    while state.is_chance_node() or (decisions := decisions - 1) >= 0:
        state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize(
    "parameters",
    [
        {"solo": 2, "reward": "projected"},
        pytest.param({}, marks=pytest.mark.slow),
        pytest.param(
            {"players": 2, "reward": "score", "rules": "publisher,revision=1"},
            marks=pytest.mark.slow,
        ),
    ],
    ids=str,
)
def test_openspiels_random_simulation_test(parameters):
    game = pyspiel.load_game("python_seti", parameters)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False, mask_test=True)


def test_the_chance_nodes_spell_the_engines_seed():
    game = pyspiel.load_game("python_seti(players=2,rules=publisher;revision:1)")
    state = game.new_initial_state()
    for byte in (1234).to_bytes(8):
        state.apply_action(byte)
    assert state.game.to_state() == engine.new_game(2, 1234, "publisher,revision=1")
    assert np.array_equal(state.observation_tensor(1), seti_learn.observe(state.game, 1))


@pytest.mark.parametrize("seat", range(3))
def test_a_resampled_state_keeps_what_one_seat_knows_and_nothing_else(seat):
    state, other = after(40), (seat + 1) % 3
    twin = state.resample_from_infostate(seat, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    for _ in range(2):
        assert twin.information_state_string(seat) == state.information_state_string(seat)
        assert twin.observation_string(seat) == state.observation_string(seat)
        assert twin.information_state_string(other) != state.information_state_string(other)
        twin = twin.resample_from_infostate(seat, random.Random(1).random)
    assert twin.current_player() == state.current_player()
    assert twin.history() == []
    assert twin.game.to_state().hidden.deck != state.game.to_state().hidden.deck


def test_an_information_state_recalls_the_way_to_a_position():
    start = after(3)
    free = [it for it in start.legal_actions() if engine.action_of(it).HasField("exchange")]
    firsts = [start.child(it) for it in free]
    ways = [first.child(it) for first in firsts for it in free if it in first.legal_actions()]
    # Some pairs of exchanges lead to the same position in either order.
    assert len({way.observation_string(0) for way in ways}) < len(ways)
    assert len({way.information_state_string(0) for way in ways}) == len(ways)


def test_asking_at_every_step_or_copying_changes_no_information_state():
    late = after(30)
    eager = late.get_game().new_initial_state()
    for action in late.history():
        eager.information_state_string(0)
        eager.clone().apply_action(eager.legal_actions()[0])
        eager.apply_action(action)
    for state in (eager, pickle.loads(pickle.dumps(late))):
        assert state.information_state_string(2) == late.information_state_string(2)


@pytest.mark.parametrize("decisions", [0, 25])
def test_openspiels_ismcts_chooses_a_legal_action(decisions):
    state, rng = after(decisions, "python_seti(players=2)"), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
    bot = ismcts.ISMCTSBot(state.get_game(), evaluator, 1.0, 30, random_state=rng)
    before = str(state)
    assert len(state.legal_actions()) > 1
    assert bot.step(state) in state.legal_actions()
    assert str(state) == before


@pytest.mark.slow
def test_openspiels_ismcts_plays_a_whole_game():
    game, rng = pyspiel.load_game("python_seti(players=2)"), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
    bot = ismcts.ISMCTSBot(game, evaluator, 1.0, 3, random_state=rng)
    state = after(0, str(game))
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.game.is_over()
    assert sum(state.returns()) == 0


def test_openspiels_environment_for_reinforcement_learning_takes_it():
    env = rl_environment.Environment("python_seti", players=2)
    step = env.reset()
    step = env.step([step.observations["legal_actions"][0][0]])
    assert step.observations["current_player"] == 1
    assert len(step.observations["info_state"][1]) == seti_learn.OBSERVATION_SIZE


def test_bad_parameters_are_refused():
    with pytest.raises(SetupError, match="2 to 4 players"):
        pyspiel.load_game("python_seti(players=5)")
