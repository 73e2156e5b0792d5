"""Labels and text forms, held against what the engine does in whole games."""

import random
import re
from collections import Counter
from itertools import combinations

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as parts
from seti.v1.state_pb2 import PromptKind
from seti_engine import Action, View
from seti_records import action_label, action_text, parse_action, prompt_text
from seti_records.labels import describe_action
from tests.engine.given import ME, at, et, given
from tests.support.recorded_games import busy_choice

PAIRS = list(combinations(parts.Species.values()[1:], 2))
UNITS = {
    "credit": parts.RESOURCE_CREDIT,
    "energy": parts.RESOURCE_ENERGY,
    "publicity": parts.RESOURCE_PUBLICITY,
    "data": parts.RESOURCE_DATA,
    "move": parts.RESOURCE_MOVE,
    "exofossil": parts.RESOURCE_EXOFOSSIL,
    "point": parts.RESOURCE_POINT,
}


def wealthy_game(seed):
    """Yield each decision of a game whose players can afford most of what there is to do."""
    rules = ("house", "publisher")[seed % 2]
    state = engine.new_game(players=2, seed=seed, rules=rules, species=PAIRS[seed % len(PAIRS)])
    for player in state.table.players:
        player.credits, player.energy = 25, 45
    rng = random.Random(seed)
    while not engine.is_over(state):
        view, legal = engine.view(state, engine.to_act(state)), engine.legal_actions(state)
        action = busy_choice(legal, rng)
        yield view, legal, action, engine.apply(state, action), state


def amounts(phrase):
    found = re.findall(rf"(\d+) ({'|'.join(UNITS)})", phrase)
    return sum((Counter({UNITS[unit]: int(count)}) for count, unit in found), Counter())


def totals(events, kind, seat):
    own = [getattr(event, kind) for event in events if event.HasField(kind) and event.seat == seat]
    return sum((Counter({amount.resource: amount.count}) for amount in own), Counter())


def opening_view():
    state = engine.new_game(players=2, seed=1)
    while state.table.prompt.kind != PromptKind.PROMPT_KIND_MAIN_ACTION:
        engine.apply(state, engine.autopilot(state))
    return engine.view(state, 0)


@pytest.mark.parametrize("seed", range(len(PAIRS)))
def test_legal_actions_differ_in_text_and_label_and_are_read_back(seed):
    for view, legal, action, _, _ in wealthy_game(seed):
        assert len({action_text(other) for other in legal}) == len(legal)
        labels = {action_label(other, view) for other in legal}
        assert len(labels) == len(legal)
        assert not [label for label in labels if re.search("unknown|unspecified|^[a-z]", label)]
        assert parse_action(action_text(action), legal, view) == action


@pytest.mark.parametrize("seed", range(len(PAIRS)))
def test_the_cost_on_a_label_is_what_the_engine_charges(seed):
    for view, _, action, events, after in wealthy_game(seed):
        charged = totals(events, "paid", view.seat)
        # Placed data and spent movement points have no event of payment.
        charged[parts.RESOURCE_DATA] += sum(event.HasField("data_placed") for event in events)
        if action.HasField("move"):
            if after.table.turn.number != view.table.turn.number:
                continue  # The points that were left lapsed, and can't be told from those spent.
            gained = totals(events, "gained", view.seat)[parts.RESOURCE_MOVE]
            spent = view.table.turn.move_points + gained - after.table.turn.move_points
            charged[parts.RESOURCE_MOVE] += spent
        label = describe_action(action, view)
        assert amounts(label.cost) == charged, label


@pytest.mark.parametrize("seed", range(len(PAIRS)))
def test_the_points_on_a_label_are_what_the_engine_awards(seed):
    for view, _, action, events, _ in wealthy_game(seed):
        if action.WhichOneof("kind") in ("land", "mark_signal", "mark_trace", "place_data"):
            promised = amounts(describe_action(action, view).gain)[parts.RESOURCE_POINT]
            gains = [e.gained for e in events if e.HasField("gained") and e.seat == view.seat]
            points = [gain.count for gain in gains if gain.resource == parts.RESOURCE_POINT]
            assert not promised or points[0] == promised


def test_a_landing_is_cheaper_beside_an_orbiter():
    view = opening_view()
    landing = Action(land={"planet": parts.BODY_MARS, "bonus_space": 1})
    assert action_label(landing, view).startswith("Land on Mars, for 3 energy: 6 points")
    view.table.craft.add(seat=1, kind=parts.CRAFT_KIND_ORBITER, planet=parts.BODY_MARS)
    label = describe_action(landing, view)
    assert (label.title, label.cost) == ("Land on Mars", "2 energy")
    assert label.gain.endswith("2 data")


def test_only_the_first_orbiter_is_promised_its_bonus():
    view, orbit = opening_view(), Action(orbit={"planet": parts.BODY_VENUS})
    assert amounts(describe_action(orbit, view).gain) == {parts.RESOURCE_POINT: 9}
    view.table.craft.add(kind=parts.CRAFT_KIND_ORBITER, planet=parts.BODY_VENUS, bonus_space=1)
    assert amounts(describe_action(orbit, view).gain) == {parts.RESOURCE_POINT: 6}


def test_leaving_asteroids_costs_double_but_for_the_card_that_says_otherwise():
    view = opening_view()
    asteroids = list(view.spaces).index(parts.BODY_ASTEROIDS)
    move = Action(move={"from_space": asteroids, "to_space": asteroids ^ 1})
    view.table.turn.move_points = 1
    assert describe_action(move, view).cost == "1 move and 1 energy"
    belt = next(c for c in engine.catalog().cards if c.name == "Through the Asteroid Belt")
    view.table.turn.effects.add(card=belt.card)
    assert describe_action(move, view).cost == "1 move"


def offers(table):
    """The labels for accepting and skipping the open offer."""
    assert table.prompt == "offer"
    view = engine.view(table.state, ME)
    return [action_label(Action(**{kind: {}}), view) for kind in ("accept", "skip")]


def test_an_offer_is_labelled_with_its_price_and_its_gain():
    table = given(species=("oumuamua", "anomalies"), discovered=1, exofossils=1, credits=1)
    table.give(ME, hand=[et(25)])
    table.play_card(card=et(25))
    assert offers(table) == ["Accept, for 1 exofossil: 2 moves", "Skip"]


def test_an_offer_in_place_of_publicity_is_labelled_with_both_outcomes():
    table = given(hand=[19], credits=1, probes=[at(1, 0)])
    table.play_card(card=19)
    table.move(to_space=table.space_of(parts.BODY_MARS))
    assert offers(table) == ["Accept: 1 move", "Skip: 1 publicity"]


def test_every_card_that_makes_an_offer_says_what_it_gives():
    offering = [card for card in engine.catalog().cards if "may pay" in card.text]
    assert len(offering) == 3
    assert all(card.offer_accepted.text in card.text for card in offering)
    assert all(card.offer_accepted.effects for card in offering)


def test_every_kind_of_prompt_has_a_request_of_its_own():
    texts = {prompt_text(View(table={"prompt": {"kind": kind}})) for kind in PromptKind.values()}
    assert len(texts) == len(PromptKind.values())


def test_a_request_names_the_card_that_makes_it():
    view = View(table={"prompt": {"kind": "PROMPT_KIND_SIGNAL", "card": 5}})
    assert prompt_text(view) == "Venera Probe (5): Choose where the signal goes."
