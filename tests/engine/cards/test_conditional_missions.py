"""Each conditional mission: refused just short of its condition, allowed at it, and its reward."""

from seti.v1 import components_pb2 as pb
from tests.engine.cards.playing import (
    ALL_SECTORS,
    ASTEROIDS,
    BLUE,
    COMET,
    COMPUTER_TECHS,
    IO,
    JUPITER,
    LEFT,
    MARS,
    MERCURY,
    NEPTUNE,
    OUMUAMUA,
    OVERFLOW,
    PHOBOS,
    PINK,
    PROBE_TECHS,
    RIGHT,
    SATURN,
    SECTORS,
    TELESCOPE_TECHS,
    TILE,
    TITAN,
    TITANIA,
    TRITON,
    URANUS,
    VENUS,
    WITH_OUMUAMUA,
    YELLOW,
    by_card,
    cards,
    do,
    holding,
    on,
    position_for,
)
from tests.engine.given import ME, at, et


def craft_at(planet, moon=None):
    """The positions that meet "an orbiter or a lander there", and those that fall short."""
    met = [{"orbiters": [planet]}, {"landers": [planet]}, *([{"moons": [moon]}] if moon else [])]
    elsewhere = VENUS if planet == MERCURY else MERCURY
    return met, [{"probes": [on(planet)], "orbiters": [elsewhere], "landers": [elsewhere]}]


def two_wins(colour):
    first, second = SECTORS[colour]
    others = list(ALL_SECTORS - SECTORS[colour])
    met = [{"wins": [first, second]}, {"wins": [first, first]}]
    return met, [{"wins": [second, *others], "signals": [first, second]}]


def others_than(colour, side):
    return [(other, side) for other in (PINK, YELLOW, BLUE) if other != colour]


def trace_for_each(colour):
    short = [[(colour, side)] * 2 + others_than(colour, 1 - side) for side in (LEFT, RIGHT)]
    return [{"traces": [(colour, LEFT), (colour, RIGHT)]}], [{"traces": each} for each in short]


def three_traces(colour):
    two = [(colour, LEFT), (colour, RIGHT)]
    return [{"traces": [*two, (colour, LEFT)]}], [{"traces": two + others_than(colour, LEFT)}]


def two_for_its_species(colour):
    short = [(colour, LEFT), (colour, RIGHT), *others_than(colour, LEFT)]
    return [{"traces": [(colour, LEFT), (colour, LEFT, 1)]}], [{"traces": short}]


def full_set(side):
    return [(PINK, side), (YELLOW, side), (BLUE, side)]


SPLIT_SET = {"traces": [(PINK, LEFT), (PINK, LEFT), (YELLOW, LEFT), (BLUE, RIGHT)]}
SET_FOR_ITS_SPECIES = [{"traces": full_set(LEFT)}], [SPLIT_SET, {"traces": full_set(RIGHT)}]
FOUR_SECTORS = (
    [{"signals": [0, 1, 3, 7]}, {"signals": [0, 1, 3, TILE], **WITH_OUMUAMUA}],
    [{"signals": [0, 0, 1, 3], "wins": [7]}, {"signals": [0, 1, 6, TILE], **WITH_OUMUAMUA}],
)
MASCAMITES = {"species": ("mascamites", "exertians"), "discovered": 1}


def probe_at(met, short):
    capsule = {"capsules": [(met[0], pb.SAMPLE_DATA)], **MASCAMITES}
    return [*({"probes": [space]} for space in met), capsule], [{"probes": short}]


