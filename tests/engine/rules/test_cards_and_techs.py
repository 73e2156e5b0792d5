"""Playing cards, missions, research, the computer, and the free actions."""

import pytest

from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import ANY_CARD, BLUE_TRACE, CARD, CREDIT, ENERGY, VENUS
from tests.engine.given import LEFT, ME, OPPONENT, OVERFLOW, at, given


def test_play_1_a_card_costs_its_price_and_its_actions_nothing_more():
    assert not given(hand=[135], credits=1).offered("play_card")
    table = given(hand=[135], credits=2)
    table.play_card(card=135)
    assert (table.me.credits, table.prompt) == (0, "scan")


def test_play_2_a_card_is_placed_only_after_its_effect():
    table = given(hand=[8], credits=3, row=[1, 2, 3])
    table.play_card(card=8)
    assert not table.me.missions
    table.take_card(card=1)
    assert [mission.card for mission in table.me.missions] == [8]
    for card, kept, discards in ((127, [127], []), (110, [], [110])):
        table = given(hand=[card], credits=1)
        table.play_card(card=card)
        assert (table.me.end_game_cards, table.public.discards) == (kept, discards)


def test_analyze_1_needs_the_top_row_and_empties_the_computer_but_not_the_pool():
    assert not given(computer_data=5, energy=1).offered("analyze")
    assert not given(computer_data=6, energy=0).offered("analyze")
    table = given(computer_data=6, energy=1, data=3, techs=[pb.TECH_COMPUTER_CREDIT])
    table.place_data(lower=True)
    table.analyze()
    me = table.me
    assert (me.computer_data, me.tech_slots[0].filled, me.data, me.energy) == (0, False, 2, 0)
    assert {each.colour for each in table.offered("mark_trace")} == {BLUE_TRACE}


@pytest.mark.parametrize(("bonus", "gains"), [
    (pb.TILE_BONUS_POINTS, (5, 0, 0, 0)), (pb.TILE_BONUS_ENERGY, (2, 1, 0, 0)),
    (pb.TILE_BONUS_PUBLICITY, (2, 0, 1, 0)), (pb.TILE_BONUS_CARD, (2, 0, 0, 1)),
])  # fmt: skip
def test_tech_1_costs_six_publicity_and_gives_the_tiles_bonuses(bonus, gains):
    assert not given(publicity=5).offered("research")
    table = given(publicity=6)
    table.show_tile(pb.TECH_TELESCOPE_ADJACENT, bonus)
    table.research()
    table.take_tech(tech=pb.TECH_TELESCOPE_ADJACENT)
    table.settle()
    me = table.me
    assert (me.score, me.energy, me.publicity, me.hand_size) == gains
    assert (me.data, len(table.told("rotated"))) == (2, 1)


def test_tech_1_only_the_first_taker_scores_and_nobody_takes_a_tech_twice():
    table = given(publicity=6, techs=[pb.TECH_PROBE_MOONS])
    table.show_tile(pb.TECH_PROBE_LANDING, pb.TILE_BONUS_POINTS)
    table.give(OPPONENT, techs=[pb.TECH_PROBE_LANDING])
    table.research()
    assert {each.tech for each in table.offered("take_tech")} == set(range(1, 13)) - {
        pb.TECH_PROBE_MOONS
    }
    table.take_tech(tech=pb.TECH_PROBE_LANDING)
    assert table.me.score == 0


def test_tech_2_a_computer_tech_takes_a_free_slot_and_data_there_earns_nothing():
    table = given(publicity=6, computer_data=3, data=1, techs=[pb.TECH_COMPUTER_ENERGY])
    table.show_tile(pb.TECH_COMPUTER_CREDIT, pb.TILE_BONUS_ENERGY)
    table.research()
    table.take_tech(tech=pb.TECH_COMPUTER_CREDIT)
    assert [each.position for each in table.offered("place_tech")] == [3, 5, 6]
    table.place_tech(position=3)
    table.place_data(position=3, lower=True)
    assert (table.me.score, table.me.computer_data, table.me.credits) == (2, 3, 1)


