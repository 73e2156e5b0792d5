"""The built-in bot `greedy`."""

from seti_bots.planning.lines import Line
from seti_bots.planning.planning_bot import PlanningBot
from seti_bots.planning.turns import TurnPlanner

_POOR_TURN = 2.0
"""If the best turn seems to lose so many points, those that need an exchange are tried too."""


class GreedyBot(PlanningBot):
    """Takes the turn after which its position looks best, and looks no further."""

    def plan_turn(self, planner: TurnPlanner, start: Line) -> Line:
        passing = planner.value_of_passing(start)
        good = max(passing, planner.value(start) - _POOR_TURN)
        turns = planner.turns(start, exchanging=False)
        if not turns or planner.value(turns[0].outcome) < good:
            turns = planner.turns(start, exchanging=True)
        if turns and planner.value(turns[0].outcome) > passing:
            return planner.finish(turns[0].opening)
        return planner.pass_round(start)
