"""Played games for the tests of wording."""

import seti_engine as engine
from loadtest.soak.playouts import Playout, SoloPlayout, decisions


def played(number, solo=False):
    """Yields each decision's view and legal actions, and the events that its answer causes."""
    state = (SoloPlayout if solo else Playout)(number).start()
    for legal, action in decisions(state, number):
        yield engine.view(state, engine.to_act(state)), legal, engine.apply(state, action)
