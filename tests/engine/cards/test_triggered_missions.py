"""Each space of each triggered mission: what sets it off, what doesn't, and its reward."""

import pytest

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import TELESCOPE_USE_LAUNCH
from tests.engine.cards.playing import (
    ALL_TECHS,
    ASTEROIDS,
    BLUE,
    COMET,
    COMPUTER_TECHS,
    EARTH,
    JUPITER,
    LAUNCHED,
    LEFT,
    MARS,
    MERCURY,
    NEPTUNE,
    OUMUAMUA,
    PINK,
    PROBE_TECHS,
    RESEARCHED,
    RIGHT,
    SATURN,
    SECTORS,
    TELESCOPE_TECHS,
    TILE,
    TITANIA,
    URANUS,
    VENUS,
    YELLOW,
    beside,
    by_card,
    cards,
    cover,
    do,
    holding,
    land,
    on,
    plus,
    position_for,
    signal,
    trace,
    visit,
)
from tests.engine.given import ME, OPPONENT, at, et

MOVE, DATA, ENERGY, CREDIT = {"moves": 1}, {"data": 1}, {"energy": 1}, {"credits": 1}
PUBLICITY, PUBLICITY_2, ANY_CARD = {"publicity": 1}, {"publicity": 2}, {"any_cards": 1}

# For each space, what it waits for and its reward.
SPACES = {
    1: [("jupiter", DATA), ("saturn", {"score": 4})],
    2: [("mercury", {"random_cards": 1}), ("venus", PUBLICITY)],
    3: [("uranus", ENERGY), ("neptune", CREDIT)],
    4: [("venus", PUBLICITY), ("jupiter", DATA)],
    76: [("probe_tech", ENERGY), ("telescope_tech", PUBLICITY), ("computer_tech", ANY_CARD)],
    77: [("pink_trace", DATA), ("yellow_trace", DATA), ("blue_trace", DATA)],
    78: [("scan", {"data": 2}), ("scan", ANY_CARD), ("scan", {"score": 4})],
    79: [("launch", CREDIT), ("launch", ANY_CARD), ("launch", {"score": 5})],
    80: [("launch", MOVE)] * 3,
    82: [("orbit", PUBLICITY_2), ("land", PUBLICITY_2)],
    94: [(f"{kind}_tech", PUBLICITY_2) for kind in ("probe", "telescope", "computer")],
    101: [("scan", {"signals": [sector], "data": 1}) for sector in (5, 2, 1)],
    106: [("pay_1", {"score": 2}), ("pay_2", ANY_CARD), ("pay_3", PUBLICITY_2)],
    107: [("blue_trace", PUBLICITY_2), ("blue_trace", {"score": 4})],
    116: [("yellow_signal", MOVE), ("red_signal", MOVE), ("blue_signal", MOVE)],
    117: [("orbit_or_land", LAUNCHED), ("orbit_or_land", ENERGY)],
    128: [("planet", ENERGY), ("planet", DATA), ("planet", MOVE)],
    129: [("asteroids", DATA)] * 3,
    131: [("telescope_tech", PUBLICITY), ("scan", DATA)],
    138: [("publicity_corner", PUBLICITY), ("data_corner", DATA), ("move_corner", MOVE)],
    et(13): [("tech", ENERGY), ("tech", ANY_CARD), ("tech", {"score": 3})],
    et(29): [("trace", DATA), ("trace", PUBLICITY), ("trace", {"score": 3})],
}
BOTH_SPECIES = {"species": ("anomalies", "oumuamua"), "discovered": 2}
BLACK_ROW = {"row": [10, 12, 61]}


def flying_to(body):
    return {"probes": [beside(body)]}, [visit(body)]


def researching(techs):
    return {"publicity": 6}, [do("research"), do("take_tech", tech=techs[0])]


def playing(card, *choices, **position):
    return {"hand": [card], **position}, [do("play_card", card=card), *choices]


def discarding(card):
    return {"hand": [card]}, [do("use_corner", card=card)]


