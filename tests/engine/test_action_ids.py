"""The table of actions. That every legal action is in it follows from test_fast_state.py."""

import hashlib

import numpy as np
import pytest

import seti_engine as engine
from seti_engine import Action

# The first so many ids of each release, and the hash of their actions. Never change a line.
RELEASED = {3099: "23a840dad1dd7eb163e8e27872d64320ebf713456e496e2f6a42903aa402b1ed"}


@pytest.mark.parametrize("count", RELEASED)
def test_released_ids_keep_their_actions(count):
    actions = b"|".join(engine.action_of(number).SerializeToString() for number in range(count))
    assert hashlib.sha256(actions).hexdigest() == RELEASED[count]


def test_each_id_has_an_action_of_its_own_and_every_kind_has_ids():
    actions = [engine.action_of(number) for number in range(engine.ACTION_COUNT)]
    assert [engine.action_id(action) for action in actions] == list(range(engine.ACTION_COUNT))
    assert {a.WhichOneof("kind") for a in actions} == set(Action.DESCRIPTOR.fields_by_name)


@pytest.mark.parametrize(
    "action",
    [
        Action(move={"from_space": 31, "to_space": 24, "capsule": 6}),
        Action(deliver={"card": 207, "capsule": 6}),
        Action(mark_trace={"side": 2, "colour": 3, "place": 2, "space": 9}),
        Action(remove_craft={"craft": {"seat": 3, "kind": 2, "planet": 9, "bonus_space": 3}}),
        Action(complete_sector={"sector": 0, "on_tile": True}),
    ],
    ids=lambda action: action.WhichOneof("kind"),
)
def test_the_rarest_actions_have_ids(action):
    assert engine.action_of(np.int16(engine.action_id(action))) == action


@pytest.mark.parametrize(
    ("use", "given", "message"),
    [
        (engine.action_id, Action(tuck={"card": 9999}), "card: 9999 } is legal in no game"),
        (engine.action_id, Action(), "an empty action is legal in no game"),
        (engine.action_id, 5, "expected an Action, not int"),
        (engine.action_of, -1, "ids 0 to"),
        (engine.action_of, engine.ACTION_COUNT, "ids 0 to"),
        (engine.action_of, 1.0, "expected an action's id, not float"),
    ],
)
def test_what_is_not_in_the_table_is_refused(use, given, message):
    with pytest.raises(engine.IllegalActionError, match=message):
        use(given)
