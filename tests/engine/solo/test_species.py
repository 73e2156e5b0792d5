"""The rival's milestones, and its play with each species."""

import random

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import (
    BLUE_TRACE,
    JUPITER,
    LANDER,
    OUMUAMUA,
    PINK_TRACE,
    PROBE,
    TRACE_COLOURS,
)
from tests.engine.given import LEFT, ME, RIGHT
from tests.engine.solo.positions import (
    ANALYZE_LEFT,
    BETA_PICTORIS,
    BLACK_CARD,
    BLUE_CARD,
    LAUNCH,
    RED_CARD,
    RIVAL,
    VEGA,
    YELLOW_CARD,
    against_rival,
    with_species,
)

ROW = [RED_CARD, BLUE_CARD, YELLOW_CARD]
LAUNCH_RIGHT = 10
SPECIES = ["mascamites", "anomalies", "oumuamua", "centaurians", "exertians"]


def markers(table):
    return [list(tile.markers) for tile in table.public.gold_tiles]


def test_solo_9_an_alien_card_is_progress_even_with_none_left():
    table = with_species("centaurians", rival={"computer_data": 6})
    table.public.aliens[0].deck_size = table.public.aliens[0].face_up_card = 0
    table.fill(RIGHT, BLUE_TRACE, 0)
    table.rival_plays(ANALYZE_LEFT)
    assert (table.last_trace(), table.progress()) == ((LEFT, BLUE_TRACE, 1), 1)


def test_solo_38_the_rival_sets_off_neutral_markers():
    table = against_rival(rival={"score": 20})
    table.public.neutral_markers[:] = [2, 2]
    table.rival_plays(LAUNCH)
    assert (table.public.neutral_markers, table.last_trace()) == ([1, 2], (LEFT, PINK_TRACE, 0))


@pytest.mark.parametrize(
    ("card", "expected"),
    [(LAUNCH, [[ME], [RIVAL], [], [ME]]), (LAUNCH_RIGHT, [[ME], [], [RIVAL], [ME]])],
)
def test_solo_38_it_blocks_the_first_place_of_an_empty_gold_tile_by_the_arrow(card, expected):
    table = against_rival()
    for index in (0, 3):
        table.public.gold_tiles[index].markers.append(ME)
    table.rival_plays(card)
    table.give_rival(score=25)
    table.rival_passes()
    assert markers(table) == expected


def test_solo_38_with_no_empty_tile_it_marks_nothing():
    table = against_rival(rival={"score": 70})
    for tile in table.public.gold_tiles[:3]:
        tile.markers.append(ME)
    table.rival_plays(LAUNCH)
    assert (markers(table), table.rival.gold_milestones) == ([[ME], [ME], [ME], [RIVAL]], 3)


@pytest.mark.parametrize("name", SPECIES)
def test_solo_38_each_of_its_discovery_markers_is_progress_and_no_card(name):
    table = with_species(name, discovered=0)
    for colour, seat in zip(TRACE_COLOURS, (RIVAL, ME, RIVAL), strict=True):
        table.fill(LEFT, colour, 0, seat=seat)
    table.set_deck([LAUNCH])
    table.idle()
    table.settle()
    assert (table.progress(), table.rival.hand_size, table.rival.exertians_held) == (2, 0, 0)
    assert table.me.hand_size + table.me.exertians_held == (4 if name == "exertians" else 1)


@pytest.mark.parametrize("unspent", [[], [PROBE]], ids=["planet", "moon"])
def test_solo_39_the_flight_puts_a_sample_on_the_board_for_no_reward(unspent):
    table = with_species("mascamites", rival={"probe": True, "unspent": unspent})
    lying = list(table.state.hidden.samples_at_jupiter)
    table.rival_plays(15)
    mascamites = table.public.mascamites
    assert sorted([mascamites.board[1], *table.state.hidden.samples_at_jupiter]) == lying
    assert (mascamites.samples_at_jupiter, table.rival.capsules) == (2, [])
    assert table.happened("gained", "rival_sample_taken")[-1] == "rival_sample_taken"


