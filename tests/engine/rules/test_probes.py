"""Launching, moving, orbiting and landing."""

import pytest

from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import (
    JUPITER,
    LANDER,
    MARS,
    MERCURY,
    NEPTUNE,
    PINK_TRACE,
    SATURN,
    TRACE_COLOURS,
    URANUS,
    VENUS,
    YELLOW_TRACE,
)
from tests.engine.given import DISCOVERY, LEFT, ME, OPPONENT, RIGHT, at, given

MARS_SPACE, JUPITER_SPACE = at(2, 0), at(3, 0)


def test_launch_1_costs_two_credits_and_keeps_to_the_limit():
    table = given(credits=5)
    table.launch()
    assert (table.me.credits, table.me.probes) == (3, [at(1, 0)])
    assert not given(credits=1).offered("launch")
    assert not given(credits=2, probes=[5]).offered("launch")
    assert given(credits=2, probes=[5], techs=[pb.TECH_PROBE_LIMIT]).offered("launch")
    assert not given(credits=2, probes=[5, 6], techs=[pb.TECH_PROBE_LIMIT]).offered("launch")


@pytest.mark.parametrize(("earlier", "points"), [(0, 9), (1, 6)])
def test_orbit_1_costs_a_credit_and_an_energy_and_the_first_scores_three(earlier, points):
    table = given(credits=1, energy=1, probes=[at(1, 2)])
    if earlier:
        table.add_orbiter(VENUS, OPPONENT, bonus_space=1)
    table.orbit(planet=VENUS)
    assert (table.me.credits, table.me.energy, table.me.probes) == (0, 0, [])
    assert table.me.score == points


@pytest.mark.parametrize("lacking", [{"credits": 0}, {"energy": 0}, {"probes": [at(1, 0)]}])
def test_orbit_1_needs_its_price_and_a_planet_other_than_earth(lacking):
    assert not given(**{"credits": 1, "energy": 1, "probes": [at(1, 2)], **lacking}).offered(
        "orbit"
    )


@pytest.mark.parametrize(
    ("orbiter", "techs", "price"),
    [
        (False, [], 3),
        (True, [], 2),
        (False, [pb.TECH_PROBE_LANDING], 2),
        (True, [pb.TECH_PROBE_LANDING], 1),
    ],
)
def test_land_1_an_orbiter_and_the_tech_each_take_one_off_the_price(orbiter, techs, price):
    table = given(energy=price - 1, probes=[at(1, 2)], techs=techs)
    if orbiter:
        table.add_orbiter(VENUS, OPPONENT)
    assert not table.offered("land")
    table.give(ME, energy=price)
    table.land(planet=VENUS)
    assert (table.me.energy, table.me.probes) == (0, [])


@pytest.mark.parametrize(
    ("taken", "offered"), [([], [1, 2]), ([1], [2]), ([2], [1]), ([1, 2], [0])]
)
def test_land_2_a_lander_takes_a_free_first_lander_space(taken, offered):
    table = given(energy=3, probes=[MARS_SPACE])
    for space in taken:
        table.add_lander(MARS, OPPONENT, bonus_space=space)
    assert [landing.bonus_space for landing in table.offered("land")] == offered
    table.land(bonus_space=offered[0])
    table.settle()
    assert table.me.data == {0: 0, 1: 2, 2: 1}[offered[0]]


def test_land_3_the_tech_opens_free_moons_at_the_same_price():
    assert {each.moon for each in given(energy=3, probes=[JUPITER_SPACE]).offered("land")} == {0}
    table = given(energy=2, probes=[JUPITER_SPACE], techs=[pb.TECH_PROBE_MOONS])
    table.add_orbiter(JUPITER, OPPONENT)
    table.add_lander(JUPITER, OPPONENT, moon=pb.MOON_IO)
    moons = {landing.moon for landing in table.offered("land")}
    assert moons == {0, pb.MOON_EUROPA, pb.MOON_GANYMEDE, pb.MOON_CALLISTO}
    table.land(moon=pb.MOON_GANYMEDE)
    assert table.me.energy == 0


def test_land_4_a_lander_stays_and_is_no_longer_a_probe():
    table = given(energy=4, credits=2, probes=[at(1, 2)])
    table.land(planet=VENUS)
    table.my_next_turn()
    assert [(craft.kind, craft.planet) for craft in table.public.craft] == [(LANDER, VENUS)]
    assert "launch" in table.kinds()
    assert "move" not in table.kinds()


def outcome(table):
    """What the action gave, with every choice made."""
    table.settle()
    kinds = [event.WhichOneof("kind") for event in table.events]
    me = table.me
    gains = {
        "points": me.points.orbits + me.points.landings,
        "energy": me.energy,
        "cards": me.hand_size,
    }
    gains["data"] = me.data - kinds.count("signal_marked")
    gains["publicity"] = me.publicity - kinds.count("trace_marked")
    gains["signals"] = [signal.sector for signal in table.told("signal_marked")]
    gains["traces"] = [marked.trace.colour for marked in table.told("trace_marked")]
    return {name: gain for name, gain in gains.items() if gain}


