"""`seti cards`: list the cards."""

import difflib
import re
from collections.abc import Sequence
from typing import Any

import click

import seti_engine as engine
from seti.v1.catalog_pb2 import CardInfo, CardKind
from seti.v1.components_pb2 import Resource, SectorColour
from seti_cli.drawing.cards import draw_cards
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import Screen
from seti_cli.shared import options
from seti_cli.shared.command_line import Command, argument
from seti_engine import SetiError, View
from seti_text.language import _
from seti_text.names import slug, species_name


@click.command(cls=Command)
@argument(
    "words",
    "[ID|WORD]...",
    "Ids such as 12 or ET.3, or words to find in the name, text, kind or species.",
)
@options.as_json()
@options.language
def cards(words: Sequence[str], as_json: bool) -> None:
    """List the cards: all of them, those with these ids, or those with all of these words."""
    scene = Scene(View(rules_revision=engine.RULES_REVISION), [])
    found = _select(scene.catalog.cards, " ".join(words))
    if as_json:
        options.print_json([_document(card) for card in found])
    else:
        Screen().show(draw_cards(scene, [card.card for card in found]))


def _select(deck: Sequence[CardInfo], query: str) -> list[CardInfo]:
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), query.casefold())
    words = re.sub(r"\bet[\s.-]*(?=\d)", "et.", plain).replace(",", " ").split()
    if words and all(re.fullmatch(r"(et\.)?\d+", word) for word in words):
        by_id = {card.id.casefold(): card for card in deck}
        if unknown := [word for word in words if word not in by_id]:
            raise SetiError(
                _("there is no card {id}. Ids are 1 to 138 and ET.1 to ET.55.", id=unknown[0])
            )
        return [by_id[word] for word in words]
    # English words find a card in any language.
    texts = [
        f"{_searched(card)} {english.text.casefold()}"
        for card, english in zip(deck, engine.catalog().cards, strict=True)
    ]
    if found := [
        card for card, text in zip(deck, texts, strict=True) if all(w in text for w in words)
    ]:
        return found
    known = {word for text in texts for word in re.split(r"[\s,.;:()'-]+", text)}
    meant = [(difflib.get_close_matches(word, known, n=1) or [word])[0] for word in words]
    if meant == words:
        raise SetiError(_('no card has "{words}". Try other words.', words=query))
    raise SetiError(
        _('no card has "{words}". Did you mean "{meant}"?', words=query, meant=" ".join(meant))
    )


def _searched(card: CardInfo) -> str:
    kind = slug(CardKind.DESCRIPTOR, card.kind)
    species = species_name(card.species) if card.species else ""
    return f"{card.id} {card.name} {card.text} {kind} {species}".casefold()


def _document(card: CardInfo) -> dict[str, Any]:
    cost = {"resource": slug(Resource.DESCRIPTOR, card.cost.resource), "count": card.cost.count}
    return {
        "id": card.id,
        "name": card.name,
        "text": card.text,
        "card": card.card,
        "kind": slug(CardKind.DESCRIPTOR, card.kind),
        "species": species_name(card.species) if card.species else None,
        "cost": cost if card.cost.resource else None,
        "corner": card.corner.text or None,
        "sector": slug(SectorColour.DESCRIPTOR, card.sector) if card.sector else None,
        "income": slug(Resource.DESCRIPTOR, card.income) if card.income else None,
    }
