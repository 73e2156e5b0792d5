"""Each objective, against each thing that the player can do."""

import pytest

from loadtest.soak.invariants import copy_of
from seti.v1 import components_pb2 as pb
from seti_engine.game import pieces
from tests.engine.given import LEFT, ME, at
from tests.engine.solo.positions import NUMBER_OF, SoloTable, against_rival

PLANETS = ["mercury", "venus", "mars", "jupiter", "saturn", "uranus", "neptune"]
STARS = {"black": 0, "blue": 1, "red": 2, "yellow": 5}
TECHS = {"probe": 4, "telescope": 6, "computer": 9}


def craft(kinds, planets=PLANETS):
    return {f"{kind} {planet}" for kind in kinds.split() for planet in planets}


def wins(*colours):
    return {f"win {colour}" for colour in colours or STARS}


def research(*kinds):
    return {f"research {kind}" for kind in kinds or TECHS}


BLUE, MISSION, LAUNCH, SCAN = {"trace blue"}, {"mission"}, {"launch"}, {"scan"}
# For each task, all the deeds that mark it. Mercury gives 12 points and a trace for 5, and Neptune
# 4 data and a signal.
PRINTED = {
    "I.1": [{"have score 16", "land mercury"}],
    "I.2": [craft("land") | wins()],
    "I.3": [{"have data 5", "orbit neptune"}],
    "I.4": [{"have publicity 8", "have publicity 9"}],
    "II.1": [research("probe"), MISSION],
    "II.2": [research("computer"), BLUE],
    "II.3": [{"visit asteroids"}, BLUE],
    "II.4": [wins("red", "yellow")],
    "II.5": [wins("yellow", "blue")],
    "II.6": [wins("blue", "red")],
    "II.7": [craft("orbit land", ["venus", "mercury"])],
    "II.8": [craft("orbit land", ["jupiter", "saturn"])],
    "II.9": [craft("orbit land", ["mars", "uranus", "neptune"])],
    "II.10": [research("telescope"), MISSION],
    "II.11": [{"visit comet"}, {"pay 3"}],
    "III.1": [LAUNCH, {"have publicity 9"}],
    "III.2": [BLUE, BLUE],
    "III.3": [wins("black")],
    "III.4": [craft("orbit")],
    "III.5": [research("computer"), research()],
    "III.6": [research("probe"), craft("land")],
    "III.7": [SCAN, SCAN],
    "III.8": [LAUNCH, BLUE, SCAN],
    "III.9": [research("telescope"), wins()],
}
NEAR_MISSES = {
    "have score 15", "have data 4", "have publicity 7", "trace pink", "trace yellow", "pay 2",
    "visit venus",
}  # fmt: skip
DEEDS = sorted(NEAR_MISSES.union(*(deeds for tasks in PRINTED.values() for deeds in tasks)))


def do(table, verb, what="", amount=""):
    table.give(ME, credits=3, energy=3)
    match verb:
        case "orbit" | "land":
            table.give(ME, probes=[table.space_of(getattr(pieces, what.upper()))])
            table.take(verb, **({"bonus_space": 1} if verb == "land" else {}))
        case "win":
            table.set_signals(STARS[what], *[ME] * (3 if what == "black" else 4))
            table.public.solar_system.offsets[0] = STARS[what]
            table.give(ME, hand=[83])
            table.play_card(card=83)
        case "research":
            table.give(ME, publicity=6)
            table.research()
            table.take_tech(tech=TECHS[what])
        case "trace":
            table.give(ME, hand=[75])
            table.play_card(card=75)
            colour = getattr(pieces, f"{what.upper()}_TRACE")
            table.mark_trace(side=LEFT, colour=colour, place=pb.TRACE_PLACE_OVERFLOW)
        case "visit":
            start, end = {"asteroids": (0, 1), "venus": (3, 2), "comet": (3, at(2, 3))}[what]
            table.give(ME, probes=[start])
            table.move(to_space=end)
        case "mission":
            table.give(ME, missions=[5])
            table.add_lander(pieces.VENUS)
            table.complete_mission()
        case "pay":
            card = {"2": 25, "3": 93}[what]
            table.give(ME, hand=[card])
            table.play_card(card=card)
        case "have":
            # The last one comes from a card's corner, or from the first space of a tech.
            table.give(ME, **{what: int(amount) - (2 if what == "score" else 1)})
            if what == "score":
                table.give(ME, techs=[pb.TECH_COMPUTER_CREDIT], data=1)
                table.place_data()
            else:
                card = {"data": 22, "publicity": 20}[what]
                table.give(ME, hand=[card])
                table.use_corner(card=card)
        case _:
            table.take(verb)
    table.settle()


@pytest.mark.parametrize("deed", DEEDS)
def test_a_deed_marks_the_tasks_that_name_it_and_no_others(deed, kind_of_state):
    start = against_rival(rival={"passed": True}).state
    for label, tasks in PRINTED.items():
        for number, deeds in enumerate(tasks, 1):
            # Through FastState each call converts a whole state, so only the hits are played.
            if kind_of_state == "fast" and deed not in deeds:
                continue
            table = SoloTable(copy_of(start))
            others = [other for other in range(1, len(tasks) + 1) if other != number]
            table.solo.objectives.add(objective=NUMBER_OF[label], marked=others)
            do(table, *deed.split())
            assert table.marked() == [(label, number)] * (deed in deeds), (label, number)
            if deed in deeds:
                table.idle()
                assert table.pile() == [label]


def test_those_are_all_the_objectives():
    assert list(PRINTED) == list(NUMBER_OF)


def test_of_two_equal_tasks_one_is_marked_without_asking():
    table = against_rival(objectives=["III.7"], rival={"passed": True})
    do(table, "scan")
    assert table.face_up() == {"III.7": [1]}


def test_between_two_different_tasks_of_one_tile_the_player_chooses():
    table = against_rival(objectives=["III.5"], publicity=6)
    table.show_tile(pb.TECH_COMPUTER_CREDIT, pb.TILE_BONUS_POINTS)
    table.research()
    table.take_tech(tech=pb.TECH_COMPUTER_CREDIT)
    table.place_tech(position=1)
    assert [each.task for each in table.offered("mark_task")] == [1, 2]
