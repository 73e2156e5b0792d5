"""Making the choices within an action, each by what it leads to at once."""

from collections.abc import Sequence
from typing import Final

from seti.v1 import state_pb2 as prompts
from seti_bots.evaluation import Evaluation
from seti_bots.planning.lines import Line
from seti_bots.planning.shortlists import Shortlists

_AT_REST: Final = (
    prompts.PROMPT_KIND_MAIN_ACTION,
    prompts.PROMPT_KIND_END_TURN,
    prompts.PROMPT_KIND_UNSPECIFIED,
)


class Chooser(Shortlists):
    """Extends lines for one seat."""

    def __init__(self, evaluation: Evaluation) -> None:
        super().__init__(evaluation)
        self.positions = 0
        """How many it has made."""

    def value(self, line: Line) -> float:
        if line.value is None:
            line.value = self.evaluation.value(line.state)
        return line.value

    def best(self, lines: list[Line]) -> Line:
        best = lines[0]
        for line in lines[1:]:
            if self.value(best) < self.value(line):
                best = line
        return best

    def step(self, line: Line, action: int, last: bool = False) -> Line:
        self.positions += 1
        return line.then(action, self.seat, last)

    def take(self, line: Line, action: int, last: bool = False) -> Line:
        """Take an action, and make the choices that it brings up, but no others."""
        depth = len(line.state.table.steps)
        line = self.step(line, action, last)
        while len(line.state.table.steps) > depth and not self.at_rest(line):
            line = self.decide(line, last=True)
        return line

    def take_best(self, line: Line, actions: Sequence[int], last: bool = False) -> Line:
        final = actions[-1]
        return self.best([self.take(line, each, last and each == final) for each in actions])

    def settle(self, line: Line, last: bool = False) -> Line:
        """Decide until the seat may choose a main action or end its turn."""
        while not self.at_rest(line):
            line, last = self.decide(line, last), True
        return line

    def at_rest(self, line: Line) -> bool:
        return line.state.table.prompt.kind in _AT_REST

    def decide(self, line: Line, last: bool = False) -> Line:
        return self.take_best(line, self.shortlist(line), last)
