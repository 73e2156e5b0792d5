"""End-game cards and Exertian cards."""

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from tests.engine.cards.playing import (
    ALL_SECTORS,
    ALL_TECHS,
    ASTEROIDS,
    BLUE,
    COMPUTER_TECHS,
    IO,
    JUPITER,
    LEFT,
    MARS,
    PHOBOS,
    PINK,
    PROBE_TECHS,
    RIGHT,
    SECTORS,
    TELESCOPE_TECHS,
    TILE,
    TITAN,
    VENUS,
    WITH_OUMUAMUA,
    YELLOW,
    by_card,
    cards,
    on,
    position_for,
)
from tests.engine.given import ME, at, et

CRAFT = {"orbiters": [JUPITER, MARS, MARS], "landers": [JUPITER, MARS, VENUS]}
CRAFT |= {"moons": [IO, PHOBOS, TITAN]}
WINS = {"wins": [0, 1, 3, 2, 2, 4, 5, 5, 7, 7], "signals": [0, 1, 2, 5]}
TRACES = {"traces": [(PINK, LEFT), (YELLOW, LEFT), (YELLOW, RIGHT), *[(BLUE, RIGHT)] * 3]}
OWN_SPECIES = {"traces": [(PINK, LEFT), (YELLOW, LEFT, 3), (BLUE, LEFT), (BLUE, RIGHT)]}
MASCAMITES = {"species": ("mascamites", "exertians"), "discovered": 1}

END_GAME = [
    (12, CRAFT, 3 * 3),
    (14, CRAFT, 4 * 4),
    (38, WINS, 3 * 3),
    (40, WINS, 3 * 4),
    (42, WINS, 3 * 2),
    (44, WINS, 3 * 1),
    (62, TRACES, 2 * 1),
    (63, TRACES, 2 * 2),
    (68, TRACES, 2 * 3),
    (86, {"signals": [0, 0, 1, 3], "wins": [5]}, 3),
    (126, {"techs": COMPUTER_TECHS[:3] + PROBE_TECHS[:1] + TELESCOPE_TECHS[:2]}, 2 * 3),
    (127, {"probes": [on(ASTEROIDS), at(3, 5)]}, 13),
    (et(5), OWN_SPECIES, 3),
    (et(24), OWN_SPECIES, 3),
]


def final_score(card, **position):
    table = position_for(card, end_game_cards=[card], **position)
    table.finish_game()
    assert table.me.points.end_game_cards == table.me.score
    return table.me.score


@by_card("position points", END_GAME)
def test_an_end_game_card_scores_its_owners_things_alone(card, position, points):
    assert final_score(card, **position) == points
    assert final_score(card, theirs=position) == 0


@by_card("signals points", [(86, [0, TILE], 2), (86, [6, TILE], 1)])
def test_magellan_counts_the_tile_with_its_sector(card, signals, points):
    assert final_score(card, signals=signals, **WITH_OUMUAMUA) == points


@cards(127)
def test_near_shoemaker_looks_after_the_last_rotation(card):
    assert final_score(card, probes=[at(1, 1)]) == 0
    assert final_score(card, probes=[at(1, 5)], offsets=(0, 1, 7)) == 13


@cards(127)
def test_a_capsule_is_a_probe_for_near_shoemaker(card):
    assert final_score(card, capsules=[(on(ASTEROIDS), pb.SAMPLE_DATA)], **MASCAMITES) == 13


@by_card("marked points", [(113, [], 3 * 3), (113, [0], 4 * 2), (113, [0, 1], 0)])
def test_solvay_scores_the_best_unmarked_gold_tile_at_its_lowest_value(card, marked, points):
    table = position_for(
        card, end_game_cards=[card], completed_missions=[1, 2, 3], techs=ALL_TECHS[:6]
    )
    sides = (pb.GOLD_SIDE_TECH_PAIRS, pb.GOLD_SIDE_MISSION_PAIRS)
    sides += (pb.GOLD_SIDE_INCOME_SETS, pb.GOLD_SIDE_TRACE_SETS)
    for number, (tile, side) in enumerate(zip(table.public.gold_tiles, sides, strict=True)):
        tile.side = side
        tile.markers.append(ME if number in marked else 1)
    table.finish_game()
    assert table.me.points.end_game_cards == points