def test_tech_3_a_card_rotates_even_with_no_tech_left_but_the_main_action_needs_one():
    table = given(hand=[59], credits=3, publicity=10, techs=range(1, 13))
    assert not table.offered("research")
    table.play_card(card=59)
    table.proceed()
    assert (table.me.publicity, table.public.solar_system.offsets) == (10, [1, 0, 0])


def test_free_1_the_top_row_fills_from_the_left_with_its_rewards():
    table = given(data=6, hand=[2])
    for position in range(1, 7):
        assert [each.position for each in table.offered("place_data")] == [position]
        table.place_data()
        assert table.me.publicity == (position >= 2)
        if position == 4:
            table.tuck(card=2)
    table.give(ME, data=1)
    assert not table.offered("place_data")
    assert table.me.score == 0


@pytest.mark.parametrize(("tech", "gains"), [
    (pb.TECH_COMPUTER_CREDIT, (1, 0, 0, 0)), (pb.TECH_COMPUTER_ENERGY, (0, 1, 0, 0)),
    (pb.TECH_COMPUTER_CARD, (0, 0, 1, 0)), (pb.TECH_COMPUTER_PUBLICITY, (0, 0, 0, 2)),
])  # fmt: skip
def test_free_1_a_lower_space_needs_the_one_above_and_is_filled_once(tech, gains):
    table = given(data=3, techs=[tech])
    assert not table.offered("place_data", lower=True)
    table.place_data()
    assert table.offered("place_data", position=2)
    table.place_data(lower=True)
    table.settle()
    me = table.me
    assert (me.score, (me.credits, me.energy, me.hand_size, me.publicity)) == (2, gains)
    assert not table.offered("place_data", lower=True)


def test_free_2_and_mission_1_a_conditional_mission_is_completed_once_while_it_holds():
    table = given(missions=[104], probes=[at(1, 3)], energy=3)
    assert not table.offered("complete_mission")
    table.move(to_space=at(2, 3))
    assert table.offered("complete_mission")
    table.move(to_space=at(1, 3))
    assert not table.offered("complete_mission")
    table.move(to_space=at(2, 3))
    table.complete_mission(card=104)
    assert (table.me.score, table.me.completed_missions) == (3, [104])
    assert not table.offered("complete_mission")


def test_free_3_and_card_1_a_card_discarded_for_its_corner_does_nothing_else():
    table = given(hand=[110], credits=1)
    table.use_corner(card=110)
    assert (table.me.data, table.me.publicity, table.hand()) == (1, 0, [])


def test_card_1_a_card_speaks_of_its_owners_things():
    table = given(missions=[5])
    table.add_orbiter(VENUS, OPPONENT)
    assert not table.offered("complete_mission")


def test_free_5_three_publicity_buy_a_card_of_the_row_or_the_deck():
    table = given(publicity=8, row=[1, 2, 3], deck_top=[4, 5])
    table.buy_card(card=2)
    table.buy_card(card=0)
    assert (table.hand(), table.public.row, table.me.publicity) == ([2, 5], [1, 4, 3], 2)
    assert not table.offered("buy_card")


@pytest.mark.parametrize("give", [CREDIT, ENERGY, CARD])
@pytest.mark.parametrize("gain", [CREDIT, ENERGY, ANY_CARD])
def test_free_6_two_of_a_kind_make_one_of_any(give, gain):
    table = given(credits=2, energy=2, hand=[6, 10])
    table.exchange(give=give, gain=gain)
    table.settle()
    expected = {CREDIT: 2, ENERGY: 2, CARD: 2, give: 0}
    expected[CARD if gain == ANY_CARD else gain] += 1
    assert {CREDIT: table.me.credits, ENERGY: table.me.energy, CARD: table.me.hand_size} == expected
    assert table.me.data == 0


