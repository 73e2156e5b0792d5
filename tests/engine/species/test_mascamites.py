import random

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import BLUE_TRACE, JUPITER, SATURN, YELLOW_TRACE
from tests.engine.given import ME, NOTHING, OPPONENT, at, et
from tests.engine.species.positions import board_spaces, marking_any_trace, with_species

JUPITER_SPACE, EARTH_SPACE = at(3, 0), at(1, 0)
AT_JUPITER = [pb.SAMPLE_CREDITS, pb.SAMPLE_ENERGY, pb.SAMPLE_POINTS]
AT_SATURN = [pb.SAMPLE_PUBLICITY, pb.SAMPLE_CARDS, pb.SAMPLE_POINTS_AND_CARD]


def mascamites(**position):
    table = with_species("mascamites", **position)
    table.state.hidden.samples_at_jupiter[:] = AT_JUPITER
    table.state.hidden.samples_at_saturn[:] = AT_SATURN
    table.public.mascamites.board[:] = [pb.SAMPLE_DATA]
    return table


def add_capsule(table, sample, space, seat=ME):
    planet = JUPITER if sample in AT_JUPITER else SATURN
    hidden, public = table.state.hidden, table.public.mascamites
    (hidden.samples_at_jupiter if planet == JUPITER else hidden.samples_at_saturn).remove(sample)
    public.samples_at_jupiter, public.samples_at_saturn = (
        len(hidden.samples_at_jupiter),
        len(hidden.samples_at_saturn),
    )
    number = 6 - public.samples_at_jupiter - public.samples_at_saturn
    table.public.players[seat].capsules.add(id=number, space=space, origin=planet)
    table.state.secrets[seat].capsules.append(sample)


def collecting(table):
    """Seat 0 lands on Ganymede with ET.2, and looks at Jupiter's samples."""
    table.give(ME, hand=[et(2)], credits=2, probes=[JUPITER_SPACE])
    table.play_card(card=et(2))
    table.land(moon=pb.MOON_GANYMEDE)
    return table


def studying(table):
    table.give(ME, missions=[et(8)])
    table.add_trace(YELLOW_TRACE)
    table.add_trace(YELLOW_TRACE)
    table.complete_mission(card=et(8))
    return table


def test_mas_1_three_samples_lie_at_each_giant_and_the_seventh_on_the_board():
    seventh = set()
    for seed in range(40):
        table = with_species("mascamites", seed=seed)
        public, hidden = table.public.mascamites, table.state.hidden
        assert (public.samples_at_jupiter, public.samples_at_saturn, len(public.board)) == (3, 3, 1)
        assert len({*hidden.samples_at_jupiter, *hidden.samples_at_saturn, *public.board}) == 7
        seventh.update(public.board)
    assert len(seventh) == 7


def test_mas_2_one_sample_must_be_taken_after_the_landings_reward():
    table = mascamites()
    add_capsule(table, pb.SAMPLE_ENERGY, JUPITER_SPACE, OPPONENT)
    collecting(table)
    assert table.me.score == 12
    assert [each.sample for each in table.offered("choose_sample")] == [
        pb.SAMPLE_CREDITS,
        pb.SAMPLE_POINTS,
    ]
    assert "skip" not in table.kinds()


def test_mas_2_an_ordinary_landing_collects_nothing():
    table = mascamites(probes=[JUPITER_SPACE], energy=3, missions=[et(1)])
    table.land(planet=JUPITER)
    table.settle()
    assert (table.public.mascamites.samples_at_jupiter, len(table.me.capsules)) == (3, 0)


@pytest.mark.parametrize("probes", [[], [at(1, 2)]])
def test_mas_3_with_no_sample_to_collect_the_mission_still_stays(probes):
    table = mascamites(hand=[et(7)], credits=1, probes=probes)
    table.play_card(card=et(7))
    table.settle()
    assert (len(table.me.capsules), [each.card for each in table.me.missions]) == (0, [et(7)])


def test_mas_4_the_capsule_starts_at_the_planet_with_no_launch_or_visit():
    table = collecting(mascamites(missions=[1, 80]))
    table.choose_sample(sample=pb.SAMPLE_POINTS)
    assert ([each.space for each in table.me.capsules], table.me.probes) == ([JUPITER_SPACE], [])
    assert (table.me.publicity, table.me.score, table.prompt) == (5, 12, "end_turn")


def test_mas_5_a_capsule_moves_and_is_pushed_like_a_probe():
    table = mascamites(energy=4)
    add_capsule(table, pb.SAMPLE_POINTS, at(2, 2))
    table.move(capsule=1, to_space=at(1, 2))
    assert (table.me.energy, table.me.publicity) == (2, 1)
    table.move(capsule=1, to_space=at(1, 1))
    table.pass_round()
    assert (table.me.capsules[0].space, table.me.publicity) == (at(1, 2), 2)


def test_mas_6_a_capsule_counts_for_cards_but_not_for_the_limit_or_for_landing():
    table = mascamites(energy=3, credits=2, missions=[104])
    add_capsule(table, pb.SAMPLE_POINTS, at(1, 2))
    add_capsule(table, pb.SAMPLE_ENERGY, at(2, 3))
    assert {"launch", "complete_mission"} <= table.kinds()
    assert not {"orbit", "land"} & table.kinds()


