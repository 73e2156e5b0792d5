"""Each correction of revision 2, beside what revision 1 goes on doing."""

from random import Random

import pytest

import seti_engine as engine
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as pb
from tests.engine.cards.playing import (
    ALL_TECHS,
    MARS,
    MERCURY,
    OUMUAMUA,
    VENUS,
    WITH_OUMUAMUA,
    beside,
    do,
    holding,
    on,
    visit,
)
from tests.engine.given import BOARD, ME, at, et, given
from tests.engine.species.positions import end_a_turn, with_species

BOTH = pytest.mark.parametrize(
    ("rules", "corrected"), [("publisher,revision=1", False), ("publisher", True)], ids=["1", "2"]
)
CARDS = engine.catalog().cards


def cards_where(fits):
    """The cards in whose effects a pair fits, the earlier one first."""

    def flat(effects):
        return [each for effect in effects for each in (effect, *flat(effect.offer.effects))]

    return [
        card.card
        for card in CARDS
        for effects in [flat(card.play.effects)]
        if any(fits(first, then) for n, first in enumerate(effects) for then in effects[n + 1 :])
    ]


RESEARCH_AFTER_A_GAIN = cards_where(
    lambda first, then: then.HasField("research") and first.kind != info.EFFECT_KIND_SEND_MESSAGE
)
MOVE_BEFORE_AN_EFFECT = cards_where(
    lambda first, then: (
        first.gain.resource == pb.RESOURCE_MOVE
        and then.kind in (info.EFFECT_KIND_SIGNAL, info.EFFECT_KIND_LAND)
    )
)
SELF_TUCKING = [card.card for card in CARDS if any(e.tuck.this_card for e in card.reward.effects)]


def rotated(table):
    return table.public.solar_system.offsets != [0, 0, 0]


def test_the_cards_of_each_kind_are_those_that_the_rules_name():
    assert [57, 59, 65, 67, 69, 85, 109, 121, et(8), et(9), et(10)] == RESEARCH_AFTER_A_GAIN
    assert [27, 28, 29, 48, 49, 56, et(1), et(25)] == MOVE_BEFORE_AN_EFFECT
    assert [et(number) for number in (31, 32, 33, 38, 39, 40)] == SELF_TUCKING


@BOTH
def test_turn_5_starships_new_probe_may_move_before_the_rotation(rules, corrected):
    table = given(rules=rules, hand=[85], credits=4, energy=1)
    table.play_card(card=85)
    assert rotated(table) != corrected
    if corrected:
        table.move(to_space=on(MARS))
        assert (table.me.publicity, rotated(table), table.prompt) == (1, True, "tech")


@BOTH
@pytest.mark.parametrize("card", RESEARCH_AFTER_A_GAIN)
def test_turn_5_what_any_card_gives_may_be_spent_before_its_rotation(rules, corrected, card):
    table = holding(card, rules=rules, probes=[at(4, 2)])
    table.play(card, until="proceed" if corrected else "tech")
    assert rotated(table) != corrected
    assert table.offered("move")
    assert table.resolve()["techs"] == 1
    assert table.public.solar_system.offsets == [1, 0, 0]


def test_the_pause_before_a_rotation_is_sent_as_a_stand_in_and_restored():
    table = holding(85, probes=[at(4, 2)])
    table.play(85, until="proceed")
    view = engine.view(table.state, ME)
    sent = engine.View.FromString(engine.SerializedViews(table.state).of(ME))
    assert sent != view
    assert engine.sample_state(sent, Random(1)) == engine.sample_state(view, Random(1))
    engine.restore_steps(sent.table)
    assert sent == view


@BOTH
def test_turn_5_the_reward_for_paying_for_a_card_may_be_spent_first(rules, corrected):
    table = given(rules=rules, hand=[63], missions=[106], credits=3, publicity=1)
    table.play_card(card=63)
    table.cover_space(space=3)
    assert rotated(table) != corrected
    assert table.offered("buy_card")


@pytest.mark.parametrize("card", [63, et(38)])
def test_turn_5_research_that_follows_no_gain_rotates_at_once(card):
    table = holding(card, probes=[at(4, 2)])
    table.play_card(card=card)
    assert (rotated(table), table.prompt) == (True, "tech")


@pytest.mark.parametrize("revision", [1, 2])
def test_turn_5_a_forced_tech_waits_if_the_rotation_comes_after_it(revision):
    others = [tech for tech in ALL_TECHS if tech != pb.TECH_PROBE_MOONS]
    table = holding(59, rules=f"house,revision={revision}", techs=others, probes=[at(4, 2)])
    table.play_card(card=59)
    assert rotated(table) == (revision == 1)