@pytest.mark.parametrize(("planet", "gains", "tuck"), [
    (MERCURY, {"points": 3, "cards": 2, "signals": [4, 4]}, True),
    (VENUS, {"points": 9, "cards": 1}, True),
    (MARS, {"points": 3, "cards": 2, "signals": [0]}, True),
    (JUPITER, {"points": 3, "cards": 1, "data": 1, "signals": [0]}, True),
    (SATURN, {"points": 3, "cards": 1, "publicity": 2, "signals": [4]}, True),
    (URANUS, {"points": 11, "cards": 4, "signals": [0]}, False),
    (NEPTUNE, {"points": 10, "cards": 1, "data": 4, "signals": [0]}, False),
])  # fmt: skip
def test_what_each_planet_gives_its_first_orbiter(planet, gains, tuck):
    table = given(credits=1, energy=1, hand=[1], row=[2, 3, 4])
    table.give(ME, probes=[table.space_of(planet)])
    table.orbit(planet=planet)
    if planet == MARS:
        table.take_card(card=2)
    if planet in (URANUS, NEPTUNE):
        assert [each.sector for each in table.offered("mark_signal")] == [0, 6]
    assert (table.prompt == "tuck") == tuck
    assert outcome(table) == gains


@pytest.mark.parametrize(("planet", "points", "data"), [
    (MERCURY, 12, 3), (VENUS, 5, 2), (MARS, 6, 2), (JUPITER, 7, 2), (SATURN, 8, 2), (URANUS, 9, 3),
    (NEPTUNE, 10, 3),
])  # fmt: skip
def test_what_each_planet_gives_its_first_lander(planet, points, data):
    table = given(energy=3)
    table.give(ME, probes=[table.space_of(planet)])
    table.land(bonus_space=1)
    assert outcome(table) == {"points": points, "data": data, "traces": [YELLOW_TRACE]}


@pytest.mark.parametrize(("planet", "moon", "gains"), [
    (JUPITER, pb.MOON_IO, {"points": 10, "energy": 4}),
    (JUPITER, pb.MOON_EUROPA, {"points": 7, "traces": [YELLOW_TRACE] * 2}),
    (JUPITER, pb.MOON_GANYMEDE, {"points": 12, "publicity": 5}),
    (JUPITER, pb.MOON_CALLISTO, {"points": 13, "data": 4}),
    (SATURN, pb.MOON_ENCELADUS, {"points": 12, "signals": [2, 1, 5]}),
    (SATURN, pb.MOON_TITAN, {"points": 7, "traces": [PINK_TRACE] * 2}),
    (URANUS, pb.MOON_TITANIA, {"points": 25}),
    (NEPTUNE, pb.MOON_TRITON, {"points": 26}),
])  # fmt: skip
def test_what_each_moon_gives(planet, moon, gains):
    table = given(energy=3, techs=[pb.TECH_PROBE_MOONS])
    table.give(ME, probes=[table.space_of(planet)])
    table.land(moon=moon)
    if moon == pb.MOON_TITAN:
        assert {each.colour for each in table.offered("mark_trace")} == set(TRACE_COLOURS)
        table.mark_trace(side=LEFT, colour=PINK_TRACE, place=DISCOVERY)
        table.mark_trace(side=RIGHT, colour=PINK_TRACE, place=DISCOVERY)
    if moon == pb.MOON_EUROPA:
        table.mark_trace(side=LEFT, place=DISCOVERY)
        table.mark_trace(side=RIGHT, place=DISCOVERY)
    assert outcome(table) == gains


def test_the_moons_of_mars_give_two_tucks():
    table = given(energy=3, techs=[pb.TECH_PROBE_MOONS], probes=[MARS_SPACE], hand=[1, 2, 3])
    table.land(moon=pb.MOON_PHOBOS_AND_DEIMOS)
    table.tuck(card=1)
    table.tuck(card=2)
    assert (table.prompt, table.me.score, table.me.data) == ("end_turn", 8, 0)


@pytest.mark.parametrize(("space", "neighbours"), [
    (at(1, 0), {at(1, 1), at(1, 7), at(2, 0)}),
    (at(3, 7), {at(3, 0), at(3, 6), at(2, 7), at(4, 7)}),
    (at(4, 2), {at(4, 1), at(4, 3), at(3, 2)}),
])  # fmt: skip
def test_move_1_goes_along_a_ring_or_one_ring_in_or_out(space, neighbours):
    table = given(energy=1, probes=[space])
    table.give(OPPONENT, probes=list(neighbours))
    assert {move.to_space for move in table.offered("move")} == neighbours


def test_move_2_leaving_asteroids_costs_one_more_without_the_tech():
    assert not given(energy=1, probes=[at(1, 1)]).offered("move")
    for techs, left in (([], 0), ([pb.TECH_PROBE_ASTEROIDS], 1)):
        table = given(energy=2, probes=[at(1, 1)], techs=techs)
        table.move(to_space=at(2, 1))
        assert table.me.energy == left


@pytest.mark.parametrize(("start", "end", "techs", "publicity"), [
    (at(1, 3), at(1, 2), [], 1), (at(1, 3), at(2, 3), [], 1), (at(1, 7), at(1, 0), [], 0),
    (at(1, 2), at(1, 3), [], 0), (at(1, 0), at(1, 1), [], 0),
    (at(1, 0), at(1, 1), [pb.TECH_PROBE_ASTEROIDS], 1),
])  # fmt: skip
def test_move_3_planets_and_comets_give_publicity(start, end, techs, publicity):
    table = given(energy=1, probes=[start], techs=techs)
    table.move(to_space=end)
    assert table.me.publicity == publicity


def test_move_4_points_add_up_and_last_until_the_end_of_the_turn():
    table = given(hand=[1, 2, 123], credits=1, probes=[at(1, 1)])
    table.use_corner(card=1)
    table.play_card(card=123)
    table.move(to_space=at(2, 1))
    table.use_corner(card=2)
    table.my_next_turn()
    assert not table.offered("move")


def test_free_4_each_missing_point_costs_an_energy():
    table = given(hand=[1], energy=5, probes=[at(1, 1)])
    table.use_corner(card=1)
    table.move(to_space=at(2, 1))
    assert (table.me.energy, table.public.turn.move_points) == (4, 0)