# Everything that a piece of play sets off, then its position and its choices.
PLAYS = [
    ("mercury planet", *flying_to(MERCURY)),
    ("venus planet", *flying_to(VENUS)),
    ("jupiter planet", *flying_to(JUPITER)),
    ("saturn planet", *flying_to(SATURN)),
    ("uranus planet", *flying_to(URANUS)),
    ("neptune planet", *flying_to(NEPTUNE)),
    ("planet", *flying_to(MARS)),
    ("planet", *flying_to(OUMUAMUA)),
    ("asteroids", *flying_to(ASTEROIDS)),
    ("", *flying_to(EARTH)),
    ("", *flying_to(COMET)),
    ("probe_tech tech", *researching(PROBE_TECHS)),
    ("telescope_tech tech", *researching(TELESCOPE_TECHS)),
    ("computer_tech tech", *researching(COMPUTER_TECHS)),
    ("probe_tech tech launch", *researching([pb.TECH_PROBE_LIMIT])),
    ("probe_tech tech pay_3", *playing(59)),
    ("telescope_tech tech pay_2", *playing(81, theirs={"techs": TELESCOPE_TECHS[:1]})),
    ("pink_trace trace pay_1", *playing(et(19), trace(PINK))),
    ("yellow_trace trace pay_1", *playing(et(19), trace(YELLOW, RIGHT))),
    ("blue_trace trace", {"computer_data": 6}, [do("analyze")]),
    ("blue_trace trace pay_1", *playing(et(19), trace(BLUE, LEFT, pb.TRACE_PLACE_BOARD, space=4))),
    ("scan", BLACK_ROW, [do("scan")]),
    ("scan red_signal pay_2", *playing(135)),
    ("launch", {}, [do("launch")]),
    ("launch pay_1", *playing(130)),
    ("pay_1", *playing(130, probes=[at(4, 2)])),
    ("pay_1", *playing(18)),
    ("pay_2", *playing(30)),
    ("pay_3", *playing(93)),
    ("", *playing(123)),
    ("computer_tech tech", *playing(121)),
    ("orbit orbit_or_land", {"probes": [on(VENUS)]}, [do("orbit")]),
    ("land orbit_or_land", {"probes": [on(URANUS)], "techs": PROBE_TECHS}, [land(*TITANIA)]),
    ("land orbit_or_land yellow_trace trace", {"probes": [on(VENUS)]}, [land(VENUS)]),
    ("land orbit_or_land pay_2", *playing(12, land(*TITANIA), probes=[on(URANUS)])),
    ("yellow_signal pay_1", *playing(49)),
    ("red_signal pay_1", *playing(115, signal(4))),
    ("blue_signal pay_1", *playing(56)),
    ("red_signal pay_1", *playing(115, signal(TILE), offsets=(0, 0, 4))),
    ("yellow_signal red_signal blue_signal pay_1", *playing(136)),
    ("pay_1", *playing(44)),
    ("publicity_corner", *discarding(7)),
    ("data_corner", *discarding(6)),
    ("move_corner", *discarding(5)),
    ("publicity_corner", *discarding(et(11))),
    ("data_corner", *discarding(et(16))),
    ("move_corner", *discarding(et(14))),
    ("", {"hand": [5, 6]}, [do("exchange", give=pb.RESOURCE_CARD, gain=pb.RESOURCE_CREDIT)]),
]
# The play that sets off each trigger with the least else happening.
SIMPLEST = {
    trigger: (position, choices)
    for triggers, position, choices in sorted(PLAYS, key=lambda play: len(play[0].split()))[::-1]
    for trigger in triggers.split()
} | {"pay_1": playing(18)}


@by_card(
    "space trigger reward",
    [(card, n, *space) for card, spaces in SPACES.items() for n, space in enumerate(spaces, 1)],
)
def test_a_space_is_covered_for_its_reward(card, space, trigger, reward):
    position, choices = SIMPLEST[trigger]
    table = position_for(card, missions=[card], **BOTH_SPECIES, **position)
    table.resolve(*choices, until="mission_space")
    assert table.resolve(cover(card, space)) == reward
    assert table.me.missions[0].covered == [space]


@pytest.mark.parametrize(("triggers", "position", "choices"), PLAYS, ids=[p[0] for p in PLAYS])
def test_a_play_sets_off_exactly_the_spaces_that_wait_for_it(triggers, position, choices):
    table = position_for(0, missions=list(SPACES), **BOTH_SPECIES, **position)
    table.resolve(*choices)
    assert set().union(*table.asked("cover_space", "card", "space")) == {
        (card, number)
        for card, spaces in SPACES.items()
        for number, (trigger, _) in enumerate(spaces, 1)
        if trigger in triggers.split()
    }


