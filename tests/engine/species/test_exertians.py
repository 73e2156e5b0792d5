import random

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import MARS, PINK_TRACE, TRACE_COLOURS, VENUS
from tests.engine.given import ME, OPPONENT, OVERFLOW, RIGHT, et
from tests.engine.species.positions import (
    about_to_discover,
    board_spaces,
    end_a_turn,
    marking_any_trace,
    with_species,
)


def exertians(**position):
    return with_species("exertians", **{"gold_milestones": 3, **position})


def play_one(table):
    card = table.offered("play_exertian")[0].card
    table.play_exertian(card=card)
    return card


def test_exe_1_everyone_gets_three_cards_and_one_for_each_discovery_marker():
    table = about_to_discover("exertians", [ME, ME, 2], players=4)
    end_a_turn(table)
    assert [player.exertians_held for player in table.public.players] == [5, 3, 4, 3]
    alien = table.public.aliens[0]
    assert (alien.deck_size, alien.face_up_card) == (0, 0)


def test_exe_2_each_discovery_marker_is_one_free_chance_to_play():
    table = about_to_discover("exertians", [ME, ME, None])
    end_a_turn(table)
    play_one(table)
    table.skip()
    assert (table.me.exertians_played, table.to_act, table.prompt) == (1, OPPONENT, "main_action")


def test_exe_3_two_milestones_for_all_lie_ahead_of_the_leader():
    table = about_to_discover("exertians", [None] * 3, score=3, gold_milestones=3)
    table.give(OPPONENT, score=11, gold_milestones=3)
    end_a_turn(table)
    assert table.public.exertian_milestones == [31, 51]
    table.give(ME, score=31)
    table.give(OPPONENT, score=50)
    end_a_turn(table)
    for seat in (OPPONENT, ME):
        assert (table.to_act, table.prompt) == (seat, "exertian_card")
        table.skip()
    assert table.prompt == "main_action"


@pytest.mark.parametrize("credits", [0, 1])
def test_exe_4_the_second_chance_costs_a_credit_and_is_lost_without_one(credits):
    table = exertians(score=40, credits=credits)
    end_a_turn(table)
    play_one(table)
    assert table.me.credits == credits
    if credits:
        play_one(table)
    assert (table.me.credits, table.me.exertians_played) == (0, 1 + credits)
    table.give(ME, credits=5)
    end_a_turn(table)
    assert table.prompt == "main_action"


def test_exe_5_playing_one_is_no_play_action_and_triggers_nothing():
    table = exertians(score=40, credits=1, missions=[106])
    assert not table.offered("play_card")
    end_a_turn(table)
    table.skip()
    play_one(table)
    assert (table.me.score, table.to_act, table.prompt) == (40, OPPONENT, "main_action")


def test_exe_6_they_are_not_in_the_hand():
    table = exertians(missions=[89])
    assert table.kinds() == {"complete_mission", "pass_round"}
    table.give(ME, hand=[5, 6, 7, 8])
    table.pass_round()
    assert table.prompt == "keep_card"


def test_exe_7_they_count_for_no_gold_tile():
    table = exertians(techs=[1, 2, 3, 5, 6, 7])
    table.give_exertians(ME, played=[et(41), et(42)])
    table.public.gold_tiles[1].side = pb.GOLD_SIDE_MISSION_PAIRS
    table.public.gold_tiles[1].markers.append(ME)
    table.finish_game()
    assert (table.me.points.species, table.me.points.gold_tiles) == (29, 0)


@pytest.mark.parametrize(("space", "danger"), [(0, 0), (1, 3), (2, 3), (3, 2), (4, 2), (5, 1)])
def test_exe_8_markers_on_the_board_carry_danger(space, danger):
    table = exertians()
    for colour in TRACE_COLOURS:
        table.add_trace(colour, space=space)
    assert space not in board_spaces(marking_any_trace(table))
    table.mark_trace(side=RIGHT, colour=PINK_TRACE, place=OVERFLOW)
    table.finish_game()
    assert [each.danger for each in table.told("danger_scored")] == [3 * danger, 0]


def test_exe_9_played_cards_whose_conditions_hold_score_once_and_may_share_things():
    table = exertians()
    table.give_exertians(ME, played=[et(48), et(50), et(41)])
    for _ in range(6):
        table.add_orbiter(MARS)
        table.add_orbiter(VENUS, OPPONENT)
    table.finish_game()
    assert (table.me.points.species, table.opponent.score) == (11 + 10, 0)


def test_exe_10_danger_adds_played_cards_met_or_not_and_the_board():
    table = exertians()
    table.give_exertians(ME, played=[et(41), et(53)])
    table.add_trace(PINK_TRACE, space=3)
    table.finish_game()
    assert [each.danger for each in table.told("danger_scored")] == [6 + 9 + 2, 0]


def test_exe_11_the_most_danger_loses_a_tenth_of_the_whole_total():
    table = exertians(players=3, end_game_cards=[14])
    for seat, score, space in ((0, 175, 1), (1, 99, 2), (2, 200, 3)):
        table.give(seat, score=score, gold_milestones=3, exertian_milestones=2)
        table.add_trace(PINK_TRACE, seat=seat, space=space)
    table.add_lander(MARS)
    table.finish_game()
    assert engine.scores(table.state) == [162, 90, 200]


def test_exe_12_without_danger_nobody_loses():
    table = exertians(score=19)
    table.finish_game()
    assert table.me.score == 19


def test_exe_13_only_their_numbers_are_public_until_played_ones_are_revealed():
    table = exertians(score=20)
    end_a_turn(table)
    card = play_one(table)
    theirs, rng = engine.view(table.state, OPPONENT), random.Random(1)
    assert (theirs.table.players[ME].exertians_held, theirs.table.players[ME].exertians_played) == (
        2,
        1,
    )
    events = engine.events_for(table.events, OPPONENT)
    assert [e.exertian_played.card for e in events if e.HasField("exertian_played")] == [0]
    assert (
        len({engine.sample_state(theirs, rng).secrets[ME].exertians_played[0] for _ in range(100)})
        == 12
    )
    table.finish_game()
    assert [player.exertians_revealed for player in table.public.players] == [[card], []]
