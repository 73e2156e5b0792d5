"""Scans, signals and sectors."""

import pytest

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import TELESCOPE_USE_LAUNCH, TELESCOPE_USE_MOVE
from seti_engine.game.pieces import PINK_TRACE
from tests.engine.given import ME, OPPONENT, given


def scanning(**position):
    table = given(**{"credits": 1, "energy": 2, "row": [1, 2, 4], **position})
    table.scan()
    return table


def fill_vega(table, earlier):
    """Seat 0 marks one more signal at Vega, which has four slots."""
    table.give(ME, hand=[44], credits=1)
    table.public.sectors[0].signals[:] = earlier
    table.play_card(card=44)


def test_scan_1_costs_a_credit_and_two_energy_for_two_mandatory_signals_in_any_order():
    assert not given(credits=1, energy=1).offered("scan")
    assert not given(credits=0, energy=2).offered("scan")
    table = scanning()
    assert (table.me.credits, table.me.energy, table.kinds()) == (
        0,
        0,
        {"mark_signal", "signal_card"},
    )
    table.mark_signal(sector=0)
    assert "skip" not in table.kinds()
    table.signal_card(card=1)
    assert [signal.sector for signal in table.offered("mark_signal")] == [5, 7]
    table.mark_signal(sector=7)
    assert (table.signals(0), table.signals(7), table.public.discards) == ([ME], [ME], [1])


def test_scan_1_the_adjacent_tech_moves_the_signal_at_earth():
    table = scanning(techs=[pb.TECH_TELESCOPE_ADJACENT])
    assert [signal.sector for signal in table.offered("mark_signal")] == [0, 1, 7]
    table.mark_signal(sector=7)
    assert not table.offered("mark_signal")


@pytest.mark.parametrize(
    ("use", "energy", "probes", "moves"),
    [(TELESCOPE_USE_LAUNCH, 0, [0], 0), (TELESCOPE_USE_MOVE, 1, [], 1)],
)
def test_scan_1_the_launch_tech_gives_one_of_two_things_once(use, energy, probes, moves):
    table = scanning(energy=3, techs=[pb.TECH_TELESCOPE_LAUNCH])
    table.use_telescope(use=use)
    assert (table.me.energy, table.me.probes, table.public.turn.move_points) == (
        energy,
        probes,
        moves,
    )
    assert not table.offered("use_telescope")


@pytest.mark.parametrize("position", [{"energy": 2}, {"energy": 3, "probes": [5]}])
def test_scan_1_techs_are_offered_only_when_they_can_be_used(position):
    table = scanning(techs=[pb.TECH_TELESCOPE_LAUNCH, pb.TECH_TELESCOPE_PLANET], **position)
    assert [each.use for each in table.offered("use_telescope")] == [TELESCOPE_USE_MOVE]


def test_scan_1_techs_are_optional():
    table = scanning(publicity=2, techs=[pb.TECH_TELESCOPE_PLANET])
    table.mark_signal(sector=0)
    table.signal_card(card=1)
    table.mark_signal(sector=7)
    table.skip()
    assert (table.prompt, table.me.publicity, table.signals(4)) == ("end_turn", 2, [])


def test_scan_2_the_row_is_refilled_after_the_scan_but_a_bought_card_at_once():
    table = scanning(publicity=3, deck_top=[5, 6])
    table.signal_card(card=1)
    table.buy_card(card=2)
    assert table.public.row == [5, 4]
    table.mark_signal(sector=7)
    assert table.public.row == [5, 4, 6]


@pytest.mark.parametrize(
    ("earlier", "data", "points"), [(0, 1, 0), (1, 1, 2), (2, 1, 0), (3, 1, 0)]
)
def test_signal_1_takes_the_leftmost_data_and_the_second_slot_scores(earlier, data, points):
    table = given()
    fill_vega(table, [OPPONENT] * earlier)
    assert (table.me.data, table.me.score) == (data, points)


def test_signal_1_a_signal_beyond_the_slots_counts_but_gives_nothing():
    table = given(hand=[83], credits=2)
    table.public.sectors[0].signals[:] = [OPPONENT, ME, OPPONENT]
    table.play_card(card=83)
    assert (table.me.data, table.signals(0).count(ME)) == (1, 3)
    table.settle()
    assert table.public.sectors[0].wins == [ME]


def test_signal_2_full_stars_are_completed_last_in_the_players_order():
    table = given(hand=[101, 135], credits=2, row=[1, 2, 4], missions=[78])
    table.public.sectors[0].signals[:] = [ME] * 3
    table.public.sectors[1].signals[:] = [ME] * 4
    table.play_card(card=135)
    table.mark_signal(sector=0)
    table.signal_card(card=2)
    table.mark_signal(sector=1)
    table.cover_space(space=3)
    assert 135 in table.public.discards
    assert [each.sector for each in table.offered("complete_sector")] == [0, 1]
    table.use_corner(card=101)
    table.complete_sector(sector=1)
    table.settle()
    assert [each.sector for each in table.told("sector_completed")] == [1, 0]


@pytest.mark.parametrize(("earlier", "winner", "left"), [
    ([1, 1, 1], 1, [0]), ([1, 1, 0], 0, [1]), ([1, 1, 2], 1, [0]), ([0, 2, 1], 0, [1]),
    ([0, 1, 2], 0, [2]), ([0, 0, 0], 0, []), ([1, 2, 3], 0, [3]),
])  # fmt: skip
def test_signal_3_and_signal_4_ties_go_to_whoever_marked_last(earlier, winner, left):
    table = given(players=4)
    fill_vega(table, earlier)
    table.complete_sector()
    assert (table.public.sectors[0].wins, table.signals(0)) == ([winner], left)
    publicity = [player.publicity for player in table.public.players]
    assert publicity == [seat in [*earlier, ME] for seat in range(4)]
    assert (table.to_act, table.prompt) == (winner, "trace")


def test_signal_4_the_runner_ups_marker_fills_the_first_slot():
    table = given()
    fill_vega(table, [OPPONENT] * 3)
    table.my_next_turn()
    table.give(ME, hand=[115], credits=1, data=0)
    table.play_card(card=115)
    table.mark_signal(sector=0)
    assert (table.signals(0), table.me.score) == ([ME, ME], 2)


@pytest.mark.parametrize(("sector", "slots", "first", "later"), [
    (0, 4, (2, 1), (5, 0)), (1, 5, (0, 1), (3, 0)), (2, 5, (0, 1), (3, 0)), (3, 6, (0, 1), (0, 1)),
    (4, 6, (0, 1), (0, 1)), (5, 5, (0, 1), (3, 0)), (6, 5, (3, 1), (0, 1)), (7, 6, (0, 1), (0, 1)),
])  # fmt: skip
def test_each_stars_slots_and_its_points_and_pink_traces_for_a_win(sector, slots, first, later):
    for signals, wins, expected in (
        (slots - 1, [], first),
        (slots - 1, [1], later),
        (slots - 2, [], (0, 0)),
    ):
        table = given(hand=[115], credits=1)
        table.public.sectors[sector].signals[:] = [ME] * signals
        table.public.sectors[sector].wins[:] = wins
        table.play_card(card=115)
        table.mark_signal(sector=sector)
        table.settle()
        pink = [each.trace.colour for each in table.told("trace_marked")].count(PINK_TRACE)
        assert (table.me.points.signals, pink) == expected