# The positions that meet the condition, those just short of it, and the reward.
MISSIONS = {
    5: (*craft_at(VENUS), {"score": 7, "publicity": 1}),
    6: (*craft_at(JUPITER, IO), {"score": 7, "publicity": 1}),
    7: (*craft_at(MERCURY), {"score": 7, "publicity": 1}),
    8: (*craft_at(SATURN, TITAN), {"score": 6, "publicity": 1}),
    10: (
        [{"orbiters": [URANUS], "landers": [NEPTUNE]}, {"moons": [TITANIA, TRITON]}],
        [{"orbiters": [URANUS], "landers": [URANUS]}, {"orbiters": [NEPTUNE, NEPTUNE]}],
        {"score": 5, "any_cards": 1},
    ),
    31: (
        [{"landers": [MARS] * 3}, {"landers": [MARS, VENUS, SATURN]}],
        [{"landers": [MARS] * 2, "moons": [IO], "orbiters": [MARS]}],
        {"credits": 1},
    ),
    32: (*craft_at(MERCURY), {"score": 4}),
    33: (*craft_at(VENUS), {"score": 4}),
    34: (*craft_at(MARS, PHOBOS), {"score": 4}),
    35: (*craft_at(JUPITER, IO), {"score": 4}),
    36: (*craft_at(SATURN, TITAN), {"score": 4}),
    37: (*two_wins("red"), {"score": 4, "publicity": 1}),
    39: (*two_wins("yellow"), {"score": 4, "publicity": 1}),
    41: (*two_wins("blue"), {"score": 4, "publicity": 1}),
    43: ([{"wins": [0]}, {"wins": [6]}], [{"wins": [1, 2, 5]}], {"score": 2, "publicity": 1}),
    51: ([{"publicity": 8}], [{"publicity": 7}], {"score": 3, "any_cards": 1}),
    58: (*craft_at(URANUS, TITANIA), {"score": 3, "random_cards": 1}),
    60: (*craft_at(NEPTUNE, TRITON), {"score": 4, "data": 1}),
    61: ([{"score": 50}], [{"score": 49, "end_game_cards": [14], "orbiters": [MARS]}], {}),
    64: (*trace_for_each(BLUE), {"data": 2}),
    66: (*trace_for_each(PINK), {"score": 2, "energy": 1}),
    70: (*three_traces(BLUE), {"score": 3, "data": 1}),
    87: (
        *probe_at([at(2, 4), at(4, 2), at(4, 6), at(3, 5)], [at(1, 4), at(4, 7), at(2, 5)]),
        {"score": 3, "energy": 1},
    ),
    88: (*FOUR_SECTORS, {"publicity": 2}),
    89: ([{}], [{"hand": [1]}, {"hand": [et(1)], **MASCAMITES}], {"any_cards": 1}),
    95: (*probe_at([at(1, 1)], [at(2, 7), at(1, 7), at(1, 5)]), {"score": 5, "any_cards": 1}),
    96: (*three_traces(YELLOW), {"traces": [YELLOW], "score": OVERFLOW}),
    97: (*trace_for_each(YELLOW), {"score": 2, "random_cards": 1}),
    102: (
        [{"traces": full_set(LEFT)}, {"traces": full_set(RIGHT)}],
        [SPLIT_SET],
        {"traces": [PINK], "score": OVERFLOW},
    ),
    103: ([{"wins": [3, 3]}], [{"wins": [1, 3, 5]}], {"score": 9}),
    104: (*probe_at([on(COMET)], [on(ASTEROIDS), at(1, 2)]), {"score": 3, "data": 1}),
    105: (*three_traces(PINK), {"traces": [PINK], "score": OVERFLOW}),
    111: (
        [{"orbiters": [MARS, MARS]}, {"orbiters": [MARS, VENUS]}],
        [{"orbiters": [MARS], "landers": [MARS]}],
        {"data": 2},
    ),
    112: (
        [
            {"orbiters": [MARS], "landers": [MARS]},
            {"orbiters": [JUPITER], "moons": [IO]},
            {"orbiters": [OUMUAMUA], "landers": [OUMUAMUA], **WITH_OUMUAMUA},
        ],
        [{"orbiters": [MARS, MARS], "landers": [JUPITER], "moons": [IO]}],
        {"score": 3, "data": 1},
    ),
    115: (
        [{"techs": TELESCOPE_TECHS[:3]}],
        [{"techs": TELESCOPE_TECHS[:2] + PROBE_TECHS + COMPUTER_TECHS}],
        {"data": 1},
    ),
    132: (
        [{"orbiters": [MARS, VENUS], "landers": [MARS, MARS], "moons": [IO]}],
        [{"orbiters": [MARS, VENUS], "landers": [MARS], "moons": [IO], "probes": [on(MARS)]}],
        {"score": 3, "credits": 1},
    ),
    134: (*FOUR_SECTORS, {"publicity": 2}),
    # The reward of these three is a study, which has its tests among the Mascamite cards.
    et(8): (*two_for_its_species(YELLOW), None),
    et(9): (*two_for_its_species(PINK), None),
    et(10): (*two_for_its_species(BLUE), None),
    et(17): (*SET_FOR_ITS_SPECIES, {"score": 3, "publicity": 2}),
    et(21): (
        [{"traces": [(PINK, LEFT, 1)]}, {"traces": [(BLUE, LEFT, 5)]}],
        [{"traces": [(PINK, LEFT, 2), (BLUE, LEFT, 3), (YELLOW, LEFT, 4), (PINK, LEFT)]}],
        {"data": 1},
    ),
    et(22): (
        [{"landers": [OUMUAMUA]}],
        [{"orbiters": [OUMUAMUA], "landers": [MARS], "probes": [on(OUMUAMUA)]}],
        {"score": 4},
    ),
    et(23): ([{"exofossils": 3}], [{"exofossils": 2}], {"exofossils": -2, "score": 11}),
    et(27): ([{"signals": [TILE]}], [{"signals": [6]}], {"exofossils": 1}),
    et(30): (*SET_FOR_ITS_SPECIES, {"exofossils": 1}),
}
MET = [(card, each, reward) for card, (met, _, reward) in MISSIONS.items() for each in met]
SHORT = [(card, each) for card, (_, short, _) in MISSIONS.items() for each in short]


