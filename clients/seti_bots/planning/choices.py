"""Making the choices within an action, each by what it leads to at once."""

from collections.abc import Iterable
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

    def best(self, lines: Iterable[Line]) -> Line:
        listed = list(lines)
        return listed[0] if len(listed) == 1 else max(listed, key=self.value)

    def step(self, line: Line, action: int) -> Line:
        self.positions += 1
        return line.then(action, self.seat)

    def take(self, line: Line, action: int) -> Line:
        """Take an action, and make the choices that it brings up, but no others."""
        depth = len(line.state.table.steps)
        line = self.step(line, action)
        while len(line.state.table.steps) > depth and not self.at_rest(line):
            line = self.decide(line)
        return line

    def settle(self, line: Line) -> Line:
        """Decide until the seat may choose a main action or end its turn."""
        while not self.at_rest(line):
            line = self.decide(line)
        return line

    def at_rest(self, line: Line) -> bool:
        return line.state.table.prompt.kind in _AT_REST

    def decide(self, line: Line) -> Line:
        return self.best(self.take(line, each) for each in self.shortlist(line))
