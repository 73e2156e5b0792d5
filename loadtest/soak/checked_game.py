"""One playout under every check, with a tally of what it reached."""

import random
from collections import Counter

import seti_engine as engine
from loadtest.soak import invariants
from loadtest.soak.playouts import Chooser, Playout, decisions, eager_action
from loadtest.soak.secrecy import check_twin
from loadtest.soak.stated_facts import check_causes
from seti.v1.state_pb2 import PromptKind
from seti_engine import Event

PROMPTS = {name for name, value in PromptKind.items() if value}


def play_checked(
    playout: Playout, choose: Chooser = eager_action, thorough_every: int = 1
) -> Counter[str | int]:
    """The costly checks run at about one decision in `thorough_every`, and at the first of each
    kind."""
    state, number = playout.start(), playout.number
    fast = engine.FastState(state)
    rng = random.Random(f"checks {number}")
    viewers = [None, *range(len(state.table.players))]
    reached = Counter[str | int]()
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
        if state.table.rules.solo:
            reached.update(filter(None, map(_solo_piece, events)))
    invariants.check_pieces(state)
    assert fast.to_state() == state
    for viewer in viewers:
        view = engine.view(state, viewer)
        assert engine.view(engine.sample_state(view, rng), viewer) == view
    scores = engine.scores(state)[: playout.set_up()[0]]
    reached.update(games=1, seats=len(scores), points=sum(scores))
    return reached


def _solo_piece(event: Event) -> str | None:
    if event.HasField("rival_acted"):
        return f"S.{event.rival_acted.card} action {event.rival_acted.action}"
    number = event.objective_completed.objective
    return invariants.CATALOG.solo.objectives[number - 1].id if number else None
