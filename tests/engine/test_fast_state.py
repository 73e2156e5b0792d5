"""FastState, held against the functions of GameState messages."""

import copy
import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import seti_engine as engine
from loadtest.soak.invariants import copy_of
from loadtest.soak.playouts import SETTINGS, Playout, decisions
from seti.v1 import components_pb2 as pb
from seti_engine import FastState
from tests.engine.given import ME, OPPONENT, at, given
from tests.support.marks import slow_but


@pytest.mark.parametrize(
    "number", slow_but(range(0, 2 * len(SETTINGS), 15), range(0, 2 * len(SETTINGS), 5))
)
def test_it_agrees_with_the_messages_at_every_decision(number):
    state, rng = Playout(number, revision=1 + number % 2).start(), random.Random(number)
    fast = FastState(state)
    for actions, action in decisions(state, number):
        assert (fast.to_act(), fast.is_over()) == (engine.to_act(state), False)
        assert engine.action_of(fast.autopilot()) == engine.autopilot(state)
        legal = [engine.action_id(each) for each in actions]
        # It checks an action in one way once it has listed them all, and in another before.
        if rng.random() < 0.5:
            assert fast.legal_ids() == legal
        if (wrong := rng.randrange(engine.ACTION_COUNT)) not in legal:
            with pytest.raises(engine.IllegalActionError):
                fast.apply(wrong)
        before, unchanged, told = state.SerializeToString(), fast.clone(), fast.clone()
        assert told.legal_ids() == legal
        events = engine.apply(state, action)
        assert told.apply_with_events(engine.action_id(action)) == events
        fast.apply(engine.action_id(action))
        assert fast.to_state().SerializeToString() == state.SerializeToString()
        assert unchanged.to_state().SerializeToString() == before
    assert (fast.is_over(), fast.legal_ids()) == (True, [])
    assert (fast.scores(), fast.ranks()) == (engine.scores(state), engine.ranks(state))


@pytest.mark.parametrize("number", range(3, len(SETTINGS), 9))
def test_its_facts_are_those_that_clients_are_told(number):
    state = Playout(number).start()
    for count, (_, action) in enumerate(decisions(state, number)):
        if count % 20 == 0:
            fast, seat = FastState(state), engine.to_act(state)
            view = engine.view(state, seat)
            facts = engine.facts(view, actions=False)
            own = facts.seats[seat]
            assert (fast.view(seat), list(fast.spaces())) == (view, view.spaces)
            assert fast.secrets(seat).hand == view.secrets.hand
            assert fast.income(seat) == {each.resource: each.count for each in own.income}
            assert fast.danger(seat) == own.danger
            for goal in (*own.missions, *own.secret_goals):
                assert fast.progress(seat, goal.card) == (goal.have, goal.need)
            for tile, stated in enumerate(facts.gold_tiles):
                assert fast.gold_count(seat, tile)[0] == stated.counts[seat]
            for anomaly in facts.anomalies:
                leader = anomaly.leader if anomaly.HasField("leader") else None
                assert fast.anomaly_leader(anomaly.colour) == leader
        engine.apply(state, action)


def test_it_answers_what_a_planner_asks():
    table = given(probes=[at(1, 1)], techs=[pb.TECH_PROBE_LANDING])
    table.give(OPPONENT, techs=[pb.TECH_PROBE_ASTEROIDS])
    table.add_orbiter(pb.BODY_MARS, OPPONENT, bonus_space=1)
    table.add_lander(pb.BODY_MARS, ME, bonus_space=1)
    table.public.sectors[3].signals[:] = [ME, OPPONENT]
    table.public.gold_tiles[0].side = pb.GOLD_SIDE_TECH_SETS
    table.public.gold_tiles[0].markers.append(OPPONENT)
    fast = FastState(table.state)
    assert (fast.can_launch(ME), fast.can_launch(OPPONENT)) == (False, True)
    assert [fast.move_costs(seat)[at(1, 1)] for seat in (ME, OPPONENT)] == [2, 1]
    assert [fast.visit_publicity(seat)[:3] for seat in (ME, OPPONENT)] == [[0, 0, 1], [0, 1, 1]]
    assert [fast.landing_price(ME, body) for body in (pb.BODY_MARS, pb.BODY_VENUS)] == [1, 2]
    landings = [engine.action_of(n).land for n in fast.landing_ids(ME, pb.BODY_MARS, moons=True)]
    assert [(it.bonus_space, it.moon) for it in landings] == [
        (2, 0),
        (0, pb.MOON_PHOBOS_AND_DEIMOS),
    ]
    assert not fast.first_orbiter_is_free(pb.BODY_MARS)
    leaders = [fast.sector_leader(3), fast.sector_leader(3, adding=ME), fast.sector_leader(0)]
    assert leaders == [OPPONENT, ME, None]
    assert (fast.card_points(ME, 14), fast.gold_count(ME, 0)) == (4, (0, [1, 0, 0]))
    assert [fast.gold_points(seat, 0) for seat in (ME, OPPONENT)] == [8, 11]


