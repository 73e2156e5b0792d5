"""Labels and text forms, held against what the engine does in whole games."""

import random
import re
from collections import Counter
from itertools import combinations

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as parts
from seti_engine import Action, View
from seti_text import (
    action_label,
    action_labels,
    action_text,
    parse_action,
    unavailable_text,
)
from seti_text.labels import Labels
from tests.engine.given import ME, OPPONENT, at, et, given
from tests.support.marks import slow_but
from tests.support.recorded_games import busy_choice

PAIRS = list(combinations(parts.Species.values()[1:], 2))
# The three quick games have every species, and both presets.
SEEDS = slow_but([0, 7, 9], range(len(PAIRS)))
MARS = parts.BODY_MARS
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


def parts_of(action, view):
    facts = engine.facts(view, actions=False)
    facts.actions.append(engine.action_facts(action, view))
    return Labels(view, facts).full(action)


def label(table, kind, **fields):
    """The label of the one legal action that fits."""
    (choice,) = table.offered(kind, **fields)
    return action_label(Action(**{kind: choice}), engine.view(table.state, ME))


@pytest.mark.parametrize("seed", SEEDS)
def test_legal_actions_differ_in_text_and_label_and_are_read_back(seed):
    for view, legal, action, _, _ in wealthy_game(seed):
        assert len({action_text(other) for other in legal}) == len(legal)
        labels = set(action_labels(legal, view))
        assert len(labels) == len(legal)
        assert not [label for label in labels if re.search("unknown|unspecified|^[a-z]", label)]
        assert action_label(action, view) in labels
        assert parse_action(action_text(action), legal, view) == action


@pytest.mark.parametrize("seed", SEEDS)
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
        told = parts_of(action, view)
        assert amounts(told.cost) == charged, told


@pytest.mark.parametrize("seed", SEEDS)
def test_the_gains_on_a_label_are_what_the_engine_awards(seed):
    """For the actions whose labels list nothing but what comes before the next decision."""
    checked = 0
    for view, _, action, events, _ in wealthy_game(seed):
        kinds = ("move", "use_corner", "place_data", "mark_signal", "land")
        if action.WhichOneof("kind") in kinds:
            facts = engine.action_facts(action, view)
            if not facts.reveals and not any(
                e.gain.count or e.offer.effects for e in facts.effects
            ):
                assert amounts(parts_of(action, view).gain) == totals(events, "gained", view.seat)
                checked += 1
    assert checked > 50


def test_a_landing_is_cheaper_beside_an_orbiter():
    table = given(energy=3, probes=[at(2, 0)])
    gains = "6 points, 2 data, a yellow trace"
    assert label(table, "land", bonus_space=1) == f"Land on Mars, for 3 energy: {gains}"
    table.add_orbiter(MARS, OPPONENT)
    assert label(table, "land", bonus_space=1) == f"Land on Mars, for 2 energy: {gains}"


def test_only_the_first_orbiter_is_promised_its_bonus():
    table = given(credits=1, energy=1, probes=[at(1, 2)])
    assert label(table, "orbit").endswith(": 9 points")
    table.add_orbiter(parts.BODY_VENUS, OPPONENT, bonus_space=1)
    assert label(table, "orbit").endswith(": 6 points")


def test_leaving_asteroids_costs_double_but_for_the_card_that_says_otherwise():
    table = given(energy=2, probes=[at(1, 1)])
    table.public.turn.move_points = 1
    assert label(table, "move", to_space=at(2, 1)).endswith(", for 1 move and 1 energy")
    belt = next(c for c in engine.catalog().cards if c.name == "Through the Asteroid Belt")
    table.public.turn.effects.add(card=belt.card)
    assert label(table, "move", to_space=at(2, 1)).endswith(", for 1 move")


TO_MARS = "Move from 1.0 (Earth) to 2.0 (Mars), for 1 "


def test_a_visit_is_promised_its_publicity_up_to_the_limit():
    table = given(energy=1, publicity=9, probes=[at(1, 0)])
    assert label(table, "move", to_space=at(2, 0)) == f"{TO_MARS}energy: 1 publicity"
    table.give(ME, publicity=10)
    assert label(table, "move", to_space=at(2, 0)) == f"{TO_MARS}energy"


def test_after_et_12_a_visit_is_promised_no_publicity():
    table = given(species=("anomalies", "oumuamua"), discovered=1, credits=3, probes=[at(1, 0)])
    table.give(ME, hand=[et(12)])
    table.play_card(card=et(12))
    assert label(table, "move", to_space=at(2, 0)) == f"{TO_MARS}move"
    table.move(to_space=at(2, 0))
    assert table.me.publicity == 0