def test_free_6_one_of_each_is_not_enough():
    assert not given(credits=1, energy=1, hand=[6]).offered("exchange")


@pytest.mark.parametrize(("card", "gains"), [(2, (1, 0, [])), (1, (0, 1, [])), (3, (0, 0, [9]))])
def test_inc_1_a_tucked_card_pays_at_once(card, gains):
    table = given(hand=[card], computer_data=3, data=1, deck_top=[9])
    table.place_data()
    assert "skip" in table.kinds()
    table.tuck(card=card)
    assert ((table.me.credits, table.me.energy, table.hand()), table.me.tucked) == (gains, [card])


def test_mission_2_one_event_covers_at_most_one_space_and_the_last_completes_it():
    table = given(missions=[79, 80], credits=2)
    table.me.missions[0].covered.extend([1, 2])
    table.launch()
    spaces = {(each.card, each.space) for each in table.offered("cover_space")}
    assert spaces == {(79, 3), (80, 1), (80, 2), (80, 3)}
    assert "skip" in table.kinds()
    table.cover_space(card=79)
    assert (table.me.score, table.me.completed_missions) == (5, [79])
    assert not table.told("space_covered")[1:]
    assert table.to_act == OPPONENT


def test_mission_2_a_mission_reacts_out_of_turn_but_not_to_its_own_card():
    table = given(hand=[44], credits=1)
    table.give(OPPONENT, missions=[77])
    table.public.sectors[0].signals[:] = [OPPONENT] * 3
    table.play_card(card=44)
    table.complete_sector()
    table.mark_trace(side=LEFT, place=OVERFLOW)
    assert (table.to_act, table.prompt) == (OPPONENT, "mission_space")
    table = given(hand=[106], credits=1)
    table.play_card(card=106)
    assert table.to_act == OPPONENT


def test_mission_3_a_trigger_follows_the_events_own_reward():
    table = given(missions=[82], probes=[at(1, 2)], energy=3)
    table.land(planet=VENUS)
    table.mark_trace(side=LEFT, place=OVERFLOW)
    assert (table.prompt, table.me.data) == ("mission_space", 2)


def test_mission_3_a_payment_triggers_before_the_cards_effect():
    table = given(missions=[106], hand=[110], credits=1)
    table.play_card(card=110)
    assert (table.prompt, table.me.publicity) == ("mission_space", 0)


def without_deck(table):
    del table.state.hidden.deck[:]
    table.public.deck_size = 0
    return table


def test_card_2_an_empty_deck_is_rebuilt_from_the_discards():
    table = without_deck(given(hand=[6, 10], publicity=3, row=[1, 2, 3]))
    table.use_corner(card=6)
    table.use_corner(card=10)
    table.buy_card(card=1)
    assert {table.public.row[0], *table.state.hidden.deck} == {6, 10}
    assert (table.public.discards, table.public.deck_size) == ([], 1)


def test_card_2_with_no_cards_left_nothing_is_drawn():
    table = without_deck(given(hand=[89], credits=3, energy=2, publicity=3, row=[1]))
    assert [each.card for each in table.offered("buy_card")] == [1]
    table.buy_card(card=1)
    assert [each.gain for each in table.offered("exchange", give=CREDIT)] == [CREDIT, ENERGY]
    table.play_card(card=89)
    assert table.hand() == [1]
    table.my_next_turn()
    del table.public.row[:], table.public.discards[:]
    without_deck(table).scan()
    table.mark_signal()
    table.skip()
    assert table.prompt == "end_turn"


def test_card_2_a_gap_in_the_row_is_filled_between_turns_once_there_are_cards():
    table = without_deck(given(hand=[110], credits=1, publicity=3, row=[1, 2, 3]))
    table.buy_card(card=1)
    table.play_card(card=110)
    assert table.public.row == [2, 3]
    table.end_turn()
    assert table.public.row == [2, 3, 110]
