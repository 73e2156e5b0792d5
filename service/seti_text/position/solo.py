"""A solo game's own pieces: the rival's track and deck, and the player's objectives."""

from collections.abc import Iterator

from seti_text import names
from seti_text.language import _
from seti_text.position.lines import ViewedPosition, entry, noted, section
from seti_text.prose import joined


def sections(position: ViewedPosition) -> Iterator[str]:
    if position.table.HasField("solo"):
        heading = _("The rival's board (difficulty {stars})", stars=position.table.rules.solo)
        yield section(heading, _rival(position))
        yield section(_("Your objectives"), _objectives(position))


def _rival(position: ViewedPosition) -> Iterator[str]:
    solo, info = position.table.solo, position.catalog.solo
    track = info.difficulties[position.table.rules.solo - 1].track
    yield _(
        "Progress track: space {space} of {spaces}. Each lap adds an advanced card to its deck.",
        space=solo.progress,
        spaces=len(track),
    )
    if tech := position.facts.solo.next_tech:
        yield entry(_("The tech that it would take now"), names.tech_name(tech))
    yield entry(_("Techs to spend"), joined(map(names.tech_kind_name, solo.techs)))
    yield _(
        "Action cards: {left} in the deck, {played} played, {reserve} in reserve",
        left=solo.deck_size,
        played=len(solo.played),
        reserve=solo.reserve_size,
    )
    if solo.last_card:
        yield _(
            "Its last card: {card}, whose arrow points to the {side}",
            card=info.action_cards[solo.last_card - 1].id,
            side=names.side_name(solo.arrow),
        )
    cards = (info.action_cards[number - 1] for number in solo.known_cards)
    yield section(
        _("Known to be in its deck (it takes a card's first possible action)"),
        (entry(card.id, " / ".join(each.text for each in card.actions)) for card in cards),
    )


def _objectives(position: ViewedPosition) -> Iterator[str]:
    solo, facts = position.table.solo, position.facts.solo
    for objective in facts.objectives:
        info = position.catalog.solo.objectives[objective.objective - 1]
        tasks = (
            noted(task.text, _("progress: {have} of {need}", have=near.have, need=near.need))
            for task, near in zip(info.tasks, objective.tasks, strict=True)
        )
        yield entry(info.id, *tasks)
    if solo.objectives or solo.pile or solo.spent:
        yield _(
            "Completed, to spend: {pile}; face down: {stack}; "
            "due when this round ends: {due}; still missing: {missing}",
            pile=len(solo.pile),
            stack=solo.stack_size,
            due=facts.due,
            missing=facts.missing,
        )