@pytest.mark.parametrize(
    ("revision", "probes", "bonus", "waits"),
    [
        (2, [at(4, 2)], pb.TILE_BONUS_ENERGY, True),
        (2, [at(4, 2)], pb.TILE_BONUS_POINTS, True),
        (2, [], pb.TILE_BONUS_ENERGY, False),
        (1, [at(4, 2)], pb.TILE_BONUS_ENERGY, False),
    ],
)
def test_turn_5_a_new_tech_may_be_used_before_the_house_rules_rotate(
    revision, probes, bonus, waits
):
    table = given(rules=f"house,revision={revision}", publicity=6, credits=2, probes=probes)
    table.show_tile(pb.TECH_PROBE_MOONS, bonus)
    table.research()
    table.take_tech(tech=pb.TECH_PROBE_MOONS)
    assert (table.prompt == "proceed", rotated(table)) == (waits, not waits)


@BOTH
@pytest.mark.parametrize("card", MOVE_BEFORE_AN_EFFECT)
@pytest.mark.parametrize("probes", [[on(VENUS)], []], ids=["used", "skipped"])
def test_move_4_a_cards_movement_ends_with_its_signal_or_landing(rules, corrected, card, probes):
    table = holding(card, rules=rules, probes=probes, exofossils=1)
    table.play(card, *[do("accept")] * (card == et(25)))
    given_points = 2 if card == et(25) else 1
    assert table.public.turn.move_points == (0 if corrected else given_points)


def test_move_4_a_cards_movement_is_spent_before_other_points():
    table = holding(27, hand=[1], probes=[beside(VENUS)])
    table.use_corner(card=1)
    table.play(27, visit(VENUS))
    assert (table.public.turn.move_points, table.me.energy) == (1, 10)


def test_move_4_other_points_outlast_a_cards_signal():
    table = holding(48, hand=[1], missions=[116])
    table.play(48, do("use_corner", card=1), do("cover_space", card=116))
    assert table.public.turn.move_points == 2


@BOTH
def test_land_2_a_first_landers_data_can_pay_for_its_trace(rules, corrected):
    table = with_species("centaurians", rules=rules, probes=[on(MERCURY)], energy=3)
    table.land(planet=MERCURY)
    assert bool(table.offered("mark_trace", place=BOARD, space=4)) == corrected
    table.settle()
    assert table.me.data == 3


@BOTH
@pytest.mark.parametrize("planet", [*range(pb.BODY_MERCURY, pb.BODY_NEPTUNE + 1), OUMUAMUA])
def test_land_2_the_data_comes_first_at_every_planet(rules, corrected, planet):
    table = holding(16, rules=rules, probes=[on(planet)], **WITH_OUMUAMUA)
    table.play(16, do("land", planet=planet, bonus_space=1))
    gains = [each.resource for each in table.told("gained")]
    assert (gains.count(pb.RESOURCE_DATA), gains[0 if corrected else -1]) == (1, pb.RESOURCE_DATA)


@BOTH
@pytest.mark.parametrize("card", SELF_TUCKING)
def test_cen_7_a_messages_tuck_may_be_declined(rules, corrected, card):
    table = with_species("centaurians", rules=rules, score=15)
    del table.me.messages[:]
    table.me.messages.add(card=table.fetch(card), arrives_at=15)
    end_a_turn(table)
    if corrected:
        table.skip()
    assert table.me.tucked == ([] if corrected else [card])
    assert table.public.aliens[0].discards == ([card] if corrected else [])


@pytest.mark.parametrize(("rules", "revision"), [("house", 2), ("house,revision=1", 1)])
def test_a_game_keeps_its_revision_and_so_does_a_state_sampled_from_its_view(rules, revision):
    table = given(rules=rules)
    table.finish_game()
    view = engine.view(table.state, ME)
    assert table.state.rules_revision == view.rules_revision == revision
    assert engine.sample_state(view, Random(1)).rules_revision == revision
    assert engine.rules_name(table.public.rules) == rules
    assert engine.catalog(revision).rules_revision == revision


def test_a_view_from_the_first_release_is_of_revision_1():
    view = engine.view(given().state, ME)
    view.ClearField("rules_revision")
    assert engine.sample_state(view, Random(1)).rules_revision == 1


@pytest.mark.parametrize(
    ("revision", "message"), [(engine.RULES_REVISION + 1, "upgrade to go on"), (0, "never was")]
)
def test_a_game_of_an_unknown_revision_is_refused(revision, message):
    state = engine.new_game()
    action = engine.autopilot(state)
    state.rules_revision = revision
    for use in (engine.legal_actions, engine.autopilot, lambda state: engine.apply(state, action)):
        with pytest.raises(engine.UnknownRevisionError, match=message):
            use(state)
