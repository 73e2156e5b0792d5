"""The built-in bot `greedy`."""

from seti_bots.planning.lines import Line
from seti_bots.planning.planning_bot import PlanningBot
from seti_bots.planning.turns import TurnPlanner
from seti_engine.rules.passing import ROUNDS

PATIENCE = 2.0
"""The points by which a turn may seem to lose before passing is better: means kept lose too."""


class GreedyBot(PlanningBot):
    """Takes the turn after which its position looks best, and looks no further."""

    def plan_turn(self, planner: TurnPlanner, start: Line) -> Line:
        if planner.evaluation.round == ROUNDS:
            bar = planner.evaluation.value(start.state, passing=True)
        else:
            bar = planner.value(start) - PATIENCE
        turns = planner.turns(start, exchanging=False)
        if not turns or planner.value(turns[0].outcome) < planner.value(start) - PATIENCE:
            turns = planner.turns(start, exchanging=True)
        if turns and planner.value(turns[0].outcome) > bar:
            return planner.finish(turns[0].opening)
        return planner.pass_round(start)
