"""Cards that move probes, land them, or pay for where they are."""

from seti.v1 import components_pb2 as pb
from tests.engine.cards.playing import (
    ASTEROIDS,
    COMET,
    EARTH,
    IO,
    JUPITER,
    LAUNCHED,
    MARS,
    MERCURY,
    OUMUAMUA,
    OVERFLOW,
    SATURN,
    URANUS,
    VENUS,
    WITH_OUMUAMUA,
    YELLOW,
    beside,
    by_card,
    cards,
    do,
    holding,
    land,
    leave,
    move,
    on,
    plus,
    visit,
)
from tests.engine.given import ME, OPPONENT, at, et

# The card's moves, where to fly, the publicity of a visit there, and the card's reward.
FLYBYS = [
    (20, 2, MERCURY, 1, {"score": 4}),
    (21, 2, VENUS, 1, {"score": 3}),
    (22, 2, MARS, 1, {"score": 4}),
    (23, 2, JUPITER, 1, {"score": 4}),
    (24, 3, SATURN, 1, {"score": 6}),
    (123, 1, ASTEROIDS, 0, {"data": 1}),
    (124, 2, COMET, 1, {"score": 4}),
    (et(27), 4, OUMUAMUA, 1, {"exofossils": 1}),
]


@by_card("moves body publicity reward", FLYBYS)
def test_a_flyby_pays_for_the_first_visit_alone(card, moves, body, publicity, reward):
    table = holding(card, probes=[beside(body), beside(body), beside(URANUS), on(body)])
    assert table.play(card) == {"moves": moves}
    assert {"publicity": 0} | table.resolve(visit(body)) == {
        "moves": -1,
        "publicity": publicity,
        **reward,
    }
    assert not reward.keys() & table.resolve(visit(body), visit(URANUS)).keys()


@by_card("body reward", [(row[0], row[2], row[4]) for row in FLYBYS])
def test_a_flyby_pays_for_no_other_visit_and_no_other_turn(card, body, reward):
    table = holding(card, probes=[beside(body), beside(body), beside(URANUS)])
    table.resolve(visit(body))
    assert not reward.keys() & table.play(card, visit(URANUS)).keys()
    table.next_turn()
    assert not reward.keys() & table.resolve(visit(body)).keys()


@cards(19)
def test_the_slingshot_may_trade_each_visits_publicity_for_a_move(card):
    table = holding(card, probes=[beside(MARS)])
    assert table.play(card) == {"moves": 2}
    assert table.resolve(visit(MARS), do("accept")) == {}
    assert table.resolve(move(on(MARS), on(JUPITER)), do("accept")) == {}
    assert table.resolve(move(on(JUPITER), on(MARS)), do("skip")) == {"moves": -1, "publicity": 1}


@cards(19)
def test_the_slingshot_is_offered_at_ten_publicity(card):
    table = holding(card, probes=[beside(MARS)], publicity=10)
    assert table.play(card, visit(MARS), do("accept")) == {"moves": 2}


@by_card("body gains", [(19, EARTH, {}), (19, COMET, {"publicity": 1}), (19, ASTEROIDS, {})])
def test_the_slingshot_is_not_offered_at_earth_comets_or_asteroids(card, body, gains):
    table = holding(card, probes=[beside(body)])
    assert table.play(card, visit(body)) == {"moves": 1, **gains}
    assert table.asked("accept") == []


@cards(19)
def test_the_limit_on_decisions_stops_an_endless_slingshot(card):
    table = holding(card, probes=[on(MARS)])
    table.play(card)
    here, there = on(MARS), on(JUPITER)
    for _ in range(100):
        if table.to_act == ME:
            table.resolve(move(here, there), do("accept"))
            here, there = there, here
    assert table.to_act == OPPONENT


@cards(25)
def test_the_lightsail_scores_each_planet_once_earth_included(card):
    table = holding(card, probes=[on(JUPITER), beside(COMET)])
    assert table.play(card) == {"moves": 4}
    path = [on(body) for body in (JUPITER, MARS, EARTH, MARS)]
    assert table.resolve(*map(move, path, path[1:]), visit(COMET))["score"] == 2
    assert table.resolve(move(on(MARS), on(JUPITER)))["score"] == 1


@cards(25)
def test_oumuamua_is_a_planet_for_the_lightsail(card):
    table = holding(card, probes=[beside(OUMUAMUA)], **WITH_OUMUAMUA)
    assert table.play(card, visit(OUMUAMUA)) == {"moves": 3, "publicity": 1, "score": 1}


