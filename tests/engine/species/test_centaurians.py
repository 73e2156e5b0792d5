import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import MARS, PINK_TRACE, YELLOW_TRACE
from tests.engine.given import LEFT, ME, OPPONENT, OVERFLOW, et
from tests.engine.species.positions import (
    about_to_discover,
    board_spaces,
    end_a_turn,
    marking_any_trace,
    with_species,
)


def centaurians(*, tiles=False, **position):
    table = with_species("centaurians", **position)
    for player in [] if tiles else table.public.players:
        del player.messages[:]
    return table


def waiting(player):
    return [(message.card, message.arrives_at) for message in player.messages]


def send(table, card, arrives_at):
    table.me.messages.add(card=table.fetch(card), arrives_at=arrives_at)


def test_cen_1_every_player_gets_a_message_fifteen_points_ahead():
    table = about_to_discover("centaurians", [ME] * 3, score=7)
    end_a_turn(table)
    assert (waiting(table.me), waiting(table.opponent)) == ([(0, 22)], [(0, 15)])


@pytest.mark.parametrize(("place", "gains"), [
    (1, (5, 1, 0, 0)), (2, (0, 0, 1, 1)), (3, (0, 3, 0, 0)), (4, (8, 0, 0, 0)),
])  # fmt: skip
def test_cen_2_each_message_reward_goes_to_one_player(place, gains):
    table = centaurians(tiles=True, score=15)
    table.give(OPPONENT, score=15)
    end_a_turn(table)
    assert table.kinds() == {"take_message_reward"}
    table.take_message_reward(place=place)
    if place == 1:
        table.mark_trace(colour=YELLOW_TRACE, space=3)
    if place == 2:
        table.take_card(card=0)
    me = table.me
    assert (me.score - 15, me.publicity + (place == 1), me.energy, len(me.alien_backs)) == gains
    assert (table.to_act, waiting(me)) == (OPPONENT, [])
    assert {each.place for each in table.offered("take_message_reward")} == {1, 2, 3, 4} - {place}


def test_cen_3_their_cards_cost_energy_and_pay_no_credits():
    assert not centaurians(hand=[et(32)], credits=5).offered("play_card")
    table = centaurians(hand=[et(32)], energy=1, missions=[106])
    table.play_card(card=et(32))
    assert (table.me.energy, table.prompt) == (0, "end_turn")


def test_cen_4_the_marker_is_placed_before_the_cards_effect():
    table = centaurians(hand=[et(39)], energy=2, score=3)
    table.show_tile(pb.TECH_TELESCOPE_HAND, pb.TILE_BONUS_POINTS)
    table.play_card(card=et(39))
    table.take_tech(tech=pb.TECH_TELESCOPE_HAND)
    assert (table.me.score, waiting(table.me)) == (8, [(et(39), 18)])


def test_cen_5_a_message_arrives_for_its_owner_alone_and_is_discarded():
    table = centaurians(score=9)
    send(table, et(34), 10)
    table.give(OPPONENT, score=12)
    end_a_turn(table)
    assert table.prompt == "main_action"
    table.give(ME, score=10)
    end_a_turn(table)
    assert (table.to_act, {each.colour for each in table.offered("mark_trace")}) == (
        ME,
        {PINK_TRACE},
    )
    table.mark_trace(side=LEFT, place=OVERFLOW)
    assert (waiting(table.me), table.public.aliens[0].discards) == ([], [et(34)])


def test_cen_6_messages_arrive_oldest_first_starting_with_the_tile():
    table = centaurians(tiles=True, score=15)
    send(table, et(36), 15)
    send(table, et(34), 15)
    end_a_turn(table)
    table.settle()
    assert [each.card for each in table.told("message_arrived")] == [0, et(36), et(34)]


def test_cen_7_a_card_tucks_itself_on_arrival_and_pays_from_then_on():
    table = centaurians(score=15)
    send(table, et(32), 15)
    end_a_turn(table)
    table.tuck(card=et(32))
    assert (table.me.tucked, table.me.data, table.prompt) == ([et(32)], 1, "main_action")
    table.my_next_turn()
    table.pass_round()
    table.settle()
    assert table.me.data == 2


def test_cen_8_their_income_keeps_the_limits_and_counts_for_no_gold_tile():
    table = centaurians(hand=[et(31)], tucked=[et(33)], publicity=9, computer_data=3, data=1)
    table.place_data()
    table.tuck(card=et(31))
    table.pass_round()
    table.settle()
    table.pass_round()
    table.settle()
    assert table.me.publicity == 10
    table.public.gold_tiles[2].side = pb.GOLD_SIDE_INCOME_MOST
    table.public.gold_tiles[2].markers.append(ME)
    table.finish_game()
    assert table.me.score == 0


def test_cen_9_a_message_is_neither_a_mission_nor_an_end_game_card():
    table = centaurians(hand=[et(36)], energy=1)
    table.play_card(card=et(36))
    assert not table.me.missions
    table.give(ME, score=15)
    table.finish_game()
    assert table.told("message_arrived")
    assert not [*table.me.missions, *table.me.completed_missions, *table.me.end_game_cards]


@pytest.mark.parametrize(
    ("data", "spaces"), [(0, [1, 2, 3]), (2, [1, 2, 3, 5]), (3, [1, 2, 3, 4, 5])]
)
def test_cen_10_spaces_cost_data_from_the_pool_alone(data, spaces):
    table = centaurians(data=data, computer_data=6)
    table.add_trace(PINK_TRACE, seat=OPPONENT, space=5)
    assert board_spaces(marking_any_trace(table)) == spaces


def test_cen_11_messages_are_public_and_final_scoring_reaches_none():
    table = centaurians(tiles=True, score=14, end_game_cards=[14])
    send(table, et(37), 16)
    table.add_lander(MARS)
    table.finish_game()
    assert table.me.score == 18
    assert waiting(engine.view(table.state, None).table.players[ME]) == [(0, 15), (et(37), 16)]
