"""Positions from all over the rules, and the fields that their views use."""

from functools import cache

import seti_engine as engine
from loadtest.soak.playouts import Playout, SoloPlayout, decisions

# Between them they have all five species, each size of table, both presets and revisions, and solo.
PLAYOUTS = [Playout(4), Playout(45), Playout(55, revision=1), SoloPlayout(38)]


def states_of(playout):
    """Each decision's state, and the end. It is one message, which changes."""
    state = playout.start()
    for _, action in decisions(state, playout.number):
        yield state
        engine.apply(state, action)
    yield state


@cache
def some_states(every=9):
    """Read them only."""
    kept = []
    for playout in PLAYOUTS:
        for number, state in enumerate(states_of(playout)):
            if number % every == 0 or state.table.over:
                kept.append(engine.GameState.FromString(state.SerializeToString()))
    return kept


def leaves(message, path=""):
    """The path, message and name of each field that is set, and holds no message."""
    for field, value in message.ListFields():
        if not field.message_type:
            yield f"{path}{field.name}", message, field.name
            continue
        for part in value if field.is_repeated else [value]:
            yield from leaves(part, f"{path}{field.name}.")