def test_after_card_19_a_visit_is_not_promised_what_is_still_to_be_chosen():
    table = given(hand=[19], credits=1, probes=[at(1, 0)])
    table.play_card(card=19)
    assert label(table, "move", to_space=at(2, 0)) == f"{TO_MARS}move"


def test_a_visit_is_promised_what_a_card_gives_for_it_this_turn():
    table = given(hand=[22], credits=1, probes=[at(1, 0)])
    table.play_card(card=22)
    assert label(table, "move", to_space=at(2, 0)) == f"{TO_MARS}move: 4 points, 1 publicity"


def test_data_past_the_limit_is_not_promised():
    table = given(energy=3, data=5, probes=[at(2, 0)])
    assert label(table, "land", bonus_space=1).endswith(": 6 points, 1 data, a yellow trace")


def test_a_card_is_quoted_and_then_corrected_where_a_limit_cuts_its_gain():
    table = given(hand=[5], credits=3)
    text = engine.catalog().cards[4].text
    assert label(table, "play_card") == f"Play Venera Probe (5), for 3 credits: {text}"
    table.give(ME, publicity=10)
    assert label(table, "play_card").endswith(f"{text} Played now: no publicity.")


def test_no_card_is_said_to_lose_a_gain_far_from_the_limits():
    for card in range(1, 139):
        table = given(hand=[card], credits=4, energy=4, probes=[at(2, 0)])
        assert not re.search(r"Played now:.*\bno ", label(table, "play_card"))


@pytest.mark.parametrize(("revision", "first"), [(1, False), (2, True)])
def test_a_card_is_quoted_as_the_games_revision_has_it(revision, first):
    table = given(hand=[27], credits=3, rules=f"publisher,revision={revision}")
    assert ("to use first" in label(table, "play_card")) == first


def test_labels_made_together_are_those_made_singly_and_follow_the_facts_given():
    table = given(hand=[5, 19], credits=3, energy=3, probes=[at(1, 0)])
    view, legal = engine.view(table.state, ME), engine.legal_actions(table.state)
    expected, facts = [action_label(a, view) for a in legal], engine.facts(view)
    assert action_labels(legal, view) == action_labels(legal, view, facts) == expected
    assert action_labels([], view) == []

    scan = Action(scan={})
    facts.actions[list(legal).index(scan)].cost[0].count = 9
    assert "9 credits" in action_labels([scan], view, facts)[0]


def test_what_the_engine_cannot_vouch_for_gets_a_plain_label():
    table = given(energy=1, probes=[at(1, 0)])
    view, move = engine.view(table.state, ME), Action(move={"to_space": at(2, 0)})
    assert action_label(move, engine.view(table.state, None)) == f"{TO_MARS}energy"
    assert action_label(Action(scan={}), view) == "Scan, for 1 credit and 2 energy"
    assert action_labels([Action.FromString(b"\xfa\x07\x00")], view) == ["unknown fa0700"]
    view.rules_revision = engine.RULES_REVISION + 1
    assert action_labels([move], view) == ["Move from 1.0 (Earth) to 2.0 (Mars)"]


def test_every_action_has_a_label_in_any_view():
    table = given(hand=[5], credits=3, probes=[at(1, 0)])
    newer = engine.view(table.state, ME)
    newer.table.steps.add()
    actions = [engine.action_of(number) for number in range(engine.ACTION_COUNT)]
    actions += [Action(**{field.name: {}}) for field in Action.DESCRIPTOR.fields]
    for view in (View(), newer, *(engine.view(table.state, seat) for seat in (ME, OPPONENT, None))):
        assert all(action_labels(actions, view))
        assert all(action_label(action, view) for action in actions[::25])


def test_what_is_unavailable_says_what_it_needs():
    table = given(hand=[5], credits=1, publicity=2, computer_data=4, energy=1)
    facts = engine.facts(engine.view(table.state, ME))
    assert [unavailable_text(each) for each in facts.unavailable] == [
        "a card that you can pay for",
        "2 credits (you have 1)",
        "a probe at a planet",
        "3 energy (you have 1) and a probe at a planet",
        "2 energy (you have 1)",
        "a full computer (you have 4 of 6)",
        "6 publicity (you have 2)",
        "3 credits (you have 1)",
    ]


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
