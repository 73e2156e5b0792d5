"""Planning the rest of a round: a beam search over the seat's own turns."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from seti_bots.planning.lines import Line
from seti_bots.planning.turns import TurnPlanner

_TRUST: Final = 0.9
"""What a gain counts for if it lies one turn further off, since the others act in between."""
_TURNS_FOLLOWED: Final = 4
_MEANS_PER_TURN: Final = 2.2


class _Node(NamedTuple):
    promise: float
    """The estimate at the start, and each turn's change to it by how far that is trusted."""
    line: Line
    first: int
    """Which of the first turns it stems from."""


class Beam:
    """Follows the most promising lines, a turn at a time, until all of them have passed.

    Spending a round's means well is a puzzle of exact amounts, which an estimate can't solve. So
    lines are judged where they end.
    """

    def __init__(self, planner: TurnPlanner, positions: int, late: Callable[[], bool]) -> None:
        self._planner = planner
        self._positions = positions
        self._late = late

    def best(self, start: Line, firsts: Sequence[Line], *, may_pass: bool) -> Line | None:
        """The best of the whole turns `firsts`, or None if passing at `start` is better."""
        this_turn = self._planner.turn
        try:
            return self._search(start, firsts, may_pass)
        finally:
            self._planner.turn = this_turn

    def _search(self, start: Line, firsts: Sequence[Line], may_pass: bool) -> Line | None:
        planner = self._planner
        best, chosen = (self._passing(start) if may_pass else float("-inf")), None
        level = [_Node(planner.value(line), line, index) for index, line in enumerate(firsts)]
        trust = 1.0
        while level := _distinct(level, planner):
            if self._late():
                return firsts[level[0].first] if level[0].promise > best else chosen
            trust *= _TRUST
            limit = planner.positions + self._allowance(level[0].line)
            deeper: list[_Node] = []
            for node in level:
                before = planner.value(node.line)
                onward = planner.begin(planner.end(node.line))
                outcomes = self._next_turns(onward)
                ending = node.promise + trust * (self._passing(onward, not outcomes) - before)
                if ending > best:
                    best, chosen = ending, firsts[node.first]
                deeper += [
                    _Node(node.promise + trust * (planner.value(line) - before), line, node.first)
                    for line in outcomes
                ]
                if planner.positions >= limit or self._late():
                    break
            level = deeper
        return chosen

    def _allowance(self, line: Line) -> float:
        """The positions for one turn, so that what is left lasts to the round's end."""
        planner = self._planner
        player = line.state.table.players[planner.seat]
        means = player.credits + player.energy + player.publicity / 3 + player.hand_size / 3
        return (self._positions - planner.positions) / (1 + means / _MEANS_PER_TURN)

    def _next_turns(self, start: Line) -> list[Line]:
        planner = self._planner
        turns = planner.turns(start, exchanging=False)
        if len(turns) < 2:
            turns = planner.turns(start, exchanging=True)
        if not turns:
            turns = planner.turns_after_free_actions(start)
        return [turn.outcome for turn in turns[:_TURNS_FOLLOWED]]

    def _passing(self, line: Line, improving: bool = True) -> float:
        planner = self._planner
        return planner.value_of_passing(planner.improve(line, passing=True) if improving else line)


def _distinct(level: list[_Node], planner: TurnPlanner) -> list[_Node]:
    """The most promising first. Of the orders that lead to one position, only the best is kept."""
    kept: dict[float, _Node] = {}
    for node in sorted(level, key=lambda node: node.promise, reverse=True):
        kept.setdefault(round(planner.value(node.line), 4), node)
    return list(kept.values())
