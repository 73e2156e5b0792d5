"""A whole position as compact text, for a reader with no drawing: a chat, or a language model."""

from collections.abc import Iterator, Sequence

import seti_engine as engine
from seti_engine import Facts, View
from seti_text.labels import Labels
from seti_text.language import _, using
from seti_text.lookup import facts_of
from seti_text.notation import action_text, unavailable_command
from seti_text.position import board, players, solo, species
from seti_text.position.lines import ViewedPosition, entry, section
from seti_text.prompts import prompt_text
from seti_text.requirements import needs_sentence


def position_text(
    view: View,
    names: Sequence[str] = (),
    facts: Facts | None = None,
    *,
    language: str | None = None,
) -> str:
    """All that the view shows, and last the viewer's legal actions, each with its notation.

    `names` are by seat. Give the view's `facts` if you have them.
    """
    with using(language):
        position = ViewedPosition(view, facts_of(view) if facts is None else facts)
        parts = [
            _stage(position),
            *board.sections(position),
            *species.sections(position),
            *players.sections(position, names),
            *solo.sections(position),
            *_cards(position),
            *_decision(position),
        ]
        return "\n".join(filter(None, parts))


def _stage(position: ViewedPosition) -> str:
    table = position.table
    return _(
        "Round {round} of {rounds}, turn {turn}. Seat {seat} started the round. Rules: {rules}.",
        round=table.round,
        rounds=position.catalog.figures.rounds,
        turn=table.turn.number,
        seat=table.starting_seat,
        rules=engine.rules_name(table.rules),
    )


def _cards(position: ViewedPosition) -> Iterator[str]:
    table, secrets = position.table, position.view.secrets
    row = _(
        "Card row (deck: {deck}, discards: {discards})",
        deck=table.deck_size,
        discards=len(table.discards),
    )
    yield section(row, map(position.card_line, table.row))
    yield section(_("Being played"), map(position.card_line, table.in_play))
    lasting = (position.card_line(each.card) for each in table.turn.effects)
    yield section(_("In effect for this turn"), lasting)
    yield section(_("Your hand"), map(position.card_line, secrets.hand))
    yield section(_("Cards to choose from"), map(position.card_line, secrets.offer))


def _decision(position: ViewedPosition) -> Iterator[str]:
    view, facts = position.view, position.facts
    if position.table.over:
        yield prompt_text(view)
    elif not position.is_viewer(seat := position.table.prompt.seat):
        yield _("Seat {seat} is to decide.", seat=seat)
    else:
        lacking = (entry(unavailable_command(it), needs_sentence(it)) for it in facts.unavailable)
        yield section(_("Not possible now"), lacking)
        labels = Labels(view, facts, card_texts=False)
        legal = (engine.action_of(each.id) for each in facts.actions)
        choices = (f"{action_text(action)} = {labels.full(action)}" for action in legal)
        yield section(_("Your decision. {request}", request=prompt_text(view)), choices)
