import random

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import seti_engine as engine
import seti_learn
from seti_engine import FastState, IllegalActionError, SetiError, SetupError
from tests.learn.marks import warnings_fail

# An agent whose game is over rightly has no legal action.
pytestmark = [
    warnings_fail,
    pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros"),
]


def play(env, seed):
    """Each agent's rewards, and its last flags and info."""
    env.reset(seed=seed)
    rng, rewards, last = random.Random(seed), {agent: [] for agent in env.agents}, {}
    for agent in env.agent_iter():
        seen, reward, *last[agent] = env.last()
        rewards[agent].append(reward)
        legal = seen["action_mask"].nonzero()[0]
        assert (len(legal) == 0) == any(last[agent][:2])
        env.step(rng.choice(legal) if len(legal) else None)
    return [rewards[agent] for agent in env.possible_agents], last


@pytest.mark.parametrize(
    "settings", [{"players": 4}, {"solo": 3, "reward": "projected"}, {"max_decisions": 30}], ids=str
)
def test_pettingzoos_api_test(settings):
    api_test(seti_learn.env(**settings))


def test_pettingzoos_seed_and_render_tests(capsys):
    seed_test(lambda: pettingzoo.make("aec", "Seti-v1", players=2))
    render_test(seti_learn.env)
    assert "Round 1" in capsys.readouterr().out


def test_a_seed_deals_the_engines_game_and_decides_the_later_ones():
    def games(env):
        for seed in (7, None, None):
            env.reset(seed=seed)
            yield env.game.to_state().SerializeToString()

    settings = {"rules": "publisher", "species": "exertians,anomalies"}
    first, second = (list(games(seti_learn.env(3, **settings))) for _ in range(2))
    assert first == second
    assert len(set(first)) == 3
    assert first[0] == engine.new_game(3, 7, **settings).SerializeToString()


def test_each_agent_observes_its_own_seat_and_only_the_one_to_act_has_actions():
    env = seti_learn.env(3)
    env.reset(seed=1)
    game = FastState(engine.new_game(3, 1))
    for seat, agent in enumerate(env.agents):
        seen = env.observe(agent)
        assert np.array_equal(seen["observation"], seti_learn.observe(game.view(seat)))
        assert seen["action_mask"].any() == (seat == 0)


def test_rewards_by_rank_come_at_the_end_and_sum_to_zero():
    env = seti_learn.env(4)
    rewards, last = play(env, seed=3)
    scores = env.game.scores()
    assert len(set(scores)) > 2
    for seat, own in enumerate(scores):
        margin = sum(own > other for other in scores) - sum(own < other for other in scores)
        assert rewards[seat][-1] == pytest.approx(margin / 3)
        assert not any(rewards[seat][:-1])
        result = {"score": own, "rank": env.game.ranks()[seat]}
        assert last[f"player_{seat}"] == [True, False, result]


@pytest.mark.parametrize("reward", ["score", "projected"])
def test_the_other_rewards_sum_to_the_final_score(reward):
    env = seti_learn.env(2, reward=reward)
    rewards, _ = play(env, seed=3)
    assert list(map(sum, rewards)) == env.game.scores()
    assert any(rewards[0][:-1]) == (reward == "projected")


def test_a_game_is_truncated_at_its_limit():
    rewards, last = play(seti_learn.env(2, max_decisions=10), seed=1)
    assert sum(map(len, rewards)) == 10 + 2
    assert list(last.values()) == [[False, True, {}]] * 2


@pytest.mark.parametrize("action", [None, -1, engine.ACTION_COUNT, "pass", "illegal"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    env = seti_learn.env(2)
    env.reset(seed=1)
    if action == "illegal":
        action = env.last()[0]["action_mask"].argmin()
    with pytest.raises(IllegalActionError):
        env.step(action)
    assert env.game.to_state() == engine.new_game(2, 1)


def test_it_must_be_reset_before_a_game_and_after_one():
    env = seti_learn.env(2, max_decisions=1)
    with pytest.raises(SetiError, match="reset"):
        env.observe("player_0")
    play(env, seed=1)
    with pytest.raises(SetiError, match="reset"):
        env.step(0)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"players": 5}, "2 to 4 players"),
        ({"players": 2, "solo": 1}, "1 player"),
        ({"reward": "win"}, '"projected", not'),
        ({"species": "martians,anomalies"}, "unknown species"),
        ({"max_decisions": 0}, "from 1"),
        ({"render_mode": "rgb_array"}, '"ansi"'),
    ],
)
def test_bad_settings_are_refused_at_once(settings, complaint):
    with pytest.raises(SetupError, match=complaint):
        seti_learn.env(**settings)
