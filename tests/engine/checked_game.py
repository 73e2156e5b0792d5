"""One playout under every check, with a tally of what it reached."""

import random
from collections import Counter

import seti_engine as engine
from seti.v1.state_pb2 import PromptKind
from tests.engine import invariants
from tests.engine.playouts import Playout, decisions, eager_action
from tests.engine.secrecy import check_twin
from tests.engine.stated_facts import check_causes

PROMPTS = {name for name, value in PromptKind.items() if value}


def play_checked(number, choose=eager_action, thorough_every=1, revision=engine.RULES_REVISION):
    """Play game `number`. The costly checks run at about one decision in `thorough_every`, and
    at the first of each kind."""
    state = Playout(number, revision).start()
    fast = engine.FastState(state)
    rng = random.Random(f"checks {number}")
    viewers = [None, *range(len(state.table.players))]
    reached = Counter()
    for actions, action in decisions(state, number, choose):
        prompt = PromptKind.Name(state.table.prompt.kind)
        reached[prompt] += 1
        assert fast.legal_ids() == [engine.action_id(each) for each in actions]
        fast.apply(engine.action_id(action))
        turn_seat = state.table.turn.seat
        if thorough_every == 1 or reached[prompt] == 1 or rng.randrange(thorough_every) == 0:
            reached["thorough"] += 1
            invariants.check_pieces(state)
            invariants.check_actions(state, actions, rng)
            reached["twins"] += check_twin(state, actions, action, rng.choice(viewers), rng)
            loaded = invariants.copy_of(state)
            events = engine.apply(state, action)
            assert engine.apply(loaded, action) == events
            assert loaded.SerializeToString() == state.SerializeToString()
        else:
            events = engine.apply(state, action)
        invariants.check_limits(state)
        check_causes(state, events)
        invariants.check_movement_is_gained_in_turn(events, turn_seat)
        if card := action.play_card.card or action.play_exertian.card:
            reached[card] += 1
    invariants.check_pieces(state)
    assert fast.to_state() == state
    for viewer in viewers:
        view = engine.view(state, viewer)
        assert engine.view(engine.sample_state(view, rng), viewer) == view
    reached.update(games=1, seats=len(viewers) - 1, points=sum(engine.scores(state)))
    return reached