@by_card("position reward", MET)
def test_a_mission_whose_condition_holds_is_completed_once(card, position, reward):
    table = position_for(card, missions=[card], **position)
    gains = table.resolve(do("complete_mission", card=card))
    assert reward is None or gains == reward
    assert table.me.completed_missions == [card]
    assert table.open_missions() == table.offered("complete_mission") == []


@by_card("position", SHORT)
def test_a_mission_is_refused_just_short_of_its_condition(card, position):
    assert position_for(card, missions=[card], **position).offered("complete_mission") == []


@by_card("position", [(card, met[0]) for card, (met, _, _) in MISSIONS.items() if card != 89])
def test_an_opponents_things_complete_no_mission(card, position):
    assert position_for(card, missions=[card], theirs=position).offered("complete_mission") == []


@cards(61)
def test_the_quantum_computer_tucks_a_card_of_the_hand(card):
    table = position_for(card, missions=[card], score=50, hand=[1])
    gains = table.resolve(do("complete_mission", card=card), do("tuck", card=1))
    assert gains == {"tucked": 1, "energy": 1}
    assert table.asked("tuck", "card") == [{1}]


@cards(89)
def test_niac_draws_its_cards_before_it_is_a_mission(card):
    table = holding(card)
    table.play(card)
    assert table.asked("complete_mission", "card") == table.offered("complete_mission") == []


@cards(89)
def test_exertian_cards_are_not_in_the_hand_for_niac(card):
    table = position_for(card, missions=[card], species=("exertians", "anomalies"), discovered=1)
    assert table.me.exertians_held == 3
    assert table.offered("complete_mission", card=card)


@cards(87, 95)
def test_distances_are_measured_from_where_earth_is_now(card):
    met, short = {87: (at(4, 0), at(4, 2)), 95: (at(2, 2), at(1, 5))}[card]
    for space, allowed in ((met, True), (short, False)):
        table = position_for(card, missions=[card], offsets=(2, 0, 0), probes=[space])
        assert bool(table.offered("complete_mission")) == allowed


@cards(88, 134)
def test_a_mission_for_four_sectors_may_be_completed_before_a_full_star_is_cleared(card):
    table = holding(card, probes=[at(4, 2)], signals=[0, 1, 3], theirs={"signals": [2] * 4})
    table.play(card, do("complete_mission", card=card), until="complete_sector")
    assert table.public.sectors[2].wins == []
    assert table.me.completed_missions == [card]


@by_card("sides", [(102, [LEFT]), (102, [RIGHT]), (102, [LEFT, RIGHT])])
def test_linguistic_analysis_marks_any_colour_for_a_species_with_a_full_set(card, sides):
    traces = [each for side in sides for each in full_set(side)]
    table = position_for(card, missions=[card], traces=traces)
    table.resolve(do("complete_mission", card=card))
    allowed = {(side + 1, colour) for colour, side in traces}
    assert table.asked("mark_trace", "side", "colour") == [allowed]


@cards(64)
def test_discovery_spaces_count_for_an_undiscovered_species(card):
    table = position_for(card, missions=[card])
    for side in (LEFT, RIGHT):
        table.add_trace(BLUE, side, ME, pb.TRACE_PLACE_DISCOVERY)
    assert table.offered("complete_mission", card=card)


@by_card(
    "species traces",
    [
        (et(8), "mascamites", [(YELLOW, RIGHT)] * 2),
        (et(17), "anomalies", full_set(RIGHT)),
        (et(21), "oumuamua", [(PINK, RIGHT, 1)]),
        (et(30), "oumuamua", full_set(RIGHT)),
    ],
)
def test_an_alien_mission_follows_its_species_to_the_right_side(card, species, traces):
    setting = {"missions": [card], "species": ("centaurians", species), "discovered": 2}
    assert position_for(card, traces=traces, **setting).offered("complete_mission")
    on_the_left = [(colour, LEFT, *space) for colour, _, *space in traces]
    assert not position_for(card, traces=on_the_left, **setting).offered("complete_mission")