@cards(26)
def test_through_the_belt_leaves_asteroids_for_one_point_this_turn(card):
    table = holding(card, probes=[on(ASTEROIDS)])
    assert table.play(card) == {"moves": 2}
    there_and_back = (leave(ASTEROIDS), visit(ASTEROIDS))
    assert table.resolve(*there_and_back * 2) == {"moves": -2, "energy": -2}
    table.next_turn()
    assert table.resolve(leave(ASTEROIDS)) == {"energy": -2}


@cards(125)
def test_the_trajectory_correction_pays_for_the_first_later_move_within_a_ring(card):
    table = holding(card, probes=[at(3, 1)])
    table.resolve(move(at(3, 1), at(3, 2)))
    assert table.play(card) == {"moves": 1}
    assert table.resolve(move(at(3, 2), at(4, 2)), move(at(4, 2), at(3, 2))) == {
        "moves": -1,
        "energy": -1,
    }
    assert table.resolve(move(at(3, 2), at(3, 3))) == {"energy": -1, "score": 3, "publicity": 1}
    assert table.resolve(move(at(3, 3), at(3, 2))) == {"energy": -1}


@by_card(
    "space data",
    [(17, at(1, 2), 2), (17, at(2, 5), 3), (17, at(2, 2), 2), (17, at(4, 2), 0), (17, at(3, 1), 0)],
)
def test_osiris_rex_gives_data_for_asteroids_under_and_next_to_a_probe(card, space, data):
    assert holding(card, probes=[space]).play(card) == ({"data": data} if data else {})


@cards(17)
def test_osiris_rex_adds_both_for_the_one_probe_chosen(card):
    table = holding(card, offsets=(3, 6, 2), probes=[at(2, 1), at(3, 4)])
    assert table.play(card, do("choose_probe", space=at(2, 1))) == {"data": 3}


@cards(18)
def test_hayabusa_gives_one_trace_however_many_probes_are_on_asteroids(card):
    table = holding(card, probes=[at(1, 1), on(ASTEROIDS)])
    assert table.play(card) == {"traces": [YELLOW], "score": OVERFLOW}
    assert len(table.me.probes) == 2


@cards(18)
def test_hayabusa_gives_nothing_without_its_owners_probe_on_asteroids(card):
    assert holding(card, probes=[on(COMET)], theirs={"probes": [on(ASTEROIDS)]}).play(card) == {}


@cards(18)
def test_a_probe_may_move_onto_asteroids_before_hayabusa_looks(card):
    table = holding(card, probes=[beside(ASTEROIDS)])
    assert table.play(card, visit(ASTEROIDS))["traces"] == [YELLOW]


@by_card(
    "offsets moves",
    [(133, (0, 0, 0), 3), (133, (1, 0, 0), 1), (133, (2, 0, 0), 0), (133, (3, 0, 0), 2)],
)
def test_the_launch_window_gives_a_move_for_each_planet_and_comet_by_earth(card, offsets, moves):
    gains = {"moves": moves} if moves else {}
    assert holding(card, offsets=offsets).play(card) == LAUNCHED | gains
    assert holding(card, offsets=offsets, probes=[at(4, 2)]).play(card) == gains


@cards(133)
def test_oumuamua_is_a_planet_for_the_launch_window(card):
    table = holding(card, offsets=(5, 1, 7), **WITH_OUMUAMUA)  # In line with Neptune.
    assert table.play(card) == LAUNCHED | {"moves": 2}


VENUS_LANDING = {"score": 5 + OVERFLOW, "data": 2, "traces": [YELLOW]}
IO_LANDING = {"score": 10, "energy": 4}
LANDINGS = (12, 13, 16, et(2), et(3), et(4), et(6), et(7), et(25), et(30))


@cards(*LANDINGS)
def test_a_cards_landing_is_free_at_any_planet(card):
    table = holding(card, probes=[on(VENUS)])
    assert table.play(card, land(VENUS)) == VENUS_LANDING
    assert table.me.probes == []
    assert not table.could_skip("orbit_or_land")


@cards(*LANDINGS)
def test_a_cards_landing_is_skipped_without_a_probe_at_a_planet(card):
    table = holding(card, probes=[on(EARTH)])
    assert table.play(card) == {}
    assert table.public.craft == []


@cards(*LANDINGS)
def test_a_probe_may_move_before_a_cards_landing(card):
    table = holding(card, probes=[beside(VENUS)])
    gains = table.play(card, visit(VENUS), land(VENUS))
    assert gains == plus(VENUS_LANDING, energy=-1, publicity=1)


