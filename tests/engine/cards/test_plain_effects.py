"""Effects that are a list of gains, launches, research and scans."""

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import TELESCOPE_USE_LAUNCH, TELESCOPE_USE_PLANET_SIGNAL
from tests.engine.cards.playing import (
    ALL_TECHS,
    COMPUTER_TECHS,
    EARTH,
    LAUNCHED,
    PROBE_TECHS,
    RED_CARD,
    RESEARCHED,
    SCANNED,
    SECOND_SLOT,
    TELESCOPE_TECHS,
    by_card,
    cards,
    do,
    holding,
    on,
    plus,
    signal,
)
from tests.engine.given import ME, at, et

GAINS = [
    *((card, {}) for card in (1, 2, 3, 4, 76, 80, 82, 101, 106, 116, 128, 129, 138)),
    *((card, {"publicity": 1}) for card in (77, 78, 79, 94, et(13))),
    *((card, {"publicity": 2}) for card in (95, 113, 127, et(36))),
    *((card, {"publicity": 3}) for card in (102, 110)),
    *((card, {"data": 2}) for card in (107, 137, et(32))),
    *((card, {"any_cards": 1}) for card in (131, et(37))),
    (14, {"publicity": 1, "data": 2}),
    (89, {"random_cards": 3}),
    (96, {"publicity": 1, "data": 1, "random_cards": 1}),
    (et(29), {"exofossils": 1}),
    (et(33), {"publicity": 1, "credits": 1}),
    (et(34), {"random_cards": 1}),
    (et(35), {"data": 1}),
]
LAUNCHES = [
    *((card, {}) for card in (58, 60, 104, 117, 130, et(31))),
    (5, {"publicity": 1}),
    (6, {"data": 1}),
    (7, {"moves": 1}),
    (8, {"any_cards": 1}),
    (31, {"moves": 1}),
    (132, {"publicity": 2}),
    (et(26), {"exofossils": 1}),
]
RESEARCH = [
    *((card, PROBE_TECHS, {}) for card in (10, 63, 87, 97, 112)),
    *((card, TELESCOPE_TECHS, {}) for card in (62, 66, 103, 111, et(39))),
    *((card, COMPUTER_TECHS, {}) for card in (61, 64, 68, 70, 119, et(28), et(38))),
    (57, TELESCOPE_TECHS, {"any_cards": 1}),
    (59, PROBE_TECHS, {"energy": 1}),
    (65, TELESCOPE_TECHS, {"signals": [2, 5], "data": 2}),
    (67, TELESCOPE_TECHS, {"publicity": 1}),
    (69, COMPUTER_TECHS, {"data": 1}),
    (71, ALL_TECHS, {"score": 2}),
    (72, ALL_TECHS, {}),
    (85, PROBE_TECHS, LAUNCHED),
    (109, COMPUTER_TECHS, {"energy": 1}),
    (121, COMPUTER_TECHS, {"data": 3}),
    (126, PROBE_TECHS + TELESCOPE_TECHS, {}),
    (et(8), PROBE_TECHS, {"publicity": 1}),
    (et(9), TELESCOPE_TECHS, {"publicity": 1}),
    (et(10), COMPUTER_TECHS, {"publicity": 1}),
    (et(18), ALL_TECHS, {}),
]
SCANS = [
    *((card, {}) for card in (53, 54, 105, et(21), et(22))),
    (51, {"data": 1}),
    (52, {"score": 2}),
    (55, {"signals": [0], "data": 1, "score": SECOND_SLOT}),
    (135, {"publicity": 1}),
    (et(14), {"signals": [3], "data": 1}),
]


@by_card("gains", GAINS)
def test_a_card_gives_exactly_its_gains(card, gains):
    assert holding(card).play(card) == gains


@by_card("gains", LAUNCHES)
def test_a_cards_launch_is_free(card, gains):
    table = holding(card)
    assert table.play(card) == LAUNCHED | gains
    assert table.me.probes == [on(EARTH)]


@by_card("gains", LAUNCHES)
def test_at_the_probe_limit_the_launch_is_skipped_and_the_rest_goes_on(card, gains):
    assert holding(card, probes=[at(4, 2)]).play(card) == gains


@cards(9)
def test_falcon_heavy_launches_twice_whatever_the_limit(card):
    table = holding(card, probes=[at(4, 2)])
    assert table.play(card) == {"launches": 2, "publicity": 1}
    assert table.me.probes == [on(EARTH), on(EARTH), at(4, 2)]


@cards(9)
def test_falcon_heavys_probes_count_against_later_launches(card):
    table = holding(card, techs=[pb.TECH_PROBE_LIMIT])
    table.play(card)
    table.next_turn()
    assert "launch" not in table.kinds()


@by_card("techs gains", RESEARCH)
def test_a_cards_research_is_free_rotates_once_and_offers_its_kinds(card, techs, gains):
    table = holding(card)
    assert table.play(card) == plus(RESEARCHED, **gains)
    assert table.asked("take_tech", "tech") == [set(techs)]


@cards(59)
def test_with_no_tech_left_to_take_the_discs_still_turn(card):
    assert holding(card, techs=PROBE_TECHS).play(card) == {"energy": 1, "rotations": 1}


