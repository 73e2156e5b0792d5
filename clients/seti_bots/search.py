"""The built-in bot `search`."""

from math import inf
from time import monotonic

from seti.v1 import state_pb2 as prompts
from seti_bots.greedy import GreedyBot
from seti_bots.planning.beam import Beam
from seti_bots.planning.lines import Line
from seti_bots.planning.turns import TurnPlanner
from seti_engine import SetiError

_POSITIONS_PER_FIRST_TURN = 120
_HURRY_SECONDS = 1.0
# The decisions within a turn that can change what the rest of the round should be.
_SEARCHED = (
    prompts.PROMPT_KIND_TUCK,
    prompts.PROMPT_KIND_TECH,
    prompts.PROMPT_KIND_TRACE,
    prompts.PROMPT_KIND_ORBIT_OR_LAND,
)


class SearchBot(GreedyBot):
    """Plans its turns to the end of the round, plays the first, and then plans again.

    `positions` is about how many it looks at for one turn. Its play depends on the clock only when
    those don't fit into its share of the time left, and in the last second it plans one turn only.
    """

    def __init__(self, positions: int = 3000) -> None:
        if isinstance(positions, bool) or not isinstance(positions, int) or positions < 1:
            raise SetiError(f"positions must be a whole number of 1 or more, not {positions!r}")
        super().__init__()
        self._positions = positions
        self._deadline = inf
        self._hurried = False

    def on_clock(self, seconds_left: float, increment: float) -> None:
        self._hurried = seconds_left < _HURRY_SECONDS
        self._deadline = monotonic() + seconds_left / 25 + min(increment / 2, seconds_left / 4)

    def plan_turn(self, planner: TurnPlanner, start: Line) -> Line:
        if self._hurried:
            return super().plan_turn(planner, start)
        turns = planner.turns(start, exchanging=True, tries=4)
        firsts = []
        for rank, turn in enumerate(turns[: 2 + self._positions // _POSITIONS_PER_FIRST_TURN]):
            firsts += planner.endings(turn.opening, 3 if rank < 3 else 1)
            if self._late():
                break
        best = Beam(planner, self._positions, self._late).best(start, firsts, may_pass=True)
        return planner.end(best) if best else planner.pass_round(start)

    def plan_decision(self, planner: TurnPlanner, line: Line) -> Line:
        table = line.state.table
        own_turn = table.turn.number and table.turn.seat == planner.seat
        searching = table.prompt.kind in _SEARCHED and not table.players[planner.seat].passed
        if self._hurried or not (own_turn and searching):
            return super().plan_decision(planner, line)
        firsts = planner.endings(line, 3)
        if len({each.actions[0] for each in firsts}) == 1:
            return planner.end(firsts[0])
        best = Beam(planner, self._positions // 3, self._late).best(line, firsts, may_pass=False)
        return planner.end(best or firsts[0])

    def _late(self) -> bool:
        return monotonic() > self._deadline
