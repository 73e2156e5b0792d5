"""The rival's launches, research, flights, scans, analyses and traces."""

import pytest

from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import (
    BLUE_TRACE,
    COMPUTER,
    EARTH,
    JUPITER,
    LANDER,
    MARS,
    ORBITER,
    PINK_TRACE,
    PROBE,
    PUBLICITY,
    SATURN,
    TELESCOPE,
    YELLOW_TRACE,
)
from tests.engine.given import LEFT, ME, RIGHT, at
from tests.engine.solo.positions import (
    ANALYZE_LEFT,
    ANALYZE_RIGHT,
    BARNARDS,
    BETA_PICTORIS,
    BLACK_CARD,
    BLUE_CARD,
    FREE_RESEARCH,
    KEPLER,
    LAUNCH,
    PROCYON,
    PROXIMA,
    RED_CARD,
    RIVAL,
    SCAN_LEFT,
    SCAN_RIGHT,
    SIRIUS,
    VEGA,
    VIRGINIS,
    YELLOW_CARD,
    against_rival,
    with_species,
)

ALL_TECHS = range(1, 13)
ROW = [RED_CARD, BLUE_CARD, YELLOW_CARD]
FULL = {"computer_data": 6}


def arrival(table):
    craft = table.public.craft[-1]
    return craft.kind, craft.moon or craft.planet


def test_solo_22_it_launches_only_without_a_probe_which_earth_then_carries():
    table = against_rival()
    table.rival_plays(LAUNCH)
    table.rival_plays(10)
    assert len(table.told("launched")) == 1
    table.rival_passes()
    assert table.rival.probes == [table.space_of(EARTH)] == [at(1, 1)]


def test_solo_23_research_needs_its_cost_and_pays_before_rotating_and_choosing():
    table = against_rival(rival={"publicity": 5})
    table.rival_plays(2)
    assert not table.rival.techs
    table.give_rival(publicity=6)
    table.rival_plays(2)
    assert table.happened("paid", "rotated", "tech_taken") == ["paid", "rotated", "tech_taken"]
    assert table.told("paid")[0].count == 6


def test_solo_23_an_anomaly_moves_the_marker_before_the_tech_is_chosen():
    table = with_species("anomalies")
    table.public.anomalies[0].sector, colour = 1, table.public.anomalies[0].colour
    table.public.anomalies[0].reward.CopyFrom(pb.Amount(resource=pb.RESOURCE_CREDIT, count=1))
    table.fill(LEFT, colour, 1, seat=RIVAL)
    table.rival_plays(FREE_RESEARCH)
    assert table.rival.techs == [pb.TECH_COMPUTER_ENERGY]


def test_solo_24_it_reads_on_round_the_track_for_a_stack_with_its_token():
    table = against_rival(rival={"progress": 11, "publicity": 6})
    table.take_tiles(pb.TECH_PROBE_LANDING, pb.TECH_PROBE_MOONS, pb.TECH_COMPUTER_CREDIT)
    table.show_tile(pb.TECH_COMPUTER_ENERGY, pb.TILE_BONUS_POINTS)
    table.rival_plays(2)
    assert (table.rival.techs[-1], table.solo.progress) == (pb.TECH_COMPUTER_ENERGY, 11)


def test_solo_24_with_no_token_left_it_takes_the_first_tile_even_of_a_tech_that_it_has():
    table = against_rival()
    table.take_tiles(*ALL_TECHS)
    table.take_tiles(pb.TECH_COMPUTER_CREDIT, count=3)
    table.rival_plays(FREE_RESEARCH)
    assert table.rival.techs[:].count(pb.TECH_COMPUTER_ENERGY) == 2


def test_the_player_cannot_research_a_stack_that_the_rival_has_emptied():
    table = against_rival(publicity=6)
    table.take_tiles(*ALL_TECHS[2:], count=4)
    table.research()
    assert [each.tech for each in table.offered("take_tech")] == [1, 2]

    table = against_rival(publicity=6, techs=[1])
    table.take_tiles(*ALL_TECHS[1:], count=4)
    assert "research" not in table.kinds()


@pytest.mark.parametrize(("space", "tech"), [(5, pb.TECH_TELESCOPE_ADJACENT), (9, 1)])
@pytest.mark.parametrize(
    ("bonus", "gains"),
    [
        (pb.TILE_BONUS_POINTS, (5, 0, 0)),
        (pb.TILE_BONUS_ENERGY, (2, 1, 0)),
        (pb.TILE_BONUS_CARD, (2, 1, 0)),
        (pb.TILE_BONUS_PUBLICITY, (2, 0, 1)),
    ],
)
def test_solo_25_it_gains_the_token_and_the_bonus_but_no_launch_or_data(space, tech, bonus, gains):
    table = against_rival(rival={"progress": space, "publicity": 6})
    table.show_tile(tech, bonus)
    table.rival_plays(2)
    assert (table.rival.score, table.progress(), table.rival.publicity) == gains
    assert (table.rival.techs, table.rival.probes, table.rival.computer_data) == ([tech], [], 0)


