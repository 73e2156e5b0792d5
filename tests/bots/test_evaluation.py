import re
from functools import cache
from random import Random

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti.v1.catalog_pb2 import CARD_KIND_CONDITIONAL_MISSION
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION
from seti_bots import play_game
from seti_bots.evaluation import TUNED, Evaluation, Weights
from seti_bots.evaluation.sites import open_sites
from seti_bots.greedy import GreedyBot

PAIRS = [("mascamites", "exertians"), ("oumuamua", "centaurians"), ("exertians", "anomalies")]
NO_NETWORK = Weights(TUNED.by_name)


def copied(state):
    return engine.GameState.FromString(state.SerializeToString())


@cache
def states_of_a_game(species):
    actions = play_game([GreedyBot(), GreedyBot()], seed=2, species=species).actions
    state, states = engine.new_game(players=2, seed=2, species=species), []
    for action in actions:
        states.append(copied(state))
        engine.apply(state, action)
    return [*states, state]


def first_turn():
    states = states_of_a_game(PAIRS[0])
    return copied(next(s for s in states if s.table.prompt.kind == PROMPT_KIND_MAIN_ACTION))


def value(state, seat=0):
    return Evaluation(state, seat).value(state)


def unexplained(evaluation, state, passing=False):
    """Without a network, nothing should be. Only the value uses what was worked out before."""
    return evaluation.breakdown(state, passing=passing)["correction"]


@pytest.mark.parametrize("species", PAIRS)
def test_the_value_is_the_sum_of_its_terms_whatever_was_valued_before(species):
    memory = None
    for state in states_of_a_game(species):
        evaluation = Evaluation(state, 0, NO_NETWORK, memory)
        memory = evaluation.memory
        assert unexplained(evaluation, state, passing=True) == pytest.approx(0, abs=1e-6)
        # In the last round, the value is at least that of passing.
        if state.table.round < 5:
            assert unexplained(evaluation, state) == pytest.approx(0, abs=1e-6)


def test_a_mission_is_valued_by_its_progress_since_the_plan_began():
    goals = [it.card for it in engine.catalog().cards if it.kind == CARD_KIND_CONDITIONAL_MISSION]
    for card in goals:
        root = first_turn()
        root.table.players[0].missions.add(card=card)
        later = copied(root)
        later.table.players[0].score = 60
        later.table.players[0].hand_size = 0
        del later.secrets[0].hand[:]
        evaluation = Evaluation(root, 0, NO_NETWORK)
        assert unexplained(evaluation, later) == pytest.approx(0, abs=1e-6), card


def test_it_matters_which_craft_is_given_up():
    root = first_turn()
    root.table.players[0].techs.append(pb.TECH_PROBE_MOONS)
    root.table.craft.add(seat=0, kind=pb.CRAFT_KIND_LANDER, planet=pb.BODY_MARS, moon=1)
    root.table.craft.add(seat=0, kind=pb.CRAFT_KIND_LANDER, planet=pb.BODY_VENUS)
    states = [copied(root), copied(root)]
    for index, state in enumerate(states):
        del state.table.craft[index]
    evaluation = Evaluation(root, 0, NO_NETWORK)
    assert [unexplained(evaluation, state) for state in states] == pytest.approx([0, 0], abs=1e-6)


@pytest.mark.parametrize("species", PAIRS)
def test_the_value_depends_on_nothing_hidden(species):
    for state in states_of_a_game(species)[::5]:
        imagined = engine.sample_state(engine.view(state, 0), Random(1))
        assert value(imagined) == value(state)


def test_the_last_pass_is_valued_at_the_final_score():
    *_, last, end = states_of_a_game(PAIRS[1])
    seat = engine.to_act(last)
    assert Evaluation(last, seat).value(last, passing=True) == engine.scores(end)[seat]


def test_an_imagined_draw_is_worth_the_same_whatever_the_card():
    state, values = first_turn(), set()
    for card in state.hidden.deck[:10]:
        drawn = copied(state)
        drawn.secrets[0].hand.append(card)
        values.add(Evaluation(state, 0).value(drawn))
    assert len(values) == 1


@pytest.mark.parametrize("resource", ["credits", "energy", "publicity", "data"])
def test_more_of_a_resource_is_better(resource):
    state = first_turn()
    before, player = value(state), state.table.players[0]
    setattr(player, resource, getattr(player, resource) + 1)
    assert value(state) > before


def test_leading_a_sector_is_better_than_trailing():
    leading, trailing = first_turn(), first_turn()
    leading.table.sectors[0].signals[:] = [1, 0, 0]
    trailing.table.sectors[0].signals[:] = [0, 1, 1]
    assert value(leading) > value(trailing)


def test_each_mission_for_craft_at_a_planet_draws_probes_there_alone():
    state = copied(states_of_a_game(PAIRS[1])[-2])
    missions = state.table.players[0].missions
    del missions[:]
    before, checked = open_sites(Evaluation(state, 0).game(state)), 0
    for card in engine.catalog().cards:
        if card.kind != CARD_KIND_CONDITIONAL_MISSION:
            continue
        missions.add(card=card.card)
        after = open_sites(Evaluation(state, 0).game(state))
        del missions[:]
        named = re.findall(r"(?:lander|and) (?:at|on) '?([A-Z]\w+)", card.condition)
        planets = {pb.Body.Value(f"BODY_{name.upper()}") for name in named}
        for old, new in zip(before, after, strict=True):
            meets = old.planet in planets and (not old.orbit or "orbiter" in card.condition)
            assert (new.worth > old.worth) == meets, card.name
        checked += any(site.planet in planets for site in before)
    assert checked == 13


def test_weights_survive_their_file():
    state, again = first_turn(), Weights.parse(TUNED.text())
    assert again.by_name == TUNED.by_name
    assert Evaluation(state, 0, again).value(state) == value(state)
    assert Evaluation(state, 0, NO_NETWORK).value(state) != value(state)


@pytest.mark.parametrize(
    "text",
    [
        "credit = [1, 2]",
        "credit = 3",
        "x = [1,1,1,1,1,nan]",
        "= =",
        "network = 3",
        "[network]\noutputs = ['AAAA']\ninputs = {}",
    ],
)
def test_bad_weights_are_refused(text):
    with pytest.raises(engine.SetiError, match="weight"):
        Weights.parse(text)
