"""What `greedy` and `search` share: imagining a state, and following a plan while it holds."""

import gc
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import seti_engine as engine
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION
from seti_bots.bot import BuiltInBot
from seti_bots.evaluation import TUNED, Evaluation
from seti_bots.evaluation.memory import Memory
from seti_bots.planning.lines import Line
from seti_bots.planning.turns import TurnPlanner, planner_for
from seti_engine import Action, FastState, GameState, View


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A plan's states hold no cycle and are freed with it, so searching them for one is waste."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Plan(NamedTuple):
    actions: tuple[int, ...]
    start: Line
    evaluation: Evaluation


class PlanningBot(BuiltInBot):
    def __init__(self) -> None:
        self.weights = TUNED
        self.tries_wanted_techs = True
        self._rng = Random(0)
        self._plan: list[int] = []
        self._expected = GameState()
        self._memory: Memory | None = None

    def on_start(self, seat: int, seed: int) -> None:
        self._rng.seed(seed)
        self._memory = None

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        if len(actions) == 1:
            self._plan = []
            return actions[0]
        if not (self._plan and self._went_as_planned(view, actions)):
            self._expected = engine.sample_state(view, self._rng)
            with _collector_paused():
                self._plan = list(self.plan(self._expected).actions)
        action = engine.action_of(self._plan.pop(0))
        if self._plan:
            engine.apply(self._expected, action)
        return action

    def plan(self, state: FastState | GameState) -> Plan:
        """For the seat that is to act."""
        prompt = state.table.prompt
        planner, start = planner_for(state, prompt.seat, self.weights, self._memory)
        planner.tries_wanted_techs = self.tries_wanted_techs
        self._memory = planner.evaluation.memory
        if prompt.kind == PROMPT_KIND_MAIN_ACTION:
            line = self.plan_turn(planner, planner.begin(start))
        else:
            line = self.plan_decision(planner, start)
        return Plan(line.actions, start, planner.evaluation)

    @abstractmethod
    def plan_turn(self, planner: TurnPlanner, start: Line) -> Line:
        """Extend a line whose main action is still to come."""

    @abstractmethod
    def plan_decision(self, planner: TurnPlanner, line: Line) -> Line:
        """Extend a line from any other decision."""

    def _went_as_planned(self, view: View, actions: Sequence[Action]) -> bool:
        expected = self._expected
        same = expected.table == view.table and expected.secrets[view.seat] == view.secrets
        # A plan skips the decisions that fall to other seats within the turn.
        return same and engine.action_of(self._plan[0]) in actions
