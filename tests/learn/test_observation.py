import random
from inspect import isfunction

import numpy as np
import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti.v1.state_pb2 import PromptKind
from seti.v1.steps_pb2 import Procedure, ScanPart
from seti_bots.compiled import COPIES
from seti_engine import FastState, SetiError, View
from seti_learn import LAYOUT, OBSERVATION_SIZE, GymnasiumEnv, action_mask, observe, split
from seti_learn.encoding import encode
from tests.formats.write_observation import sample_views
from tests.learn.positions import leaves, some_states

LEFT_OUT = ("rules_revision", "table.rules.revision", "table.steps.")
# The cause repeats the prompt's card, and no cause that has a side asks anything.
SAY_NOTHING = ("table.prompt.card", "table.prompt.cause.side")
# These can't be cleared, so the test of a new game reads them back.
READ_BACK = ("seat", "spaces", "table.solar_system.offsets")


def counts(source, seat=None):
    fields = split(observe(source, seat))
    return {name: (cells * LAYOUT[name].scale).round() for name, cells in fields.items()}


def paths_of(descriptor, path=""):
    for field in descriptor.fields:
        if field.message_type:
            yield from paths_of(field.message_type, f"{path}{field.name}.")
        else:
            yield f"{path}{field.name}"


def alter(path, message, name):
    if path == "secrets.capsules":  # It must stay as long as the public list.
        message.capsules[0] = 0
    elif name == "capsules_before":  # Only the latest sighting of a sample counts.
        message.capsules_before = 7
    else:
        message.ClearField(name)


def test_a_state_and_its_view_give_the_same_observation_and_mask():
    space = GymnasiumEnv().observation_space
    for state in some_states():
        fast = FastState(state)
        for seat in range(len(state.table.players)):
            observation = observe(fast, seat)
            assert observation in space
            assert np.array_equal(observation, observe(engine.view(state, seat)))
        legal = engine.legal_actions(state)
        assert np.array_equal(action_mask(fast), action_mask(legal))
        assert set(action_mask(fast).nonzero()[0]) == set(map(engine.action_id, legal))


def test_a_twin_game_that_differs_in_every_secret_gives_the_same_observation():
    rng, species, told_apart = random.Random(1), set(), 0
    for state in some_states():
        seats = len(state.table.players)
        seat = rng.randrange(1 if state.table.rules.solo else seats)
        fast, twin = FastState(state), FastState.sample(engine.view(state, seat), rng)
        assert np.array_equal(observe(twin, seat), observe(fast, seat))
        if not fast.is_over() and fast.to_act() == seat:
            assert np.array_equal(action_mask(twin), action_mask(fast))
        other = (seat + 1) % seats
        told_apart += not np.array_equal(observe(twin, other), observe(fast, other))
        species |= {alien.species for alien in state.table.aliens}
    assert species >= {1, 2, 3, 4, 5}
    assert told_apart > 50


def test_every_field_of_a_view_shows_in_the_observation():
    unseen = {path for path in paths_of(View.DESCRIPTOR) if not path.startswith(LEFT_OUT)}
    unseen -= {*SAY_NOTHING, *READ_BACK}
    for view, _ in sample_views():
        whole = observe(view)
        for index, (path, _, _) in enumerate(leaves(view)):
            if path in unseen:
                changed = View.FromString(view.SerializeToString())
                _, message, name = list(leaves(changed))[index]
                alter(path, message, name)
                if not np.array_equal(observe(changed), whole):
                    unseen.remove(path)
    assert unseen == set()


@pytest.mark.parametrize(
    ("name", "enum"),
    [
        ("prompt_kind", PromptKind), ("cause_kind", pb.CauseKind), ("spaces", pb.Body),
        ("income", pb.Resource), ("procedures", Procedure), ("scan_parts", ScanPart),
    ],
)  # fmt: skip
def test_each_value_of_an_enum_has_its_column(name, enum):
    assert LAYOUT[name].shape[-1] == max(enum.values())


def test_a_new_game_reads_as_the_rules_set_it_up():
    state = engine.new_game(3, seed=1, rules="house")
    seen = counts(FastState(state), 1)
    # The observer comes first, then seat 2, then seat 0. Nobody has the fourth row.
    assert seen["score_units"].tolist() == [2, 3, 1, 0]
    assert seen["seated"].tolist() == [1, 1, 1, 0]
    assert seen["seat"].tolist() == [0, 1, 0, 0]
    assert seen["prompt_seat"].tolist() == seen["starting_seat"].tolist() == [0, 0, 1, 0]
    assert seen["resources"].tolist() == [[4, 3, 4, 0, 0]] * 3 + [[0] * 5]
    assert seen["probe_bodies"][:, pb.BODY_EARTH - 1].tolist() == [1, 1, 1, 0]
    assert (seen["hand"].nonzero()[0] + 1).tolist() == state.secrets[1].hand
    assert (seen["spaces"].argmax(axis=1) + 1).tolist() == engine.view(state, 1).spaces
    assert seen["discs"].argmax(axis=1).tolist() == state.table.solar_system.offsets
    assert not observe(FastState(state))[LAYOUT["difficulty"].start :].any()


def test_scores_cards_and_traces_can_be_read_back():
    cards = np.array([card.card for card in engine.catalog().cards])
    for state in some_states():
        table, seen = state.table, counts(FastState(state), 0)
        scores = 10 * seen["score_tens"] + seen["score_units"]
        assert scores[: len(table.players)].tolist() == engine.scores(state)
        own = state.secrets[0]
        assert set(cards[seen["hand"] == 1]) == {*own.hand, *own.exertians_held}
        assert set(cards[seen["tucked"][1] == 1]) == set(table.players[1].tucked)
        assert seen["traces"].sum((0, 2, 3)).tolist() == [len(it.traces) for it in table.aliens]
        assert sum(seen[kind].sum() for kind in ("orbiters", "landers", "moons")) == len(
            table.craft
        )


def test_the_compiled_encoder_is_used_whenever_it_is_current():
    assert isfunction(encode) != (engine.is_compiled() and COPIES["seti_learn"].is_current())


def test_a_count_stops_at_255():
    state = engine.new_game(2, seed=1)
    state.table.players[0].credits = 1000
    assert counts(FastState(state), 0)["resources"][0, 0] == 255


def test_a_batch_is_split_too():
    batch = np.zeros((3, 2, OBSERVATION_SIZE), np.float32)
    split(batch)["spaces"][2, 1, 31, 11] = 1
    assert batch[2, 1, LAYOUT["spaces"].slice][-1] == batch.sum() == 1


STATE = engine.new_game(2, seed=1)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: observe(STATE), "a FastState or a View, not GameState"),
        (lambda: observe(engine.view(STATE, None)), "spectator"),
        (lambda: observe(engine.view(STATE, 0), 1), "view of seat 0, not of seat 1"),
        (lambda: observe(FastState(STATE), 2), "seats 0 to 1, not 2"),
        (lambda: observe(FastState(STATE), "0"), "an integer, not str"),
        (lambda: action_mask(engine.view(STATE, 0)), "the legal actions, not View"),
        (lambda: split(np.zeros(3)), "has 8073 cells"),
    ],
)
def test_a_wrong_argument_is_explained(call, complaint):
    with pytest.raises(SetiError, match=complaint):
        call()