def three_techs(techs):
    others = [tech for tech in ALL_TECHS if tech not in techs]
    return {"techs": techs[:3]}, {"techs": techs[:2] + others}


def two_wins(colour):
    sector = min(SECTORS[colour])
    return {"wins": [sector] * 2}, {"wins": [sector, *ALL_SECTORS - SECTORS[colour]]}


def six_traces(side):
    six = [(colour, side) for colour in (PINK, YELLOW, BLUE)] * 2
    return {"traces": six}, {"traces": [*six[1:], (PINK, 1 - side)]}


# Name, danger, points, a position that meets the goal, and one just short of it.
EXERTIANS = [
    (et(41), "Razor-edge Shuttle", 6, 14, *three_techs(PROBE_TECHS)),
    (et(42), "Deflector", 7, 15, *three_techs(TELESCOPE_TECHS)),
    (et(43), "Expender Core", 3, 9, *three_techs(COMPUTER_TECHS)),
    (et(44), "Pierced Exoplanet", 4, 12, *two_wins("red")),
    (et(45), "Core-breach Exoplanet", 4, 12, *two_wins("blue")),
    (et(46), "Vortex Exoplanet", 4, 12, *two_wins("yellow")),
    (et(47), "Fission-sun Exoplanet", 5, 14, *two_wins("black")),
    (
        *(et(48), "Oscillating Probes", 3, 11),
        {"orbiters": [MARS, MARS, VENUS]},
        {"orbiters": [MARS, VENUS], "landers": [MARS]},
    ),
    (
        *(et(49), "Generative Infrastructure", 7, 16),
        {"landers": [MARS, MARS, VENUS], "moons": [IO]},
        {"landers": [MARS, VENUS], "moons": [IO], "orbiters": [MARS]},
    ),
    (
        *(et(50), "Casette Deployment", 2, 10),
        {"orbiters": [JUPITER], "landers": [JUPITER], "moons": [IO]},
        {"orbiters": [JUPITER, MARS], "landers": [JUPITER], "moons": [PHOBOS]},
    ),
    (
        *(et(51), "Extractor", 8, 18),
        {
            "tucked": [*range(1, 8), et(31)],
            "species": ("exertians", "centaurians"),
            "discovered": 2,
        },
        {"tucked": range(1, 8)},
    ),
    (et(52), "Automated Lab", 0, 7, *six_traces(LEFT)),
    (et(53), "Neuralab", 9, 20, *six_traces(RIGHT)),
    (
        *(et(54), "Nanowielder Node", 1, 8),
        {"traces": [(BLUE, LEFT)] * 2 + [(BLUE, RIGHT)] * 3},
        {"traces": [(BLUE, LEFT)] * 4 + [(PINK, LEFT)] * 4},
    ),
    (
        *(et(55), "Stratoelevator", 4, 12),
        {"completed_missions": [1, 2, 5, 6, 7]},
        {"completed_missions": [1, 2, 5, 6], "missions": [7], "end_game_cards": [12]},
    ),
]


@by_card("name danger points met short", EXERTIANS)
def test_an_exertian_card_scores_if_met_and_is_dangerous_either_way(
    card, name, danger, points, met, short
):
    for position, scored in ((met, points), (short, 0)):
        table = position_for(card, **position)
        table.give_exertians(ME, played=[card])
        table.finish_game()
        assert table.me.points.species == scored
        assert table.me.score == scored - (scored // 10 if danger else 0)
        assert sum(told.danger for told in table.told("danger_scored")) == danger
    assert [info.name for info in engine.catalog().cards if info.card == card] == [name]


@by_card("side", [(et(52), RIGHT), (et(53), LEFT)])
def test_exertian_goals_follow_the_species_to_the_right_side(card, side):
    scores = []
    for traces in (six_traces(side)[0], six_traces(1 - side)[0]):
        table = position_for(card, species=("anomalies", "exertians"), discovered=2, **traces)
        table.give_exertians(ME, played=[card])
        table.finish_game()
        scores.append(table.me.points.species)
    assert scores == [{et(52): 7, et(53): 20}[card], 0]