def test_solo_26_it_flies_to_the_first_planet_within_its_points():
    # Saturn is six steps away, and Mars one.
    table = against_rival(rival={"probe": True, "publicity": 0})
    table.rival_plays(1)
    assert (arrival(table), table.rival.probes) == ((ORBITER, MARS), [])


def test_solo_26_leaving_asteroids_costs_one_more():
    # Mercury is four steps away, but either way round has asteroids. Saturn is too far.
    table = against_rival(rival={"probe": True})
    table.rival_plays(12)
    assert arrival(table) == (LANDER, JUPITER)


def test_solo_27_it_takes_the_route_with_the_most_publicity_however_long():
    # Jupiter is two steps out from Earth, but a way of four leads through Mars.
    table = with_species("mascamites", rival={"probe": True}, offsets=(0, 1, 0))
    table.rival_plays(15)
    visited = [gain.cause.body for gain in table.told("gained") if gain.resource == PUBLICITY]
    assert (visited[:2], len(table.told("moved"))) == ([MARS, JUPITER], 4)


@pytest.mark.parametrize(
    ("card", "taken", "moon"),
    [
        (4, [], pb.MOON_IO),
        (4, [pb.MOON_IO], pb.MOON_EUROPA),
        (12, [], pb.MOON_CALLISTO),
        (12, [pb.MOON_CALLISTO], pb.MOON_GANYMEDE),
    ],
)
def test_solo_28_a_probe_tech_is_spent_for_a_free_moon_by_the_arrow(card, taken, moon):
    table = against_rival(rival={"probe": True, "unspent": [PROBE]})
    for each in taken:
        table.add_lander(JUPITER, moon=each)
    table.rival_plays(card)
    assert (arrival(table), table.solo.techs) == ((LANDER, moon), [])


def test_solo_28_without_a_free_moon_the_tech_is_kept():
    table = against_rival(rival={"probe": True, "unspent": [PROBE]})
    table.add_lander(MARS, moon=pb.MOON_PHOBOS_AND_DEIMOS)
    table.rival_plays(1)
    assert (arrival(table), table.solo.techs) == ((ORBITER, MARS), [PROBE])


@pytest.mark.parametrize(("card", "preferred"), [(4, ORBITER), (12, LANDER)])
@pytest.mark.parametrize(
    ("orbiter", "lander", "forced"), [(0, 0, None), (0, 1, ORBITER), (1, 0, LANDER), (1, 1, None)]
)
def test_solo_28_the_one_free_first_space_decides_and_otherwise_the_card(
    card, preferred, orbiter, lander, forced
):
    table = against_rival(rival={"probe": True})
    table.add_orbiter(JUPITER, bonus_space=orbiter)
    table.add_lander(JUPITER, bonus_space=lander)
    table.rival_plays(card)
    assert arrival(table) == (forced or preferred, JUPITER)


def test_solo_28_the_flight_for_a_sample_lands_even_where_only_the_orbit_is_free():
    table = with_species("mascamites", rival={"probe": True})
    table.add_lander(JUPITER, bonus_space=1)
    table.rival_plays(15)
    assert arrival(table) == (LANDER, JUPITER)


@pytest.mark.parametrize(("taken", "space", "data"), [([], 1, 2), ([1], 2, 1)])
def test_solo_29_it_takes_the_first_lander_space_with_most_data_after_the_reward(
    taken, space, data
):
    table = against_rival(rival={"probe": True})
    table.add_orbiter(MARS, bonus_space=1)
    for each in taken:
        table.add_lander(MARS, bonus_space=each)
    table.rival_plays(1)
    assert (table.public.craft[-1].bonus_space, table.rival.points.landings) == (space, 6)
    assert (
        table.happened("trace_marked", "data_placed") == ["trace_marked"] + ["data_placed"] * data
    )


@pytest.mark.parametrize(
    ("card", "unspent", "stars", "row"),
    [
        (SCAN_LEFT, [], [PROXIMA, SIRIUS], [30, 31, YELLOW_CARD]),
        (SCAN_RIGHT, [], [VIRGINIS, SIRIUS], [RED_CARD, 30, 31]),
        (SCAN_RIGHT, [TELESCOPE], [VIRGINIS, SIRIUS, PROXIMA], [30, 31, 32]),
    ],
)
def test_solo_30_a_scan_takes_cards_by_the_arrow_and_then_refills_the_row(
    card, unspent, stars, row
):
    table = against_rival(rival={"unspent": unspent}, row=ROW, deck_top=[30, 31, 32])
    table.rival_plays(card)
    assert (table.signalled(), table.public.row, table.solo.techs) == ([VEGA, *stars], row, [])


