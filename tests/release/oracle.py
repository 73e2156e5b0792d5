"""Run under the first release: plays the games on standard input again, and names any difference.

What that release's schemas lack is dropped from our side before comparing.
"""

import pickle
import random
import sys

import seti_engine as engine


def known(kind, encoded):
    message = kind.FromString(encoded)
    message.DiscardUnknownFields()
    return message


def replay(game):
    set_up, fresh, start, decisions = game
    assert engine.new_game(*set_up) == known(engine.GameState, fresh), "the set-up"
    state = known(engine.GameState, start)
    for number, (legal, action, events, after, sampled) in enumerate(decisions):
        where = f"{set_up}, decision {number}"
        assert engine.legal_actions(state).encoded == legal, f"{where}: the legal actions"
        happened = engine.apply(state, engine.Action.FromString(action))
        assert happened == [known(engine.Event, each) for each in events], f"{where}: the events"
        assert state == known(engine.GameState, after), f"{where}: the state"
        if sampled:
            ours = engine.sample_state(engine.view(state, 0), random.Random(number))
            assert ours == known(engine.GameState, sampled), f"{where}: a sampled state"
    assert engine.is_over(state)
    return len(decisions)


if __name__ == "__main__":
    assert engine.RULES_REVISION == 1, "this is not the release"
    print(sum(map(replay, pickle.load(sys.stdin.buffer))))
