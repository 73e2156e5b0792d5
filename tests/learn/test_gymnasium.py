import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import seti_engine as engine
from seti_bots import Bot, BotSpecError, load_bot, play_game
from seti_engine import IllegalActionError, SetupError
from seti_learn import GymnasiumEnv, action_mask, observe
from tests.learn.marks import warnings_fail

ID = "seti_learn:Seti-v1"


class FirstBot(Bot):
    def choose(self, view, actions):
        return min(actions, key=engine.action_id)


class Witness(FirstBot):
    """Notes every call in one list."""

    calls = []  # noqa: RUF012

    def on_start(self, seat, seed):
        self.calls.append((seat, seed))

    def on_events(self, events):
        self.calls.append(list(events))

    def on_end(self, view):
        self.calls.append(view)

    def close(self):
        self.calls.append("close")


@pytest.fixture
def witness():
    Witness.calls.clear()
    return f"{__name__}:Witness"


def play(env, seed):
    """As FirstBot. Returns the rewards and the last info."""
    (observation, info), rewards, terminated = env.reset(seed=seed), [], False
    game = env.unwrapped.game
    while not terminated:
        assert game.to_act() == env.unwrapped.seat
        assert np.array_equal(observation, observe(game))
        assert np.array_equal(info["action_mask"], action_mask(game))
        observation, reward, terminated, _, info = env.step(info["action_mask"].argmax())
        rewards.append(reward)
    return rewards, info


@warnings_fail
@pytest.mark.parametrize("settings", [{}, {"solo": 2, "reward": "projected"}], ids=str)
def test_gymnasiums_own_checks(settings):
    check_env(gymnasium.make(ID, **settings).unwrapped)


def test_an_episode_is_the_game_that_play_game_plays(witness):
    env = gymnasium.make(ID, opponents=[witness, "random"], seat=1, reward="score")
    rewards, info = play(env, seed=5)
    calls, Witness.calls = Witness.calls, []

    game = play_game([load_bot("random")(), FirstBot(), Witness()], seed=5)
    assert env.unwrapped.game.to_state() == game.state
    assert calls == Witness.calls
    assert rewards[-1] == sum(rewards) == info["score"] == game.scores[1]
    assert info["rank"] == game.ranks[1]


def test_projected_rewards_sum_to_the_score_and_the_rival_can_win():
    rewards, info = play(GymnasiumEnv(solo=1, reward="projected"), seed=1)
    assert sum(rewards) == info["score"]
    assert any(rewards[:-1])
    assert play(GymnasiumEnv(solo=5), seed=1)[0][-1] == -1


def test_the_seat_is_drawn_for_each_episode_and_its_seed_is_told():
    env = GymnasiumEnv("random,random")
    infos = [env.reset(seed=1)[1], *(env.reset()[1] for _ in range(20))]
    assert {info["seat"] for info in infos} == {0, 1, 2}
    assert env.game.to_state().hidden.secret == engine.seed_bytes(infos[-1]["seed"])
    assert env.action_masks().dtype == bool
    assert np.array_equal(env.action_masks(), infos[-1]["action_mask"])


def test_the_bots_of_an_unfinished_game_are_closed(witness):
    env = GymnasiumEnv(witness)
    env.reset()
    env.reset()
    env.close()
    env.close()
    assert Witness.calls.count("close") == 2


@pytest.mark.parametrize(("reward", "worst"), [("rank", -1), ("score", 0), ("projected", 0)])
def test_an_illegal_action_forfeits_with_the_worst_return(reward, worst):
    env = GymnasiumEnv("random,random", reward=reward)
    env.reset(seed=1)
    first = env.step(env.action_masks().argmax())[1]
    _, last, terminated, truncated, info = env.step(env.action_masks().argmin())
    assert (first + last, terminated, truncated) == (worst, True, False)
    assert (info["illegal_action"], info["rank"], info["action_mask"].any()) == (True, 3, False)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_it_can_raise_instead_and_always_does_for_what_is_no_action():
    strict, usual = GymnasiumEnv(solo=1, illegal="raise"), GymnasiumEnv(solo=1)
    strict.reset(seed=1)
    usual.reset(seed=1)
    for env, action in (strict, strict.action_masks().argmin()), (usual, -1), (usual, "pass"):
        with pytest.raises(IllegalActionError):
            env.step(action)
    assert strict.game.to_state() == usual.game.to_state() == engine.new_game(seed=1, solo=1)


def test_an_episode_is_truncated_at_its_limit():
    assert gymnasium.spec("Seti-v1").max_episode_steps == 10_000
    env = gymnasium.make(ID, solo=1, max_episode_steps=1)
    assert env.step(env.reset(seed=1)[1]["action_mask"].argmax())[2:4] == (False, True)


def run_vector(mode, **vector_kwargs):
    envs = gymnasium.make_vec(ID, 2, mode, vector_kwargs, opponents="random", reward="score")
    try:
        _, info = envs.reset(seed=1)
        scores = []
        while len(scores) < 4:
            assert np.array_equal(envs.call("action_masks"), info["action_mask"])
            _, rewards, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
            assert "illegal_action" not in info
            scores += rewards[terminated].tolist()
        return scores
    finally:
        envs.close()


def test_a_vector_environment_plays_the_games_of_single_ones():
    singles = [play(GymnasiumEnv("random", reward="score"), seed)[1]["score"] for seed in (1, 2)]
    assert sorted(run_vector("sync")[:2]) == sorted(singles)


@pytest.mark.slow
def test_one_in_processes_plays_the_same_games():
    # Other tests have used gRPC in this process, which doesn't survive a fork.
    assert run_vector("async", context="spawn") == run_vector("sync")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"opponents": "gredy"}, 'Did you mean "greedy"'),
        ({"opponents": []}, "1 to 3 opponents"),
        ({"opponents": ["random"] * 4}, "1 to 3 opponents"),
        ({"opponents": "random", "solo": 1}, "against the rival"),
        ({"seat": 2}, "0 to 1, not 2"),
        ({"illegal": "ignore"}, '"forfeit" or "raise"'),
    ],
)
def test_bad_settings_are_refused_at_once(settings, complaint):
    with pytest.raises((SetupError, BotSpecError), match=complaint):
        GymnasiumEnv(**settings)