@cards(*SPACES)
def test_the_last_space_completes_the_mission(card):
    position, choices = SIMPLEST[SPACES[card][0][0]]
    table = position_for(card, missions=[card], **BOTH_SPECIES, **position)
    table.me.missions[0].covered.extend(range(2, len(SPACES[card]) + 1))
    table.resolve(*choices, cover(card, 1))
    assert table.asked("cover_space", "space") == [{1}]
    assert table.me.completed_missions == [card]
    assert table.open_missions() == []


@cards(1, 2, 3, 4, 106, 117, 128, 129)
def test_playing_a_mission_sets_off_none_of_its_own_spaces(card):
    probes = [] if card == 117 else [on(b) for b in (JUPITER, VENUS, URANUS, ASTEROIDS)]
    table = holding(card, probes=probes)
    table.play(card)
    assert table.asked("cover_space", "card") == []
    assert table.prompt == "end_turn"


@cards(79)
def test_one_event_covers_one_space_among_all_missions(card):
    table = position_for(card, missions=[card, 80])
    table.resolve(do("launch"), cover(card, 3))
    assert table.asked("cover_space", "card") == [{card, 80}]


@cards(79)
def test_each_of_falcon_heavys_launches_covers_a_space(card):
    table = holding(9, missions=[card])
    gains = table.play(9, cover(card, 3), cover(card, 1))
    assert gains == {"launches": 2, "publicity": 1, "score": 5, "credits": 1}


@cards(80)
def test_launches_from_a_mission_and_from_a_tech_count(card):
    table = position_for(card, missions=[card, 117], probes=[on(VENUS)], techs=ALL_TECHS)
    table.resolve(do("orbit"), cover(117, 1), cover(card, 1))
    table.next_turn()
    table.resolve(do("scan"), do("use_telescope", use=TELESCOPE_USE_LAUNCH), cover(card, 2))
    assert table.me.missions[0].covered == [1, 2]


@cards(79)
def test_an_opponents_launch_sets_off_nothing(card):
    table = position_for(card, theirs={"missions": [card]})
    table.resolve(do("launch"))
    assert table.asked("cover_space", "card") == []


@cards(101)
def test_the_allocated_signal_is_marked_before_the_scans_sector_is_completed(card):
    table = position_for(card, missions=[card], signals=[2], theirs={"signals": [2] * 3})
    table.resolve(do("scan"), cover(card, 2), signal(2))
    assert table.public.sectors[2].wins == [ME]
    assert table.asked("mark_signal", "sector")[-1] == SECTORS["red"]


@cards(106)
def test_strategic_planning_pays_before_the_played_cards_effect(card):
    table = holding(119, missions=[card])  # PIXL then scores the 2 publicity.
    assert table.play(119, cover(card, 3)) == plus(RESEARCHED, publicity=2, score=2)


@cards(106)
def test_energy_paid_for_a_card_is_not_credits(card):
    table = holding(et(35), missions=[card])
    table.play(et(35))
    assert table.asked("cover_space", "card") == []


@cards(116)
def test_one_scan_can_cover_several_spaces_of_the_control_center(card):
    table = position_for(card, missions=[card], offsets=(1, 0, 0))
    assert table.resolve(do("scan"), cover(card, 3), cover(card, 2))["moves"] == 2


@by_card("action", [(129, "research"), (129, "pass_round")])
def test_a_push_onto_asteroids_counts_on_its_owners_turn_alone(card, action):
    pushed = {"probes": [at(1, 5)], "missions": [card]}
    table = position_for(card, offsets=(0, 1, 7), publicity=6, **pushed)
    assert table.resolve(do(action), cover(card, 1))["data"] == 1

    table = position_for(card, offsets=(0, 1, 7), publicity=6, theirs=pushed)
    table.resolve(do(action))
    assert table.public.players[OPPONENT].probes == [at(1, 6)]
    assert table.asked("cover_space", "card") == []


@cards(77)
def test_a_trace_won_on_an_opponents_turn_covers_a_space(card):
    table = holding(44, theirs={"missions": [card], "signals": [0] * 3})
    table.play(44, cover(card, 1))
    assert table.opponent.data == 1


@cards(138)
def test_cornells_reward_comes_on_top_of_the_corner(card):
    table = position_for(card, missions=[card], hand=[6])
    assert table.resolve(do("use_corner", card=6), cover(card, 2)) == {"data": 2}
