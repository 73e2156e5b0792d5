"""The player's objectives: marking their tasks, and replacing, spending and scoring them."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, procedure
from ..decisions import Decision, Do
from ..goals import Trigger
from ..pieces import PLAYER, RIVAL
from ..rules.counts import holds, measure
from ..rules.resources import add_points, gain
from ..state import Objective, each, replace
from .board import Progress, difficulty_of
from .objective_tiles import TASKS

FACE_UP: Final = 3
DUE: Final = [1, 2, 3, 4]
"""After rounds 1 to 4."""
MISSING_REWARD: Final = Progress(3)
POINTS_FOR_EACH_LEFT: Final = 5


def occur(game: Context, kind: e.OccurrenceKind, detail: int, planet: e.Body) -> None:
    """Have the player mark a task for an event, after whatever is pushed later."""
    if _waiting_tasks(game, kind, detail, planet):
        step = game.push(MARKING)
        step.occurrence, step.detail, step.planet = kind, detail, planet


def _waiting_tasks(
    game: Context, kind: e.OccurrenceKind, detail: int, planet: e.Body
) -> list[Option]:
    options = []
    for objective in each(game.table.solo.objectives):
        offered: list[Trigger] = []
        for number, task in enumerate(TASKS[objective.objective], 1):
            for trigger in task.when:
                # Between two equal tasks of a tile there is nothing to choose.
                if (
                    trigger.kind == kind
                    and (not trigger.details or detail in trigger.details)
                    and (not trigger.planets or planet in trigger.planets)
                    and number not in objective.marked
                    and trigger not in offered
                ):
                    offered.append(trigger)
                    options.append(game.actions.mark_task[objective.objective, number])
    return options


class _MarkTask(Decision):
    prompt = e.PROMPT_KIND_TASK

    def choices(self, game: Context) -> list[Option]:
        return _waiting_tasks(game, game.step.occurrence, game.step.detail, game.step.planet)

    def choose(self, game: Context, option: Option) -> None:
        _mark(game, option.objective, option.task)


def mark_reached(game: Context) -> None:
    """Mark the tasks that ask for no more than the player has (SOLO-46)."""
    for objective in each(game.table.solo.objectives):
        for number, task in enumerate(TASKS[objective.objective], 1):
            if task.goal is not None and number not in objective.marked and holds(game, task.goal):
                _mark(game, objective.objective, number)


def _mark(game: Context, objective: int, task: int) -> None:
    face_up = game.table.solo.objectives
    index = [it.objective for it in each(face_up)].index(objective)
    replace(face_up, index, Objective(objective=objective, marked=[*face_up[index].marked, task]))
    if game.recording:
        game.events.append(events.task_marked(PLAYER, objective, task))


def _completed(game: Context) -> list[Objective]:
    face_up = each(game.table.solo.objectives)
    return [it for it in face_up if len(it.marked) == len(TASKS[it.objective])]


def collect_completed(game: Context) -> None:
    solo = game.table.solo
    for objective in _completed(game):
        solo.pile.append(objective.objective)
        if game.recording:
            game.events.append(events.objective_completed(PLAYER, objective.objective))
        solo.objectives.remove(objective)


def replace_completed(game: Context) -> None:
    """SOLO-49. The player is the acting seat."""
    solo = game.table.solo
    collect_completed(game)
    while len(solo.objectives) < FACE_UP and solo.stack_size:
        objective = game.state.hidden.solo.stack.pop()
        solo.stack_size -= 1
        solo.objectives.append(Objective(objective=objective))
        game.revealed = True
        if game.recording:
            game.events.append(events.objective_revealed(objective))
        mark_reached(game)


def due(game: Context) -> int:
    """How many the player must spend when this round ends."""
    number = game.table.round
    return DUE[number - 1] if number <= len(DUE) and difficulty_of(game).has_objectives else 0


def missing(game: Context) -> int:
    """How many of those are missing, if no more are completed."""
    return max(0, due(game) - len(game.table.solo.pile) - len(_completed(game)))


def end_round(game: Context) -> None:
    """SOLO-50 and SOLO-51."""
    game.act_as(PLAYER)
    replace_completed(game)
    solo, owed = game.table.solo, due(game)
    if not owed:
        return
    spent = min(owed, len(solo.pile))
    for _ in range(spent):
        solo.spent.append(solo.pile.pop(0))
    if game.recording:
        game.events.append(events.objectives_spent(PLAYER, spent, owed - spent))
    game.act_as(RIVAL)
    gain(game, MISSING_REWARD.resource, MISSING_REWARD.count * (owed - spent), causes.OBJECTIVES)


def score(game: Context) -> None:
    """SOLO-52. The rival is the acting seat."""
    if difficulty_of(game).has_objectives:
        left = len(game.table.solo.objectives) + game.table.solo.stack_size
        add_points(game.player, POINTS_FOR_EACH_LEFT * left, "objectives")
        if game.recording:
            game.events.append(events.objectives_scored(RIVAL, left, POINTS_FOR_EACH_LEFT * left))


def progress(game: Context, objective: Objective) -> list[tuple[int, int]]:
    """Have and need for each task. The player is the acting seat."""
    found = []
    for number, task in enumerate(TASKS[objective.objective], 1):
        need = 1 if task.goal is None else task.goal.at_least
        have = 0 if task.goal is None else measure(game, task.goal.count)
        found.append((need if number in objective.marked else have, need))
    return found


MARKING: Final = procedure(e.PROCEDURE_TASK, causes.OBJECTIVES, _MarkTask())
REPLACING: Final = procedure(
    e.PROCEDURE_REPLACE_OBJECTIVES, causes.OBJECTIVES, Do(replace_completed)
)