@cards(et(1), *LANDINGS)
def test_only_some_cards_reach_a_moon_without_the_tech(card):
    table = holding(card, probes=[on(JUPITER)], theirs={"moons": [IO]})
    table.play(card)
    moons = set().union(*table.asked("land", "moon")) - {pb.MOON_UNSPECIFIED}
    free = {pb.MOON_EUROPA, pb.MOON_GANYMEDE, pb.MOON_CALLISTO}
    assert moons == (free if card in (12, et(2), et(6)) else set())


@cards(12)
def test_europa_clipper_gains_the_moons_reward(card):
    assert holding(card, probes=[on(JUPITER)]).play(card, land(*IO)) == IO_LANDING


@by_card(
    "landing points",
    [
        (13, land(MARS), 6 + OVERFLOW + 4),
        (13, land(MERCURY), 12 + OVERFLOW + 4),
        (13, land(*IO), 10 + 4),
        (13, land(JUPITER), 7 + OVERFLOW),
    ],
)
def test_perseverance_pays_for_mars_mercury_and_moons(card, landing, points):
    probes = [on(MARS), on(MERCURY), on(JUPITER)]
    table = holding(card, probes=probes, techs=[pb.TECH_PROBE_MOONS])
    assert table.play(card, landing)["score"] == points


@cards(13)
def test_perseverance_does_not_pay_for_an_earlier_landing(card):
    assert holding(card, landers=[MARS]).play(card) == {}


@by_card("space data", [(16, 1, 2), (16, 2, 1)])
def test_dragonfly_shares_a_first_lander_space(card, space, data):
    table = holding(card, probes=[on(MARS)])
    table.add_lander(MARS, OPPONENT, bonus_space=1)
    table.add_lander(MARS, ME, bonus_space=2)
    gains = table.play(card, land(MARS, bonus_space=space))
    assert gains == {"score": 6 + OVERFLOW, "data": data, "traces": [YELLOW]}
    assert [craft.bonus_space for craft in table.public.craft] == [1, 2, space]


@cards(16)
def test_dragonfly_shares_a_moon(card):
    table = holding(card, probes=[on(JUPITER)], techs=[pb.TECH_PROBE_MOONS], theirs={"moons": [IO]})
    assert table.play(card, land(*IO)) == IO_LANDING
    assert [craft.seat for craft in table.public.craft] == [OPPONENT, ME]


@by_card(
    "craft gains",
    [
        (15, "orbiters", {"score": 3, "data": 1, "any_cards": 1}),
        (84, "landers", {"traces": [YELLOW], "score": OVERFLOW}),
    ],
)
def test_giving_up_a_craft_is_mandatory_and_pays(card, craft, gains):
    table = holding(card, **{craft: [MARS, VENUS]})
    venus = pb.Craft()
    venus.CopyFrom(table.public.craft[1])
    assert table.play(card, do("remove_craft", craft=venus)) == gains
    assert [left.planet for left in table.public.craft] == [MARS]
    assert not table.could_skip("remove_craft")


@by_card("mine theirs", [(15, "landers", "orbiters"), (84, "orbiters", "landers")])
def test_with_no_such_craft_to_give_up_nothing_is_gained(card, mine, theirs):
    table = holding(card, theirs={theirs: [MARS]}, **{mine: [MARS]})
    assert table.play(card) == {}
    assert len(table.public.craft) == 2


@cards(15)
def test_atmospheric_entry_frees_the_first_orbiter_space(card):
    table = holding(card, probes=[on(VENUS)])
    table.add_orbiter(VENUS, ME, bonus_space=1)
    table.add_orbiter(VENUS, OPPONENT)
    table.play(card)
    table.next_turn()
    assert table.resolve(do("orbit", planet=VENUS))["score"] == 6 + 3


@cards(84)
def test_sample_return_frees_the_first_lander_space(card):
    table = holding(card, probes=[on(VENUS)])
    table.add_lander(VENUS, ME, bonus_space=1)
    table.add_lander(VENUS, OPPONENT)
    table.play(card)
    table.next_turn()
    assert table.resolve(land(VENUS)) == plus(VENUS_LANDING, energy=-3)


@cards(84)
def test_sample_return_frees_a_moon(card):
    table = holding(card, probes=[on(JUPITER)], moons=[IO], techs=[pb.TECH_PROBE_MOONS])
    table.play(card)
    table.next_turn()
    assert table.resolve(land(*IO)) == plus(IO_LANDING, energy=-3)
