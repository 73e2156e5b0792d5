"""The 24 objectives. A task is a condition to reach, or the events of which any one marks it."""

from typing import Final

from .. import enums as e
from ..cards.goals import (
    YOU_LAND,
    YOU_LAUNCH,
    YOU_ORBIT,
    YOU_RESEARCH,
    YOU_SCAN,
    has_points,
    has_publicity,
    held,
    you_have,
    you_mark_trace,
    you_pay,
    you_research,
    you_visit,
)
from ..goals import Condition, Trigger
from ..pieces import (
    ASTEROIDS,
    BLACK,
    BLUE,
    BLUE_TRACE,
    COMET,
    COMPUTER,
    DATA,
    JUPITER,
    MARS,
    MERCURY,
    NEPTUNE,
    PROBE,
    RED,
    SATURN,
    TELESCOPE,
    URANUS,
    VENUS,
    YELLOW,
)


class Task:
    def __init__(self, when: list[Trigger], goal: Condition | None = None) -> None:
        self.when: Final = when
        self.goal: Final = goal


def when(*triggers: Trigger) -> Task:
    return Task(list(triggers))


def once(goal: Condition) -> Task:
    return Task([], goal)


def you_win(colour: e.SectorColour) -> Trigger:
    return Trigger(e.OCCURRENCE_KIND_WIN, colour)


def you_orbit_or_land_at(*planets: e.Body) -> Trigger:
    return Trigger(e.OCCURRENCE_KIND_CRAFT, planets=planets)


YOU_WIN: Final = Trigger(e.OCCURRENCE_KIND_WIN)
YOU_COMPLETE_A_MISSION: Final = Trigger(e.OCCURRENCE_KIND_MISSION)
YOU_MARK_A_BLUE_TRACE: Final = you_mark_trace(BLUE_TRACE)

_BY_LEVEL: Final[list[list[list[Task]]]] = [
    [
        [once(has_points(16))],
        [when(YOU_LAND, YOU_WIN)],
        [once(you_have(5, held(DATA)))],
        [once(has_publicity(8))],
    ],
    [
        [when(you_research(PROBE)), when(YOU_COMPLETE_A_MISSION)],
        [when(you_research(COMPUTER)), when(YOU_MARK_A_BLUE_TRACE)],
        [when(you_visit(ASTEROIDS)), when(YOU_MARK_A_BLUE_TRACE)],
        [when(you_win(RED), you_win(YELLOW))],
        [when(you_win(YELLOW), you_win(BLUE))],
        [when(you_win(BLUE), you_win(RED))],
        [when(you_orbit_or_land_at(VENUS, MERCURY))],
        [when(you_orbit_or_land_at(JUPITER, SATURN))],
        [when(you_orbit_or_land_at(MARS, URANUS, NEPTUNE))],
        [when(you_research(TELESCOPE)), when(YOU_COMPLETE_A_MISSION)],
        [when(you_visit(COMET)), when(you_pay(3))],
    ],
    [
        [when(YOU_LAUNCH), once(has_publicity(9))],
        [when(YOU_MARK_A_BLUE_TRACE), when(YOU_MARK_A_BLUE_TRACE)],
        [when(you_win(BLACK))],
        [when(YOU_ORBIT)],
        [when(you_research(COMPUTER)), when(YOU_RESEARCH)],
        [when(you_research(PROBE)), when(YOU_LAND)],
        [when(YOU_SCAN), when(YOU_SCAN)],
        [when(YOU_LAUNCH), when(YOU_MARK_A_BLUE_TRACE), when(YOU_SCAN)],
        [when(you_research(TELESCOPE)), when(YOU_WIN)],
    ],
]
TASKS: Final = dict(enumerate([tasks for level in _BY_LEVEL for tasks in level], 1))
"""By the objective's number, which runs on through the levels."""
LEVELS: Final = [[number for number in TASKS if TASKS[number] in level] for level in _BY_LEVEL]
"""The numbers of each level."""