@cards(65)
def test_fast_refills_the_row_before_the_tech_and_completes_sectors_after_it(card):
    table = holding(card, signals=[2] * 4)
    table.play(card, until="tech")
    assert len(table.public.row) == 3
    assert table.signals(2) == [ME] * 5
    table.resolve()
    assert table.public.sectors[2].wins == [ME]


@cards(67)
def test_yevpatoria_may_use_one_card_of_the_hand_for_a_signal(card):
    table = holding(card, hand=[1, 2])
    gains = table.play(card, do("signal_card", card=1), signal(7))
    assert gains == plus(RESEARCHED, publicity=1, signals=[7], data=1)
    assert table.asked("signal_card", "card") == [{1, 2}]
    assert table.could_skip("signal_card")


@cards(67)
def test_yevpatoria_may_use_the_card_from_the_tile_bonus(card):
    table = holding(card)
    table.show_tile(pb.TECH_TELESCOPE_HAND, pb.TILE_BONUS_CARD)
    assert table.play(card, do("signal_card", card=RED_CARD))["signals"] == [2]


@cards(71)
def test_focused_research_scores_the_techs_of_the_kind_taken(card):
    table = holding(card, techs=[*TELESCOPE_TECHS[1:3], *PROBE_TECHS[:1], *COMPUTER_TECHS[:3]])
    assert table.play(card, do("take_tech", tech=TELESCOPE_TECHS[0])) == plus(RESEARCHED, score=6)


@cards(71)
def test_focused_research_scores_a_computer_tech_too(card):
    table = holding(card, techs=COMPUTER_TECHS[1:])
    assert table.play(card, do("take_tech", tech=COMPUTER_TECHS[0])) == plus(RESEARCHED, score=8)


@cards(71, 72)
def test_without_a_new_tech_there_is_no_reward_for_it(card):
    table = holding(card, techs=ALL_TECHS, theirs={"techs": ALL_TECHS})
    assert table.play(card) == {"rotations": 1}


@by_card("taken publicity", [(72, PROBE_TECHS[0], 2), (72, PROBE_TECHS[1], 0)])
def test_scientific_cooperation_needs_the_very_same_tech(card, taken, publicity):
    table = holding(card, theirs={"techs": PROBE_TECHS[:1]})
    table.show_tile(taken, pb.TILE_BONUS_ENERGY)
    table.play(card, do("take_tech", tech=taken))
    assert table.me.publicity == publicity


@by_card(
    "tech gains",
    [
        (81, pb.TECH_PROBE_LIMIT, LAUNCHED),
        (81, pb.TECH_TELESCOPE_ADJACENT, {"data": 2}),
        (81, pb.TECH_COMPUTER_CARD, {}),
    ],
)
def test_international_collaboration_copies_a_tech_with_no_rotation_or_bonus(card, tech, gains):
    theirs = [pb.TECH_PROBE_LIMIT, pb.TECH_TELESCOPE_ADJACENT, pb.TECH_COMPUTER_CARD]
    shared = [pb.TECH_PROBE_MOONS]
    table = holding(card, techs=shared, theirs={"techs": theirs + shared})
    assert table.play(card, do("take_tech", tech=tech)) == {"techs": 1, **gains}
    assert table.asked("take_tech", "tech") == [set(theirs)]


@cards(81)
def test_international_collaboration_does_nothing_without_a_tech_to_copy(card):
    assert holding(card).play(card) == {}


@cards(85)
def test_starship_launches_before_the_rotation(card):
    table = holding(card)
    table.play(card)
    assert table.me.probes == [at(1, 1)]


@cards(85)
def test_starships_launch_obeys_the_limit_from_before_its_tech(card):
    table = holding(card, probes=[at(4, 2)])
    assert table.play(card, do("take_tech", tech=pb.TECH_PROBE_LIMIT))["launches"] == 1


@by_card("rules", [(119, "publisher"), (119, "house")])
def test_pixl_counts_publicity_after_the_rotation_and_the_bonus(card, rules):
    table = holding(card, rules=rules, publicity=4, probes=[at(1, 1)])  # Pushed onto a comet.
    table.show_tile(pb.TECH_COMPUTER_CREDIT, pb.TILE_BONUS_PUBLICITY)
    assert table.play(card) == {"techs": 1, "rotations": 1, "publicity": 2, "score": 2 + 6}


@by_card("gains", SCANS)
def test_a_cards_scan_is_free(card, gains):
    table = holding(card)
    assert table.play(card) == plus(SCANNED, **gains)
    assert len(table.told("scan_started")) == 1


@by_card("gains", SCANS)
def test_telescope_techs_cost_their_usual_extra_in_a_cards_scan(card, gains):
    table = holding(card, techs=[pb.TECH_TELESCOPE_LAUNCH])
    launch = do("use_telescope", use=TELESCOPE_USE_LAUNCH)
    assert table.play(card, launch) == plus(SCANNED | LAUNCHED, energy=-1, **gains)


@cards(135)
def test_notos_publicity_can_pay_for_a_telescope_tech(card):
    table = holding(card, techs=[pb.TECH_TELESCOPE_PLANET])
    gains = table.play(card, do("use_telescope", use=TELESCOPE_USE_PLANET_SIGNAL))
    assert gains == {"signals": [4, 0, 2], "data": 3}