def test_mas_7_a_delivery_needs_a_capsule_at_the_missions_destination():
    table = mascamites(missions=[et(4), et(6)], probes=[at(2, 0)])
    add_capsule(table, pb.SAMPLE_POINTS, EARTH_SPACE)
    assert [each.card for each in table.offered("deliver")] == [et(6)]
    table.deliver()
    assert (table.me.score, table.me.completed_missions, len(table.me.capsules)) == (13, [et(6)], 0)
    assert table.prompt == "main_action"


def test_mas_8_any_capsule_serves_any_one_mission():
    table = mascamites(missions=[et(6), et(7)])
    add_capsule(table, pb.SAMPLE_CREDITS, EARTH_SPACE)
    add_capsule(table, pb.SAMPLE_ENERGY, EARTH_SPACE)
    assert len(table.offered("deliver")) == 4
    table.deliver(card=et(7), capsule=2)
    table.deliver()
    assert (table.me.credits, table.me.energy, table.me.score) == (2, 4, 6)


def test_mas_9_a_delivered_sample_opens_the_next_blue_space_for_its_reward():
    assert board_spaces(marking_any_trace(mascamites()), BLUE_TRACE) == [1, 2, 3]
    table = mascamites(missions=[et(1)])
    add_capsule(table, pb.SAMPLE_ENERGY, EARTH_SPACE)
    table.add_trace(BLUE_TRACE, seat=OPPONENT, space=3)
    table.deliver()
    assert board_spaces(marking_any_trace(table), BLUE_TRACE) == [1, 2, 4]
    table.mark_trace(colour=BLUE_TRACE, space=4)
    assert table.me.energy == 2 + 2


@pytest.mark.parametrize(("sample", "gains"), [
    (pb.SAMPLE_CREDITS, {"credits": 2}), (pb.SAMPLE_ENERGY, {"energy": 2}),
    (pb.SAMPLE_PUBLICITY, {"publicity": 3}), (pb.SAMPLE_DATA, {"data": 2}),
    (pb.SAMPLE_CARDS, {"hand_size": 2}), (pb.SAMPLE_POINTS, {"score": 7}),
    (pb.SAMPLE_POINTS_AND_CARD, {"score": 3, "hand_size": 1}),
])  # fmt: skip
def test_mas_10_a_study_gives_one_samples_reward_and_leaves_them_all(sample, gains):
    table = mascamites()
    table.state.hidden.samples_at_saturn[:] = lying = sorted({sample, sample % 7 + 1})
    studying(table).choose_planet(planet=SATURN)
    table.choose_sample(sample=sample)
    table.settle()
    held = {name: getattr(table.me, name) for name in (*NOTHING, "hand_size")}
    assert {name: count for name, count in held.items() if count} == gains
    assert table.state.hidden.samples_at_saturn == lying


def test_mas_10_a_study_must_take_the_planet_that_has_samples():
    table = mascamites()
    for sample in AT_SATURN:
        add_capsule(table, sample, 5, OPPONENT)
    assert [each.sample for each in studying(table).offered("choose_sample")] == AT_JUPITER


def test_mas_11_only_who_looked_knows_the_samples_and_only_its_owner_a_capsule():
    table = collecting(mascamites())
    table.choose_sample(sample=pb.SAMPLE_POINTS)
    mine, theirs = engine.view(table.state, ME), engine.view(table.state, OPPONENT)
    assert (mine.secrets.capsules, theirs.table.mascamites.samples_at_jupiter) == (
        [pb.SAMPLE_POINTS],
        2,
    )
    rng = random.Random(1)
    known = {tuple(engine.sample_state(mine, rng).hidden.samples_at_jupiter) for _ in range(60)}
    guessed = {engine.sample_state(theirs, rng).secrets[ME].capsules[0] for _ in range(60)}
    assert (known, len(guessed)) == ({(pb.SAMPLE_CREDITS, pb.SAMPLE_ENERGY)}, 6)


def test_mas_12_an_earlier_viewer_is_not_told_which_sample_went_but_a_study_is_open():
    table = studying(mascamites())
    table.choose_planet(planet=JUPITER)
    table.choose_sample(sample=pb.SAMPLE_POINTS)
    rng = random.Random(1)
    theirs = engine.view(table.state, OPPONENT)
    assert all(
        pb.SAMPLE_POINTS in engine.sample_state(theirs, rng).hidden.samples_at_jupiter
        for _ in range(30)
    )
    add_capsule(table, pb.SAMPLE_ENERGY, JUPITER_SPACE, OPPONENT)
    mine = engine.view(table.state, ME)
    assert {engine.sample_state(mine, rng).secrets[OPPONENT].capsules[0] for _ in range(60)} == set(
        AT_JUPITER
    )


def test_mas_13_capsules_and_open_missions_score_nothing():
    table = mascamites(missions=[et(6)])
    add_capsule(table, pb.SAMPLE_POINTS, EARTH_SPACE)
    table.finish_game()
    assert table.me.score == 0


def test_mas_11_a_sample_seen_at_a_planet_is_in_no_capsule_collected_before():
    table = mascamites()
    add_capsule(table, pb.SAMPLE_ENERGY, JUPITER_SPACE, OPPONENT)
    studying(table).choose_planet(planet=JUPITER)
    mine, rng = engine.view(table.state, ME), random.Random(1)
    guessed = {engine.sample_state(mine, rng).secrets[OPPONENT].capsules[0] for _ in range(60)}
    assert guessed == {pb.SAMPLE_ENERGY, *AT_SATURN}
