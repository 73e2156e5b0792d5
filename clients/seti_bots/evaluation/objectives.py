"""Terms for the objectives of a solo game."""

from typing import Final, NamedTuple

from seti.v1 import goals_pb2 as goals
from seti.v1.catalog_pb2 import TaskInfo
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import CATALOG
from seti_bots.evaluation.terms import POINTS, Terms
from seti_engine import RIVAL_SEAT

_POINTS: Final = CATALOG.solo.objective_points
_ROUGH_WORTH: Final = 8.0
"""Of completing one, for the choices that are made without trying them."""
_CHANCES: Final[dict[int, float]] = {
    goals.TRIGGER_KIND_LAUNCH: 0.8,
    goals.TRIGGER_KIND_SCAN: 0.8,
    goals.TRIGGER_KIND_RESEARCH: 0.8,
    goals.TRIGGER_KIND_WIN: 0.5,
}
_USUAL_CHANCE: Final = 0.6
_IF_PARTICULAR: Final = 0.75
"""An event of one colour, kind or place is so much less likely than any."""


class _TaskTrigger(NamedTuple):
    """What marks a task. Without a `detail` or `bodies`, any will do."""

    kind: int
    detail: int
    bodies: tuple[int, ...]


class _TaskChance:
    def __init__(self, info: TaskInfo) -> None:
        self.events = [
            _TaskTrigger(
                it.kind,
                it.craft or it.sector_colour or it.tech_kind or it.trace_colour or it.credits,
                tuple(it.bodies),
            )
            for it in info.when
        ]
        self.chance: float = max(map(_chance_of, self.events), default=_USUAL_CHANCE)
        """Roughly, that it is marked before long."""


def _chance_of(event: _TaskTrigger) -> float:
    chance = _CHANCES.get(event.kind, _USUAL_CHANCE)
    return chance * _IF_PARTICULAR if event.detail or event.bodies else chance


_TASKS: Final = {
    it.objective: [_TaskChance(task) for task in it.tasks] for it in CATALOG.solo.objectives
}


def _share_done(objective: int, progress: list[tuple[int, int]]) -> float:
    """From 0 to 1. A task counts for more the harder it is, and the fewer are left after it."""
    at_first = now = 1.0
    for task, (have, need) in zip(_TASKS[objective], progress, strict=True):
        at_first *= task.chance
        now *= task.chance + (1 - task.chance) * min(have / need, 1.0) ** 2
    return (now - at_first) / (1 - at_first)


def _is_open(progress: list[tuple[int, int]]) -> bool:
    return any(have < need for have, need in progress)


class Objectives:
    """Those that are open at `root`. What a plan turns up later is imagined, and doesn't count."""

    def __init__(self, root: Perspective) -> None:
        self.open: list[int] = []
        self.wanted: list[tuple[_TaskTrigger, float]] = []
        """Each event that would mark a task, with its rough worth."""
        self._missing = 0
        self._solo = bool(root.table.rules.solo)
        self._face_down = root.table.solo.stack_size
        if not self._solo:
            return
        self._missing = root.state.objectives_missing()
        for objective, progress in root.state.objectives().items():
            if _is_open(progress):
                self.open.append(objective)
                self._want(objective, progress)

    def _want(self, objective: int, progress: list[tuple[int, int]]) -> None:
        before = _share_done(objective, progress)
        for index, task in enumerate(_TASKS[objective]):
            after = _share_done(objective, [*progress[:index], (1, 1), *progress[index + 1 :]])
            if after > before:
                self.wanted += [(event, _ROUGH_WORTH * (after - before)) for event in task.events]

    def worth(self, kind: int, detail: int, body: int = 0) -> float:
        """What an event would be worth, for the one task that it marks."""
        best = 0.0
        for event, worth in self.wanted:
            fits = event.kind == kind and event.detail in (0, detail)
            if fits and (not event.bodies or body in event.bodies):
                best = max(best, worth)
        return best

    def rival_points(self, game: Perspective) -> int:
        """The rival's score, and until the end what the face-down objectives would add to it."""
        if not self._solo:
            return 0
        table = game.table
        return table.players[RIVAL_SEAT].score + (0 if table.over else _POINTS * self._face_down)

    def terms(self, game: Perspective, *_: object) -> Terms:
        left = self._left(game)
        completed = len(self.open) - len(left)
        return [
            (POINTS, -_POINTS * len(left)),
            ("objective_completed", completed),
            ("objective_missing", max(0, self._missing - completed)),
            ("objective_progress", sum([_share_done(*each) for each in left.items()])),
        ]

    def _left(self, game: Perspective) -> dict[int, list[tuple[int, int]]]:
        face_up = game.state.objectives() if self.open else {}
        return {it: tasks for it, tasks in face_up.items() if it in self.open and _is_open(tasks)}
