"""The player that tuning learns from, and that `search` falls back on."""

from seti.v1.state_pb2 import PROMPT_KIND_END_TURN
from seti_bots.evaluation import TUNED, Weights
from seti_bots.planning.lines import Line
from seti_bots.planning.planning_bot import PlanningBot
from seti_bots.planning.turns import TurnPlanner

_POOR_TURN = 2.0
"""If the best turn seems to lose so many points, those that need an exchange are tried too."""


class CarefulBot(PlanningBot):
    """Looks one turn ahead like `greedy`, but tries every choice in the turn that it takes."""

    def __init__(self, weights: Weights = TUNED) -> None:
        super().__init__()
        self._weights = weights

    def plan_turn(self, planner: TurnPlanner, start: Line) -> Line:
        passing = planner.value_of_passing(start)
        good = max(passing, planner.value(start) - _POOR_TURN)
        turns = planner.turns(start, exchanging=False)
        if not turns or planner.value(turns[0].outcome) < good:
            turns = planner.turns(start, exchanging=True)
        if turns and planner.value(turns[0].outcome) > passing:
            return planner.finish(turns[0].opening)
        return planner.pass_round(start)

    def plan_decision(self, planner: TurnPlanner, line: Line) -> Line:
        if line.state.table.prompt.kind == PROMPT_KIND_END_TURN:
            return planner.finish(line)
        with planner.thoroughly():
            return planner.decide(line)