def test_solo_30_with_no_card_left_in_the_row_the_tech_is_kept():
    table = against_rival(rival={"unspent": [TELESCOPE]}, row=ROW, credits=4)
    table.set_deck([SCAN_LEFT])
    table.launch()
    # Only a deck and discards that have run out leave a row short between turns.
    del table.public.row[-1], table.state.hidden.deck[:]
    table.public.deck_size = 0
    table.settle()
    assert (len(table.signalled()), table.solo.techs) == (3, [TELESCOPE])


@pytest.mark.parametrize(
    ("barnards", "proxima", "star"),
    [
        ([RIVAL, RIVAL, ME, ME], [ME], BARNARDS),  # it wins, which beats the second slot
        ([RIVAL, ME, ME, ME], [ME], PROXIMA),  # it would only fill the star for the player
        ([RIVAL] * 4, [RIVAL] * 5, PROXIMA),  # it wins either
        ([ME], [RIVAL] * 3, BARNARDS),  # the second slot beats having more markers
        ([RIVAL], [ME], PROXIMA),  # either has its second slot free
        ([RIVAL, ME], [ME, ME], BARNARDS),  # more markers
        ([RIVAL, ME], [RIVAL, ME, ME], PROXIMA),  # as many markers
        ([], [], PROXIMA),
    ],
)
def test_solo_31_a_signal_of_a_colour_goes_by_the_first_test_that_a_star_meets(
    barnards, proxima, star
):
    table = against_rival(row=ROW)
    table.public.sectors[PROXIMA].wins.append(RIVAL)
    table.set_signals(BARNARDS, *barnards)
    table.set_signals(PROXIMA, *proxima)
    table.rival_plays(5)
    assert table.signalled() == [VEGA, VEGA, star]


@pytest.mark.parametrize(("vega", "star"), [([RIVAL, RIVAL], BETA_PICTORIS), ([ME, ME, ME], VEGA)])
def test_solo_31_a_star_without_data_is_won_only_by_a_signal_that_takes_the_lead(vega, star):
    table = against_rival(row=[BLACK_CARD, BLUE_CARD, YELLOW_CARD])
    table.set_signals(VEGA, *vega)
    table.set_signals(BETA_PICTORIS, ME)
    table.rival_plays(5)
    assert table.signalled() == [VEGA, VEGA, star]


def test_solo_32_its_signals_give_data_and_points_and_it_wins_as_a_player_does():
    table = against_rival(row=ROW, rival={**FULL, "probe": True})
    table.set_signals(VEGA, ME, RIVAL)
    table.set_signals(BARNARDS, ME)
    table.rival_plays(6)
    assert (table.rival.data, table.rival.points.signals) == (3, 2 + 2)
    assert (table.public.sectors[VEGA].wins, table.signals(VEGA)) == ([RIVAL], [ME])
    assert (table.me.publicity, table.last_trace()) == (1, (LEFT, PINK_TRACE, 0))


def test_solo_32_it_is_runner_up_on_the_players_turn():
    table = against_rival(hand=[83], credits=2)
    table.set_signals(VEGA, RIVAL, ME)
    table.set_deck([])
    table.play_card(card=83)
    table.settle()
    assert (table.signals(VEGA), table.gained(PUBLICITY)) == ([RIVAL], 1)


@pytest.mark.parametrize(
    ("card", "order"),
    [(SCAN_LEFT, [VEGA, BARNARDS, PROCYON]), (SCAN_RIGHT, [VEGA, KEPLER, PROCYON])],
)
def test_solo_33_stars_are_completed_after_the_action_in_the_order_filled(card, order):
    table = against_rival(row=ROW)
    table.set_signals(VEGA, *[RIVAL] * 3)
    for star in (PROCYON, BARNARDS, KEPLER):
        table.set_signals(star, *[RIVAL] * 4)
    table.rival_plays(card)
    assert [each.sector for each in table.told("sector_completed")] == order
    kinds = ("signal_marked", "card_turned_up", "sector_completed")
    assert table.happened(*kinds) == sorted(table.happened(*kinds), key=kinds.index)