def test_solo_39_it_flies_even_with_no_sample_there_and_no_other_flight_takes_one():
    table = with_species("mascamites", rival={"probe": True})
    table.rival_plays(12)
    assert (table.public.craft[0].planet, table.public.mascamites.samples_at_jupiter) == (
        JUPITER,
        3,
    )
    del table.state.hidden.samples_at_jupiter[:]
    table.public.mascamites.samples_at_jupiter = 0
    table.give_rival(probe=True)
    table.rival_plays(15)
    assert (table.public.craft[1].planet, len(table.public.mascamites.board)) == (JUPITER, 1)


@pytest.mark.parametrize(
    ("sample", "points", "progress"),
    [(pb.SAMPLE_POINTS_AND_CARD, 3, 1), (pb.SAMPLE_CARDS, 0, 2), (pb.SAMPLE_CREDITS, 0, 2)],
)
def test_solo_39_it_marks_a_sample_space_for_its_reward(sample, points, progress):
    table = with_species("mascamites", rival={"computer_data": 6})
    table.public.mascamites.board[0] = sample
    table.fill(LEFT, BLUE_TRACE, 1, 2)
    table.fill(RIGHT, BLUE_TRACE, 0)
    table.rival_plays(ANALYZE_LEFT)
    assert (table.rival.score, table.progress()) == (points, progress)


def test_solo_40_it_gains_the_reward_of_an_anomaly_that_it_leads():
    table = with_species("anomalies", publicity=6)
    anomaly = table.public.anomalies[0]
    anomaly.sector, anomaly.reward.resource = 1, pb.RESOURCE_ANY_CARD
    table.fill(LEFT, anomaly.colour, 1, seat=RIVAL)
    table.research()
    assert (table.progress(), table.prompt) == (1, "tech")


@pytest.mark.parametrize(
    ("mine", "its", "height", "points"), [([], [], 1, 4), ([1, 4], [2], 3, 2), ([1], [2], None, 0)]
)
def test_solo_40_it_marks_the_next_anomalys_column_unless_it_leads_there(mine, its, height, points):
    table = with_species("anomalies")
    colour = table.public.anomalies[1].colour
    table.fill(LEFT, colour, *mine)
    table.fill(LEFT, colour, *its, seat=RIVAL)
    table.rival_plays(16)
    if height:
        assert (table.last_trace(), table.rival.score) == ((LEFT, colour, height), points + 3)
    else:
        assert (table.told("trace_marked"), len(table.rival.techs)) == ([], 1)


def test_solo_41_a_route_may_pass_through_oumuamua():
    table = with_species("oumuamua", rival={"probe": True}, offsets=(5, 0, 7))
    table.rival_plays(13)
    assert [move.body for move in table.told("moved")][-2:] == [OUMUAMUA, pb.BODY_NEPTUNE]
    assert OUMUAMUA in [gain.cause.body for gain in table.told("gained")]


def test_solo_41_only_a_signal_at_oumuamua_goes_on_the_tile():
    table = with_species("oumuamua", row=[BLACK_CARD, BLUE_CARD, YELLOW_CARD], offsets=(6, 0, 0))
    table.rival_plays(17)
    assert table.signalled() == [BETA_PICTORIS, BETA_PICTORIS, "tile"]


def test_solo_41_its_orbit_marks_the_tile_and_gives_an_exofossil():
    table = with_species("oumuamua", rival={"probe": True}, offsets=(6, 0, 0))
    for space in (1, 2, 3):
        table.add_lander(OUMUAMUA, bonus_space=space)
    table.rival_plays(17)
    assert (table.signalled(), table.rival.exofossils) == (["tile"], 1)
    assert (table.rival.score, table.progress()) == (10 + 1, 1)


def test_solo_41_it_lands_on_the_free_space_with_most_data():
    table = with_species("oumuamua", rival={"probe": True}, offsets=(6, 0, 0))
    table.add_lander(OUMUAMUA, bonus_space=1)
    table.rival_plays(17)
    craft = table.public.craft[-1]
    assert (craft.kind, craft.bonus_space, table.rival.exofossils) == (LANDER, 2, 2)


@pytest.mark.parametrize(("held", "height", "left"), [(4, 1, 0), (3, 2, 4)])
def test_solo_41_a_space_that_costs_exofossils_is_open_whenever_it_has_them(held, height, left):
    table = with_species("oumuamua", rival={"computer_data": 6, "exofossils": held})
    table.fill(RIGHT, BLUE_TRACE, 0)
    table.rival_plays(ANALYZE_LEFT)
    assert (table.last_trace(), table.rival.exofossils) == ((LEFT, BLUE_TRACE, height), left)


