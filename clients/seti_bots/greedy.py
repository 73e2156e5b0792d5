"""The built-in bot `greedy`."""

from seti.v1.state_pb2 import PROMPT_KIND_END_TURN
from seti_bots.planning.lines import Line
from seti_bots.planning.planning_bot import PlanningBot
from seti_bots.planning.turns import TurnPlanner


class GreedyBot(PlanningBot):
    """Takes the turn after which its position looks best, and looks no further.

    For speed it makes the choices within a turn by rule of thumb, and exchanges only to put off
    passing.
    """

    def plan_turn(self, planner: TurnPlanner, start: Line) -> Line:
        passing = planner.value_of_passing(start)
        for exchanging in (False, True):
            turns = planner.turns(start, exchanging=exchanging)
            if turns and planner.value(turns[0].outcome) > passing:
                return planner.end(turns[0].outcome)
        return planner.pass_round(start)

    def plan_decision(self, planner: TurnPlanner, line: Line) -> Line:
        if line.state.table.prompt.kind == PROMPT_KIND_END_TURN:
            return planner.end(planner.tidy(line))
        return planner.decide(line)