def test_a_playout_follows_its_seed_and_leaves_clones_and_the_message_alone():
    state = engine.new_game(3, seed=5)
    before, fast = copy_of(state), FastState(state)
    first, again, other = fast.clone(), fast.clone(), fast.clone()
    assert first.playout(1) == again.playout(np.int64(1)) == first.scores()
    other.playout(2)
    assert first.is_over()
    assert first.to_state() == again.to_state() != other.to_state()
    assert fast.to_state() == state == before


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng, np.random.RandomState])
def test_a_sample_fits_the_view_and_follows_its_generator(make):
    view = engine.view(engine.new_game(np.int8(3), seed=np.uint64(7)), 1)
    assert view == engine.view(engine.new_game(3, seed=7), 1)
    first, again, other = (FastState.sample(view, make(seed)) for seed in (1, 1, 2))
    assert first.view(1) == view
    assert first.to_state() == engine.sample_state(view, make(1)) == again.to_state()
    assert first.to_state() != other.to_state()


def test_it_takes_numpys_integers_as_ids():
    fast = FastState(engine.new_game(2, seed=1))
    fast.apply(np.random.default_rng(1).choice(fast.legal_ids()))
    assert fast.to_act() == 1


def test_it_copies_and_pickles_also_for_an_engine_that_is_not_compiled():
    fast = FastState(given(credits=2).state)
    for copied in (copy.copy(fast), copy.deepcopy(fast), pickle.loads(pickle.dumps(fast))):
        assert copied.to_state() == fast.to_state()
        copied.playout(1)
        assert not fast.is_over()
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).playout(1))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        input=pickle.dumps(fast),
        env=os.environ | {"SETI_COMPILE": "0"},
    )
    assert printed.decode() == f"{fast.playout(1)}\n"


@pytest.mark.parametrize(("use", "error", "message"), [
    (lambda f: f.apply(engine.action_id(engine.Action(launch={}))), engine.IllegalActionError,
     "launch is not legal: it needs 2 credits"),
    (lambda f: f.apply(-1), engine.IllegalActionError, "ids 0 to"),
    (lambda f: f.apply(2**70), engine.IllegalActionError, "ids 0 to"),
    (lambda f: f.apply(engine.Action(pass_round={})), engine.IllegalActionError, "not Action"),
    (lambda f: f.playout("1"), engine.SetiError, "an integer, bytes or None, not str"),
    (lambda f: f.income(0.0), engine.SetiError, "an integer, not float"),
    (lambda f: engine.facts(f.to_state()), engine.SetiError, "a View, not GameState"),
    (lambda f: engine.action_facts(engine.Action(), f), engine.SetiError, "a View, not FastState"),
    (lambda f: FastState.sample(f, random.Random()), engine.SetiError, "a View, not FastState"),
    (lambda f: f.income(-1), engine.SetiError, "seats 0 to 1, not -1"),
    (lambda f: f.progress(ME, 139), engine.SetiError, "no card 139"),
    (lambda f: f.landing_price(ME, pb.BODY_EARTH), engine.SetiError, "no planet"),
    (lambda f: FastState(f.view(ME)), engine.SetiError, "use FastState.sample"),
    (lambda f: FastState.sample(f.view(ME), 7), engine.SetiError, "NumPy generator, not int"),
])  # fmt: skip
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(use, error, message):
    state = given().state
    fast = FastState(state)
    with pytest.raises(error, match=message):
        use(fast)
    assert fast.to_state() == state


@pytest.mark.parametrize(("question", "numbers"), [
    ("view", [ME]), ("income", [ME]), ("progress", [ME, 31]), ("gold_count", [ME, 1]),
    ("sector_leader", [3]), ("anomaly_leader", [1]), ("landing_price", [ME, pb.BODY_MARS]),
])  # fmt: skip
def test_numpy_integers_do_for_any_number(question, numbers):
    ask = getattr(FastState(given().state), question)
    assert ask(*np.array(numbers)) == ask(*numbers)


def test_a_finished_game_takes_no_action():
    fast = FastState(engine.new_game(2, seed=1))
    fast.playout(1)
    for use in (fast.to_act, fast.autopilot, lambda: fast.apply(0)):
        with pytest.raises(engine.SetiError, match="the game is over"):
            use()
