"""Making the choices within an action, each by what it leads to at once."""

from collections.abc import Iterable, Sequence
from functools import cache

from seti.v1 import state_pb2 as prompts
from seti.v1.actions_pb2 import TELESCOPE_USE_MOVE
from seti.v1.components_pb2 import TRACE_PLACE_OVERFLOW
from seti_bots.evaluation import Evaluation
from seti_bots.evaluation.economy import TECH_TERMS
from seti_bots.evaluation.prices import reward_price
from seti_bots.planning.lines import Line
from seti_engine import Action
from seti_engine.card import CARDS
from seti_engine.rules.techs import FIRST_TAKER_POINTS, TECHS, TILE_BONUSES
from seti_engine.wire import SKIP, action, parse_action

_AT_REST = (prompts.PROMPT_KIND_MAIN_ACTION, prompts.PROMPT_KIND_END_TURN, 0)
_TELESCOPE_MOVE = action("use_telescope", use=TELESCOPE_USE_MOVE)
FREE_KINDS = frozenset(
    {"place_data", "complete_mission", "use_corner", "move", "buy_card", "exchange", "deliver"}
)


@cache
def read(encoded: bytes) -> Action:
    """A shared message, never to be changed or handed out."""
    return parse_action(encoded)


@cache
def kind_of(encoded: bytes) -> str:
    return read(encoded).WhichOneof("kind") or ""


@cache
def card_of(encoded: bytes) -> int:
    card: int = getattr(read(encoded), kind_of(encoded)).card
    return card


class Chooser:
    """Extends lines for one seat, and counts the positions that it makes.

    A `thorough` one tries more of the choices that seldom matter.
    """

    def __init__(self, evaluation: Evaluation, *, thorough: bool) -> None:
        self.evaluation = evaluation
        self.seat = evaluation.seat
        self.thorough = thorough
        self.positions = 0

    def value(self, line: Line) -> float:
        if line.value is None:
            line.value = self.evaluation.value(line.state)
        return line.value

    def best(self, lines: Iterable[Line]) -> Line:
        listed = list(lines)
        return listed[0] if len(listed) == 1 else max(listed, key=self.value)

    def step(self, line: Line, encoded: bytes) -> Line:
        self.positions += 1
        return line.then(encoded, self.seat)

    def take(self, line: Line, encoded: bytes) -> Line:
        """Take an action, and make the choices that it brings up, but no others."""
        depth = len(line.state.table.steps)
        line = self.step(line, encoded)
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

    def shortlist(self, line: Line) -> Sequence[bytes]:
        """The answers to the open decision that are worth trying."""
        options = [each for each in line.options if kind_of(each) not in FREE_KINDS]
        if len(options) == 1:
            return options
        match line.state.table.prompt.kind:
            case prompts.PROMPT_KIND_TAKE_CARD | prompts.PROMPT_KIND_KEEP_CARD:
                return [max(options, key=self.card_worth)]
            case prompts.PROMPT_KIND_DISCARD:
                return [min(options, key=self.card_worth)]
            case prompts.PROMPT_KIND_SHOW_CARD:
                return options[:1]
            case prompts.PROMPT_KIND_OFFER:
                # Offers cost an exofossil or a publicity, and mostly give less.
                return [SKIP]
            case prompts.PROMPT_KIND_TUCK:
                return self._cheapest_of_each(options, "income")
            case prompts.PROMPT_KIND_SIGNAL_CARD:
                return self._signal_cards(line, options)
            case prompts.PROMPT_KIND_SCAN:
                return self._scan_parts(line, options)
            case prompts.PROMPT_KIND_TECH:
                return self._techs(line, options)
            case prompts.PROMPT_KIND_TECH_SLOT:
                placed = line.state.table.players[self.seat].computer_data
                return [min(options, key=lambda each: read(each).place_tech.position <= placed)]
            case prompts.PROMPT_KIND_TRACE:
                places = [(read(each).mark_trace.place, each) for each in options]
                better = [each for place, each in places if place != TRACE_PLACE_OVERFLOW]
                return options if self.thorough or len(better) < 3 else better
            case prompts.PROMPT_KIND_PROBE if len(options) > 2:
                return [each for each in options if each != SKIP]
        return options

    def card_worth(self, encoded: bytes) -> float:
        return self.evaluation.card_worth(card_of(encoded))

    def _cheapest_of_each(self, options: Sequence[bytes], feature: str) -> list[bytes]:
        """Of the cards that would do the same, the one that is missed least."""
        cheapest: dict[int, bytes] = {}
        for each in sorted((each for each in options if each != SKIP), key=self.card_worth):
            cheapest.setdefault(getattr(CARDS[card_of(each)], feature), each)
        return [*cheapest.values(), *([SKIP] if SKIP in options else [])]

    def _signal_cards(self, line: Line, options: Sequence[bytes]) -> list[bytes]:
        row = line.state.table.row[:]
        from_row = [each for each in options if each != SKIP and card_of(each) in row]
        others = [each for each in options if each not in from_row]
        return self._cheapest_of_each(from_row, "sector") + self._cheapest_of_each(others, "sector")

    def _scan_parts(self, line: Line, options: Sequence[bytes]) -> Sequence[bytes]:
        """The parts of a scan in one fixed order: Earth, the telescopes, the row, the hand."""
        if at_earth := [each for each in options if kind_of(each) == "mark_signal"]:
            return at_earth
        if SKIP not in options:
            cards = [each for each in options if kind_of(each) == "signal_card"]
            table = line.state.table
            if not table.rules.hand_signal_instead:
                cards = [each for each in cards if card_of(each) in table.row]
            return self._signal_cards(line, cards)
        uses = [each for each in options if kind_of(each) == "use_telescope"]
        cards = self._signal_cards(line, [each for each in options if each not in uses])
        if _TELESCOPE_MOVE in uses:
            # It is free, so it beats ending the scan, though only the move itself will show a gain.
            return [each for each in uses if read(each).use_telescope.use > 1][::-1]
        return [*uses, *cards]

    def _techs(self, line: Line, options: Sequence[bytes]) -> Sequence[bytes]:
        evaluation, stacks = self.evaluation, line.state.table.tech_stacks

        def promise(encoded: bytes) -> float:
            tech = read(encoded).take_tech.tech
            stack = stacks[tech - 1]
            bonus = [*TILE_BONUSES[stack.top].effects, *TECHS[tech].taken.effects]
            first = 0 if stack.taken else FIRST_TAKER_POINTS
            return (
                evaluation.weight(TECH_TERMS[tech]) + first + reward_price(bonus, evaluation.round)
            )

        ranked = sorted(options, key=promise, reverse=True)
        # Gold tiles and missions may call for any kind, so the best of each kind is tried.
        by_kind = {(read(each).take_tech.tech - 1) // 4: each for each in reversed(ranked)}
        return list(dict.fromkeys([*ranked[: 4 if self.thorough else 2], *by_kind.values()]))
