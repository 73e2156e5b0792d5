"""Under revision 1, every decision goes exactly as it does in the first release."""

import pickle
import random
import subprocess
from pathlib import Path

import pytest

import seti_engine as engine
from loadtest import release
from loadtest.soak.playouts import SETTINGS, Playout, decisions, eager_action, noisy_greedy

pytestmark = pytest.mark.slow
ORACLE = Path(__file__).with_name("oracle.py")


def transcript(number, choose=eager_action, revision=1):
    playout = Playout(number, revision)
    players, seed, preset, species = set_up = playout.set_up()
    fresh = engine.new_game(players, seed, f"{preset},revision={revision}", species)
    state, made = playout.start(), []
    start = state.SerializeToString()
    for actions, action in decisions(state, number, choose):
        events = [event.SerializeToString() for event in engine.apply(state, action)]
        sampled = None
        if len(made) % 50 == 0:
            sampled = engine.sample_state(engine.view(state, 0), random.Random(len(made)))
        after, sampled = state.SerializeToString(), sampled and sampled.SerializeToString()
        made.append((actions.encoded, action.SerializeToString(), events, after, sampled))
    return set_up, fresh.SerializeToString(), start, made


def ask_the_release(games):
    command = [release.python(), "-P", ORACLE]
    return subprocess.run(command, input=pickle.dumps(games), capture_output=True)


@pytest.mark.parametrize("first", range(0, 3 * len(SETTINGS), len(SETTINGS)))
def test_the_release_gives_the_same_actions_events_and_states(first):
    games = [transcript(number) for number in range(first, first + len(SETTINGS))]
    games += [transcript(number, noisy_greedy(number)) for number in (first + 7, first + 32)]
    answer = ask_the_release(games)
    assert answer.returncode == 0, answer.stderr.decode()
    assert int(answer.stdout) == sum(len(made) for *_, made in games)


def test_the_release_tells_a_game_of_revision_2_from_its_own():
    set_up, fresh, start, made = transcript(0, revision=2)

    def as_first_revision(encoded):
        return encoded and encoded + engine.GameState(rules_revision=1).SerializeToString()

    made = [(*each[:3], *map(as_first_revision, each[3:])) for each in made]
    answer = ask_the_release([(set_up, as_first_revision(fresh), as_first_revision(start), made)])
    assert b", decision " in answer.stderr