@pytest.mark.parametrize(
    ("card", "taken", "place"), [(LAUNCH, [], 1), (LAUNCH, [1], 2), (LAUNCH_RIGHT, [], 4)]
)
def test_solo_42_its_message_tile_takes_a_free_reward_by_the_arrow(card, taken, place):
    table = with_species("centaurians")
    assert [message.arrives_at for message in table.rival.messages] == [15]
    table.public.taken_message_rewards[:] = taken
    table.rival_plays(card)
    table.give_rival(score=15)
    table.rival_passes()
    assert (table.public.taken_message_rewards, table.rival.messages) == ([*taken, place], [])


def test_solo_42_it_sends_each_of_two_spares_once_no_tile_is_on_the_track():
    table = with_species("centaurians", rival={"score": 3})
    table.rival_plays(18)
    assert (table.solo.last_action, table.solo.spare_messages) == (2, 2)
    sent = []
    for _ in range(3):
        del table.rival.messages[:]
        table.give_rival(score=4)
        table.rival_plays(18)
        sent += [message.arrives_at for message in table.rival.messages]
    assert sent == [19, 19]


@pytest.mark.parametrize(("computer", "height", "left"), [(6, 4, 0), (5, 5, 1), (3, None, 0)])
def test_solo_42_a_space_that_costs_data_is_paid_from_the_pool(computer, height, left):
    # Its scan gives 3 data, and wins a pink trace.
    table = with_species("centaurians", row=ROW, rival={"computer_data": computer})
    table.fill(LEFT, PINK_TRACE, 1, 2, 3)
    table.fill(RIGHT, PINK_TRACE, 0)
    table.set_signals(VEGA, RIVAL, RIVAL, RIVAL)
    table.rival_plays(18)
    assert table.last_trace()[2] == height
    assert (table.rival.computer_data, table.rival.data) == (6, left)


def test_solo_42_such_a_space_is_never_open_to_an_analysis():
    table = with_species("centaurians", rival={"computer_data": 6, "data": 9})
    table.fill(LEFT, BLUE_TRACE, 1, 2, 3)
    table.fill(RIGHT, BLUE_TRACE, 0)
    table.rival_plays(ANALYZE_LEFT)
    assert table.last_trace() == (LEFT, BLUE_TRACE, None)


def test_solo_43_the_milestones_follow_the_higher_score_and_the_rival_ignores_them():
    table = with_species("exertians", discovered=0, rival={"score": 12})
    for colour in TRACE_COLOURS:
        table.fill(LEFT, colour, 0, seat=RIVAL)
    table.rival_plays(LAUNCH)
    assert table.public.exertian_milestones == [32, 52]
    table.give_rival(score=52)
    table.rival_passes()
    assert (table.rival.exertians_played, table.prompt) == (0, "main_action")


def test_solo_43_it_plays_the_top_card_while_cards_and_board_markers_are_four_or_fewer():
    table = with_species("exertians")
    table.fill(LEFT, PINK_TRACE, 1, 2, 3, seat=RIVAL)
    table.add_trace(PINK_TRACE, seat=RIVAL)
    table.public.aliens[0].traces[0].seat = RIVAL
    top_two = table.state.hidden.alien_decks[0].cards[-2:]
    for _ in range(3):
        table.rival_plays(19)
    assert [each.action for each in table.told("rival_acted")] == [1, 1, 2]
    assert table.state.hidden.solo.exertians == sorted(top_two)


def test_solo_56_nobody_sees_the_rivals_exertian_cards_or_their_danger():
    table = with_species("exertians", stars=1)
    table.rival_plays(19)
    assert [each.card for each in table.told("exertian_played")] == [0]
    for viewer in (ME, RIVAL, None):
        view = engine.view(table.state, viewer)
        samples = [engine.sample_state(view, random.Random(seed)) for seed in range(10)]
        assert all(engine.view(each, viewer) == view for each in samples)
        assert len({each.hidden.solo.exertians[0] for each in samples}) > 1
        its = engine.facts(view, actions=False).seats[RIVAL]
        assert (its.danger, its.projected_score, its.projection_is_exact) == (0, 0, False)
