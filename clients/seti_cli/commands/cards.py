"""`seti cards`: list the cards."""

import difflib
import re
from collections.abc import Sequence
from typing import Annotated, Any

import typer

import seti_engine as engine
from seti.v1.catalog_pb2 import CardInfo, CardKind
from seti.v1.components_pb2 import Resource, SectorColour
from seti_cli import options
from seti_cli.drawing.cards import draw_cards
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import Screen
from seti_engine import SetiError, View
from seti_text.names import slug, species_name

app = typer.Typer()

_Words = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="ID|WORD",
        help="Ids such as 12 or ET.3, or words to find in the name, text, kind or species.",
    ),
]


@app.command()
def cards(words: _Words = None, as_json: options.Json = False) -> None:
    """List the cards: all of them, those with these ids, or those with all of these words."""
    found = _select(engine.catalog().cards, " ".join(words or []))
    if as_json:
        options.print_json([_document(card) for card in found])
    else:
        scene = Scene(View(rules_revision=engine.RULES_REVISION), [])
        Screen().show(draw_cards(scene, [card.card for card in found]))


def _select(deck: Sequence[CardInfo], query: str) -> list[CardInfo]:
    words = re.sub(r"\bet[\s.-]*(?=\d)", "et.", query.casefold()).replace(",", " ").split()
    if words and all(re.fullmatch(r"(et\.)?\d+", word) for word in words):
        by_id = {card.id.casefold(): card for card in deck}
        if unknown := [word for word in words if word not in by_id]:
            raise SetiError(f"there is no card {unknown[0]}. Ids are 1 to 138 and ET.1 to ET.55.")
        return [by_id[word] for word in words]
    if found := [card for card in deck if all(word in _searched(card) for word in words)]:
        return found
    known = {word for card in deck for word in re.findall(r"\w+", _searched(card))}
    meant = [(difflib.get_close_matches(word, known, n=1) or [word])[0] for word in words]
    advice = f'Did you mean "{" ".join(meant)}"?' if meant != words else "Try other words."
    raise SetiError(f'no card has "{query}". {advice}')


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
