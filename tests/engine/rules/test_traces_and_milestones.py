"""Life traces, milestones and the gold tiles."""

import pytest

from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import BLUE_TRACE, PINK_TRACE, SATURN, VENUS, YELLOW_TRACE
from tests.engine.given import BOARD, DISCOVERY, LEFT, ME, OPPONENT, OVERFLOW, RIGHT, given


def analyzing(**position):
    table = given(computer_data=6, energy=1, **position)
    table.analyze()
    return table


def end_a_turn(table):
    table.give(table.to_act, credits=2)
    table.launch()


@pytest.mark.parametrize(("side", "place", "gains"), [
    (LEFT, DISCOVERY, (5, 1)), (RIGHT, DISCOVERY, (3, 1)), (LEFT, OVERFLOW, (3, 0)),
    (RIGHT, OVERFLOW, (3, 0)),
])  # fmt: skip
def test_life_1_each_species_has_a_discovery_space_and_an_overflow(side, place, gains):
    table = analyzing()
    assert len(table.offered("mark_trace")) == 4
    table.mark_trace(side=side, place=place)
    assert (table.me.score, table.me.publicity) == gains


def test_life_2_a_trace_goes_on_a_free_space_of_its_colour_or_the_overflow():
    table = given(computer_data=6, energy=1, discovered=1)
    table.add_trace(BLUE_TRACE, seat=OPPONENT, space=1)
    table.add_trace(PINK_TRACE, seat=OPPONENT, space=2)
    table.add_trace(BLUE_TRACE, side=1, seat=OPPONENT, place=DISCOVERY)
    table.add_trace(BLUE_TRACE, side=1, seat=OPPONENT)
    table.analyze()
    places = {(each.side, each.place, each.space) for each in table.offered("mark_trace")}
    assert places == {(LEFT, BOARD, 2), (LEFT, BOARD, 3), (LEFT, OVERFLOW, 0), (RIGHT, OVERFLOW, 0)}


def test_life_3_every_kind_of_place_counts_but_neutral_markers_do_not():
    table = given(discovered=1, end_game_cards=[68])
    table.add_trace(BLUE_TRACE, space=3)
    table.add_trace(BLUE_TRACE)
    table.add_trace(BLUE_TRACE, side=1, place=DISCOVERY)
    table.finish_game()
    assert table.me.score == 3 * 2


def test_life_4_species_are_discovered_between_turns_the_left_one_first():
    table = given(credits=4)
    for side, colour in [(1, 1), (1, 2), (1, 3), (0, 1), (0, 2), (0, 3)]:
        table.add_trace(colour, side, seat=OPPONENT, place=DISCOVERY)
    table.add_trace(PINK_TRACE)
    table.launch()
    assert not table.told("species_discovered")
    table.end_turn()
    assert [each.side for each in table.told("species_discovered")] == [LEFT, RIGHT]
    assert (table.me.hand_size, table.opponent.hand_size) == (0, 6)


@pytest.mark.parametrize(
    ("score", "tiles"), [(24, 0), (25, 1), (49, 1), (50, 2), (69, 2), (70, 3), (200, 3)]
)
def test_mile_1_each_threshold_marks_one_more_gold_tile(score, tiles):
    table = given(score=score)
    end_a_turn(table)
    table.my_next_turn()
    assert (
        sorted(len(tile.markers) for tile in table.public.gold_tiles)
        == [0] * (4 - tiles) + [1] * tiles
    )


def test_mile_2_neutral_markers_take_the_first_free_discovery_spaces():
    table = given(players=3, score=30)
    table.give(OPPONENT, score=20)
    table.give(2, score=19)
    table.public.neutral_markers[:] = [2, 2]
    table.add_trace(YELLOW_TRACE, place=DISCOVERY)
    end_a_turn(table)
    table.my_next_turn()
    marked = [(each.side, each.trace.colour) for each in table.told("trace_marked")]
    assert marked == [(LEFT, PINK_TRACE), (LEFT, BLUE_TRACE), (RIGHT, PINK_TRACE)]
    assert table.public.neutral_markers == [0, 1]


@pytest.mark.parametrize(("waiting", "discovered"), [(0, 0), (2, 2)])
def test_mile_2_nothing_happens_without_a_marker_or_a_free_space(waiting, discovered):
    table = given(score=20, discovered=discovered)
    table.public.neutral_markers[:] = [waiting] * 2
    end_a_turn(table)
    assert not table.told("trace_marked")


def test_mile_3_milestones_go_clockwise_from_the_turn_that_ended_and_neutral_markers_last():
    table = given(players=3)
    end_a_turn(table)
    for seat in range(3):
        table.give(seat, score=25)
    table.public.neutral_markers[:] = [1, 1]
    end_a_turn(table)
    table.settle()
    marks = [e.seat for e in table.events if e.HasField("gold_tile_marked")]
    assert marks == [1, 2, 0]
    assert [e.WhichOneof("kind") for e in table.events[-2:]] == ["trace_marked", "turn_started"]


@pytest.mark.parametrize(("side", "count", "points"), [
    (pb.GOLD_SIDE_TECH_SETS, 2, (11, 8, 5)), (pb.GOLD_SIDE_TECH_PAIRS, 4, (7, 5, 3)),
    (pb.GOLD_SIDE_MISSIONS, 5, (4, 3, 2)), (pb.GOLD_SIDE_MISSION_PAIRS, 3, (8, 6, 4)),
    (pb.GOLD_SIDE_INCOME_SETS, 1, (11, 8, 5)), (pb.GOLD_SIDE_INCOME_MOST, 2, (5, 4, 3)),
    (pb.GOLD_SIDE_TRACE_SETS, 2, (8, 6, 4)), (pb.GOLD_SIDE_WINS_AND_CRAFT, 3, (8, 6, 4)),
])  # fmt: skip
@pytest.mark.parametrize("place", range(4))
def test_each_gold_side_scores_its_count_by_the_markers_place(side, count, points, place):
    table = given(
        players=4,
        techs=[1, 2, 3, 4, 5, 6, 9, 10, 11],
        completed_missions=[5, 6, 7, 8, 10],
        end_game_cards=[38, 127],
        tucked=[2, 1, 17, 3, 4, 13],  # one credit, two energy, three cards
    )
    for side_of_species, colour in [(0, 1), (1, 1), (0, 2), (0, 2), (1, 2), (1, 3), (1, 3)]:
        table.add_trace(colour, side_of_species)
    table.public.sectors[0].wins[:] = [ME, OPPONENT, ME, ME, ME]
    table.add_orbiter(VENUS)
    table.add_lander(VENUS)
    table.add_lander(SATURN, moon=pb.MOON_TITAN)
    table.public.gold_tiles[0].side = side
    table.public.gold_tiles[0].markers[:] = [*range(1, place + 1), ME]
    table.finish_game()
    assert table.me.points.gold_tiles == count * points[min(place, 2)]