def test_solo_33_the_tile_takes_its_place_in_that_order():
    table = with_species("oumuamua", row=ROW, rival={"unspent": [TELESCOPE]})
    table.public.oumuamua_signals[:] = [ME, RIVAL]
    table.set_signals(BARNARDS, *[RIVAL] * 4)
    table.set_signals(PROCYON, *[RIVAL] * 4)
    table.rival_plays(17)
    completed = ["tile" if it.on_tile else it.sector for it in table.told("sector_completed")]
    assert completed == [BARNARDS, "tile", PROCYON]


def test_solo_33_a_flights_signal_completes_its_star_after_the_whole_reward():
    table = against_rival(rival={"probe": True})
    table.set_signals(VEGA, *[RIVAL] * 3)
    table.rival_plays(4)
    completed = next(
        n for n, event in enumerate(table.events) if event.HasField("sector_completed")
    )
    assert pb.CAUSE_KIND_ORBIT not in [
        event.gained.cause.kind for event in table.events[completed:]
    ]
    assert table.rival.points.orbits == 3


def test_solo_34_an_analysis_empties_gains_marks_refills_and_spends_in_that_order():
    table = against_rival(rival={**FULL, "data": 8, "unspent": [COMPUTER]})
    table.rival_plays(5)
    kinds = ("analyzed", "trace_marked", "data_placed", "rival_tech_spent")
    assert table.happened(*kinds) == [*kinds[:2], *["data_placed"] * 6, kinds[3]]
    assert table.happened("gained", "trace_marked")[:2] == ["gained", "trace_marked"]
    assert (table.rival.computer_data, table.rival.data, table.solo.techs) == (6, 2, [])
    assert (table.rival.score, table.progress(), table.rival.publicity) == (3 + 5 + 3, 4 + 1, 2)


def test_solo_34_it_takes_a_full_computer():
    table = against_rival(rival={"computer_data": 5})
    table.rival_plays(ANALYZE_LEFT)
    assert not table.told("analyzed")


@pytest.mark.parametrize(
    ("card", "left", "right", "place"),
    [
        (ANALYZE_LEFT, [], [], (LEFT, 1)),
        (ANALYZE_RIGHT, [], [], (RIGHT, 1)),
        (ANALYZE_LEFT, [1], [], (RIGHT, 1)),
        (ANALYZE_RIGHT, [1], [1, 2], (LEFT, 2)),
    ],
)
def test_solo_35_a_trace_goes_on_the_lowest_space_and_a_tie_by_the_arrow(card, left, right, place):
    table = against_rival(species=("centaurians", "anomalies"), discovered=2, rival=FULL)
    table.fill(LEFT, BLUE_TRACE, *left)
    table.fill(RIGHT, BLUE_TRACE, *right)
    table.rival_plays(card)
    assert table.last_trace() == (place[0], BLUE_TRACE, place[1])
    assert table.progress() == 1


@pytest.mark.parametrize(
    ("card", "traces"),
    [
        (7, [(RIGHT, BLUE_TRACE), (RIGHT, YELLOW_TRACE)]),
        (12, [(LEFT, PINK_TRACE), (LEFT, YELLOW_TRACE)]),
    ],
)
def test_solo_35_a_trace_of_any_colour_has_all_six_columns(card, traces):
    # Titan gives two.
    table = against_rival(rival={"probe": True, "unspent": [PROBE]}, offsets=(0, 0, 4))
    table.add_lander(SATURN, moon=pb.MOON_ENCELADUS)
    table.rival_plays(card)
    assert [(each.side, each.trace.colour) for each in table.told("trace_marked")] == traces


def test_solo_36_a_discovery_space_is_lower_than_any_of_a_board():
    table = with_species("centaurians", rival=FULL)
    table.rival_plays(ANALYZE_LEFT)
    assert table.last_trace() == (RIGHT, BLUE_TRACE, 0)


def test_solo_36_a_repeatable_space_is_never_full():
    table = with_species("anomalies", rival=FULL)
    table.fill(LEFT, BLUE_TRACE, 1, 2, 3, 4, 5, 5)
    table.fill(RIGHT, BLUE_TRACE, 0)
    table.rival_plays(ANALYZE_RIGHT)
    assert table.last_trace() == (LEFT, BLUE_TRACE, 5)


@pytest.mark.parametrize(("card", "side"), [(ANALYZE_LEFT, LEFT), (ANALYZE_RIGHT, RIGHT)])
def test_solo_36_solo_37_with_only_empty_sample_spaces_left_it_overflows_by_the_arrow(card, side):
    table = with_species("mascamites", rival=FULL)
    table.fill(LEFT, BLUE_TRACE, 1, 2, 3)
    table.fill(RIGHT, BLUE_TRACE, 0)
    table.rival_plays(card)
    assert (table.last_trace(), table.rival.score) == ((side, BLUE_TRACE, None), 3)
