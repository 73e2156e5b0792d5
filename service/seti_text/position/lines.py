"""What the parts of a position's text share: the position, and the shapes of its lines."""

from collections.abc import Iterable
from textwrap import indent

from seti.v1.facts_pb2 import Progress, SeatFacts
from seti_engine import Facts, View
from seti_text import names
from seti_text.language import _
from seti_text.lookup import catalog_index
from seti_text.prose import joined, joined_clauses
from seti_text.rewards import short_reward


class ViewedPosition:
    def __init__(self, view: View, facts: Facts) -> None:
        self.view = view
        self.facts = facts
        self.table = view.table
        self.index = catalog_index(view.rules_revision)
        self.catalog = self.index.catalog

    def is_viewer(self, seat: int) -> bool:
        return self.view.HasField("seat") and self.view.seat == seat

    def standing(self, seat: int) -> SeatFacts:
        """Empty for a view that the engine can't read."""
        return self.facts.seats[seat] if self.facts.seats else SeatFacts()

    def card_line(self, number: int) -> str:
        """All that is printed on a card, and how near its goal is if the viewer holds it."""
        card = self.index.cards.get(number)
        if card is None or not card.income:
            return self.played_line(number)
        details = _(
            "costs {cost}; corner: {corner}; {colour} sector; income: {income}",
            cost=names.amount_text(card.cost.resource, card.cost.count),
            corner=short_reward(card.corner),
            colour=names.colour_name(card.sector),
            income=names.resource_name(card.income),
        )
        return self.played_line(number, details)

    def played_line(self, number: int, note: str = "") -> str:
        goals = (
            goal
            for standing in self.facts.seats
            for goal in (*standing.missions, *standing.secret_goals)
            if goal.card == number
        )
        title = noted(names.card_title(number), note, *map(_progress, goals))
        card = self.index.cards.get(number)
        return entry(title, card.text) if card else title


def _progress(goal: Progress) -> str:
    return _("progress: {have} of {need}", have=goal.have, need=goal.need)


def section(heading: str, lines: Iterable[str]) -> str:
    """A heading over its lines, or nothing if there are none."""
    body = "\n".join(filter(None, lines))
    return body and f"{heading}\n{indent(body, '  ')}"


def entry(name: str, *details: str) -> str:
    """A line such as "Probes: 1.3, 2.0", or nothing if there is nothing to say."""
    said = joined_clauses(details)
    return said and _("{name}: {details}", name=name, details=said)


def noted(name: str, *notes: str) -> str:
    said = joined_clauses(notes)
    return f"{name} [{said}]" if said else name


def seats(numbers: Iterable[int]) -> str:
    return joined(_("seat {seat}", seat=seat) for seat in numbers)
