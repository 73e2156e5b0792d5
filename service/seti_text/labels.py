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
from seti_text.language import _, cached_text, ngettext, using
from seti_text.lookup import UNREADABLE, CatalogIndex, catalog_index, facts_of
from seti_text.names import amount_text, danger_text
from seti_text.notation import card_of
from seti_text.outcomes import outcome_text, unlike_printed
from seti_text.prose import joined, joined_clauses, joined_sentences, listed, sentence
from seti_text.rewards import sample_text


class Label(NamedTuple):
    """An action for people. `cost` and `gain` are phrases, empty if there is nothing to say."""

    title: str
    cost: str = ""
    gain: str = ""

    def __str__(self) -> str:
        return _line(*self)


@cached_text
def _line(title: str, cost: str, gain: str) -> str:
    text = _("{title}, for {cost}", title=title, cost=cost) if cost else title
    return _("{action}: {gain}", action=text, gain=gain) if gain else text


def action_label(action: Action, view: View, *, language: str | None = None) -> str:
    """One line for a menu: "Land on Mars, for 2 energy: 6 points, 2 data, a yellow trace".

    It promises a gain only if the viewer may take the action now.
    """
    facts = facts_of(view, actions=False) if action.HasField("mark_gold_tile") else Facts()
    with suppress(*UNREADABLE):
        facts.actions.append(engine.action_facts(action, view))
    with using(language):
        return str(Labels(view, facts).full(action))


def action_labels(
    actions: Iterable[Action],
    view: View,
    facts: Facts | None = None,
    *,
    language: str | None = None,
) -> list[str]:
    """The `action_label` of each, for less work. Give the view's `facts` if you have them."""
    with using(language):
        return list(map(str, labels_of(actions, view, facts)))


def labels_of(actions: Iterable[Action], view: View, facts: Facts | None = None) -> list[Label]:
    if not (wanted := list(actions)):
        return []
    labels = Labels(view, facts_of(view) if facts is None else facts)
    return list(map(labels.full, wanted))


class Labels:
    """The labels of one decision. Leave out the `card_texts` where the cards are shown too."""

    def __init__(
        self,
        view: View,
        facts: Facts,
        index: CatalogIndex | None = None,
        *,
        card_texts: bool = True,
    ) -> None:
        self._view = view
        self._card_texts = card_texts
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
        if facts and gain is None:
            outcome = outcome_text(facts, self._stars, short=short)
            gain = self._explained(action, outcome)
        return Label(title, _price(tuple((each.resource, each.count) for each in cost)), gain or "")

    def _card_text(self, action: Action, facts: ActionFacts | None, short: bool) -> str | None:
        """Whoever plays or picks a card wants to read it. None for any other action."""
        if not (card := self._index.cards.get(card_of(action))):
            return None
        text = card.text if self._card_texts else ""
        match action.WhichOneof("kind"):
            case "play_card" if facts and (now := unlike_printed(facts, card.play, short=short)):
                return joined_sentences([text, _("Played now: {gain}.", gain=now)])
            case "play_card" | "play_exertian":
                return text
            case "buy_card" | "take_card" | "keep_card":
                return text and _priced_text(card)
        return None

    def _explained(self, action: Action, outcome: str) -> str:
        """The outcome, with what the choice means for later."""
        match action.WhichOneof("kind"):
            case "buy_card" | "take_card" if not card_of(action):
                return ""
            case "choose_sample" if outcome == sample_text(action.choose_sample.sample):
                return ""
            case "analyze":
                return _("{gain}, and an empty computer", gain=outcome)
            case "tuck":
                income = amount_text(self._index.cards[action.tuck.card].income, 1)
                if outcome == income:
                    return _("{gain} now and with each income", gain=income)
                return joined_clauses([outcome, _("{gain} with each income", gain=income)])
            case "mark_signal":
                slots = self._slots_left(action.mark_signal)
                return joined_clauses([outcome or _("a marker"), slots])
            case "take_tech":
                tech = self._index.techs[action.take_tech.tech]
                ability = tech_text(tech, self._view.table.rules)
                return joined_sentences([outcome and sentence(outcome), ability])
            case "mark_gold_tile":
                return joined_clauses([self._gold_tile(action.mark_gold_tile.side), outcome])
            case "mark_task":
                return joined_clauses([self._task(action.mark_task), outcome])
            case "mark_trace" if danger := self._danger(action.mark_trace):
                return joined(filter(None, [outcome, danger_text(danger)]))
        return outcome

    def _slots_left(self, signal: actions.MarkSignal) -> str:
        table = self._view.table
        if signal.on_tile:
            free = len(self._index.catalog.oumuamua_slot_points) - len(table.oumuamua_signals)
        else:
            slots = self._stars[signal.sector].slot_points
            free = len(slots) - len(table.sectors[signal.sector].signals)
        if free > 1:
            return ngettext("{count} slot left", "{count} slots left", free - 1)
        return _("the last slot") if free == 1 else _("no data is left")

    def _gold_tile(self, side: int) -> str:
        tile = next(tile for tile in self._facts.gold_tiles if tile.side == side)
        return _(
            "at the end, {points} for {counted} (you have {have})",
            points=amount_text(parts.RESOURCE_POINT, tile.next_points),
            counted=self._index.gold_sides[side].text,
            have=tile.counts[self._view.seat],
        )

    def _task(self, mark: actions.MarkTask) -> str:
        """What the objective would still ask for."""
        face_up = next(
            it for it in self._view.table.solo.objectives if it.objective == mark.objective
        )
        tasks = enumerate(self._index.catalog.solo.objectives[mark.objective - 1].tasks, 1)
        left = [task.text for number, task in tasks if number not in (*face_up.marked, mark.task)]
        return _("still to do: {tasks}", tasks=listed(left)) if left else _("that completes it")

    def _danger(self, trace: actions.MarkTrace) -> int:
        species = self._index.species.get(titles.species_at(self._view, trace.side))
        spaces = species.spaces if species else ()
        return sum(s.danger for s in spaces if (s.colour, s.space) == (trace.colour, trace.space))

    @cached_property
    def _stars(self) -> list[info.StarInfo]:
        stars = self._index.stars
        return [stars.get(sector.star, info.StarInfo()) for sector in self._view.table.sectors]


@cached_text
def _price(amounts: tuple[tuple[int, int], ...]) -> str:
    return listed(amount_text(*amount) for amount in amounts)


def _priced_text(card: info.CardInfo) -> str:
    if not card.cost.count:
        return _("(free to play) {text}", text=card.text)
    cost = amount_text(card.cost.resource, card.cost.count)
    return _("({cost} to play) {text}", cost=cost, text=card.text)
