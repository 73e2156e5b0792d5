"""Labels for actions: what each does, and what the engine says that it costs and brings."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import seti_engine as engine
from seti.v1 import actions_pb2 as actions
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as parts
from seti_engine import Action, ActionFacts, Facts, View
from seti_text import titles
from seti_text.catalog import tech_text
from seti_text.lookup import UNREADABLE, CatalogIndex, catalog_index, facts_of
from seti_text.names import amount_text
from seti_text.notation import card_of
from seti_text.outcomes import outcome_text, unlike_printed
from seti_text.prose import listed
from seti_text.rewards import sample_text


class Label(NamedTuple):
    """An action for people. `cost` and `gain` are phrases, empty if there is nothing to say."""

    title: str
    cost: str = ""
    gain: str = ""

    def __str__(self) -> str:
        cost = f", for {self.cost}" if self.cost else ""
        return f"{self.title}{cost}{': ' if self.gain else ''}{self.gain}"


def action_label(action: Action, view: View) -> str:
    """One line for a menu: "Land on Mars, for 2 energy: 6 points, 2 data, a yellow trace".

    It promises a gain only if the viewer may take the action now.
    """
    facts = facts_of(view, actions=False) if action.HasField("mark_gold_tile") else Facts()
    with suppress(*UNREADABLE):
        facts.actions.append(engine.action_facts(action, view))
    return str(Labels(view, facts).full(action))


def action_labels(actions: Iterable[Action], view: View, facts: Facts | None = None) -> list[str]:
    """The `action_label` of each, for less work. Give the view's `facts` if you have them."""
    if not (wanted := list(actions)):
        return []
    labels = Labels(view, facts_of(view) if facts is None else facts)
    return [str(labels.full(action)) for action in wanted]


class Labels:
    """The labels of one decision."""

    def __init__(self, view: View, facts: Facts, index: CatalogIndex | None = None) -> None:
        self._view = view
        self._facts = facts
        self._by_id = {each.id: each for each in facts.actions}
        self._index = index or catalog_index(view.rules_revision)

    def full(self, action: Action) -> Label:
        return self._label(titles.title(action, self._view), action, short=False)

    def short(self, action: Action, players: Sequence[str] = ()) -> Label:
        """For a narrow menu that shows the action's notation too."""
        return self._label(titles.short_title(action, self._view, players), action, short=True)

    def _label(self, title: str, action: Action, *, short: bool) -> Label:
        facts, cost = None, []
        with suppress(*UNREADABLE):
            facts = self._by_id.get(engine.action_id(action))
            cost = list(facts.cost) if facts else engine.price_of(action, self._view)
        gain = self._card_text(action, facts, short)
        if facts and not gain:
            outcome = outcome_text(facts, self._stars, short=short)
            gain = self._explained(getattr(action, action.WhichOneof("kind") or ""), outcome)
        return Label(title, listed(amount_text(each.resource, each.count) for each in cost), gain)

    def _card_text(self, action: Action, facts: ActionFacts | None, short: bool) -> str:
        """Whoever plays or picks a card wants to read it."""
        if not (card := self._index.cards.get(card_of(action))):
            return ""
        match action.WhichOneof("kind"):
            case "play_card" if facts and (now := unlike_printed(facts, card.play, short=short)):
                return f"{card.text} Played now: {now}."
            case "play_card" | "play_exertian":
                return card.text
            case "buy_card" | "take_card" | "keep_card":
                price = amount_text(card.cost.resource, card.cost.count)
                return f"({price if card.cost.count else 'free'} to play) {card.text}"
        return ""

    def _explained(self, choice: object, outcome: str) -> str:
        """The outcome, with what the choice means for later."""
        match choice:
            case actions.BuyCard(card=0) | actions.TakeCard(card=0):
                return ""
            case actions.ChooseSample(sample=sample) if outcome == sample_text(sample):
                return ""
            case actions.Analyze():
                return f"{outcome}, and an empty computer"
            case actions.Tuck(card=card):
                income = amount_text(self._index.cards[card].income, 1)
                if outcome == income:
                    return f"{income} now and with each income"
                return _joined("; ", outcome, f"{income} with each income")
            case actions.MarkSignal():
                return f"{outcome or 'a marker'}; {self._slots_left(choice)}"
            case actions.TakeTech(tech=tech):
                ability = tech_text(self._index.techs[tech], self._view.table.rules)
                return _joined(". ", outcome, ability)
            case actions.MarkGoldTile(side=side):
                return _joined("; ", self._gold_tile(side), outcome)
            case actions.MarkTrace() if danger := self._danger(choice):
                return _joined(", ", outcome, f"{danger} danger")
        return outcome

    def _slots_left(self, signal: actions.MarkSignal) -> str:
        table = self._view.table
        if signal.on_tile:
            free = len(self._index.catalog.oumuamua_slot_points) - len(table.oumuamua_signals)
        else:
            slots = self._stars[signal.sector].slot_points
            free = len(slots) - len(table.sectors[signal.sector].signals)
        if free > 1:
            return f"{free - 1} slot{'s' * (free > 2)} left"
        return "the last slot" if free == 1 else "no data is left"

    def _gold_tile(self, side: int) -> str:
        tile = next(tile for tile in self._facts.gold_tiles if tile.side == side)
        points = amount_text(parts.RESOURCE_POINT, tile.next_points)
        counted = self._index.gold_sides[side].text
        return f"at the end, {points} for {counted} (you have {tile.counts[self._view.seat]})"

    def _danger(self, trace: actions.MarkTrace) -> int:
        species = self._index.species.get(titles.species_at(self._view, trace.side))
        spaces = species.spaces if species else ()
        return sum(s.danger for s in spaces if (s.colour, s.space) == (trace.colour, trace.space))

    @cached_property
    def _stars(self) -> list[info.StarInfo]:
        stars = self._index.stars
        return [stars.get(sector.star, info.StarInfo()) for sector in self._view.table.sectors]


def _joined(separator: str, *phrases: str) -> str:
    return separator.join(filter(None, phrases))
