"""The built-in bot `greedy`."""

from seti_bots.planning.lines import Line
from seti_bots.planning.planning_bot import PlanningBot
from seti_bots.planning.turns import Turn, TurnPlanner

_POOR_TURN = 1.0
"""If the best turn seems to lose so many points, those that need an exchange are tried too."""
_CLOSE = 1.0
"""The second best turn is also played out thoroughly, if it seems to be within so many points."""
_DESTINATIONS = 3


class GreedyBot(PlanningBot):
    """Takes the turn after which its position looks best, and looks no further."""

    def plan_turn(self, planner: TurnPlanner, start: Line) -> Line:
        passing = planner.value_of_passing(start)
        good = max(passing, planner.value(start) - _POOR_TURN)
        turns = planner.turns(start, exchanging=False, tries=_DESTINATIONS)
        if not turns or planner.value(turns[0].outcome) <= good:
            turns = planner.turns(start, exchanging=True, tries=_DESTINATIONS)
        best = _best(planner, turns, passing)
        best = best or _best(planner, planner.turns_after_free_actions(start), passing)
        return planner.end(best) if best else planner.pass_round(start)

    def plan_decision(self, planner: TurnPlanner, line: Line) -> Line:
        if line.state.table.prompt.free_actions:
            return planner.end(planner.finish(line))
        with planner.thoroughly():
            return planner.decide(line)


def _best(planner: TurnPlanner, turns: list[Turn], passing: float) -> Line | None:
    """The best way to play one of the turns, unless passing is as good."""
    if not turns:
        return None
    least = planner.value(turns[0].outcome) - _CLOSE
    close = [turn for turn in turns[:2] if planner.value(turn.outcome) >= least]
    best = planner.best([planner.finish(turn.opening) for turn in close])
    return best if planner.value(best) > passing else None
