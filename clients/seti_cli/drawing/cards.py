"""Cards as they are printed, and the face-up row."""

from collections.abc import Iterable

from rich.console import Group
from rich.table import Table
from rich.text import Text

from seti.v1.catalog_pb2 import CardInfo, CardKind
from seti.v1.facts_pb2 import Progress
from seti_cli.drawing.scene import Scene, inked
from seti_cli.drawing.screen import FAINT, WIDTH, faint, heading
from seti_text.names import amount_text, colour_name, resource_name
from seti_text.rewards import short_reward

_ID_WIDTH = 5


def draw_row(scene: Scene) -> Group:
    note = f"{scene.table.deck_size} cards in the deck"
    return Group(heading("Card row", note), draw_cards(scene, scene.table.row))


def draw_cards(scene: Scene, cards: Iterable[int], *, texts: bool = True) -> Table:
    """Each card's number, name and other uses, and below them its price and text."""
    entries = []
    goals = () if scene.seat is None else scene.standing(scene.seat).secret_goals
    for info in map(scene.card, cards):
        face = Text.assemble((info.name, "bold"), _uses(info))
        if texts:
            price = amount_text(info.cost.resource, info.cost.count) if info.cost.count else "Free"
            face += "\n" if info.kind == CardKind.CARD_KIND_EXERTIAN else f"\n{price}: "
            face += info.text
            face += progress(goals, info.card)
        entries.append((info, face))
    return beside_ids(entries)


def beside_ids(entries: Iterable[tuple[CardInfo, Text]]) -> Table:
    """Texts about cards, each beside the number by which commands name its card."""
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column(width=_ID_WIDTH, justify="right", style="bold")
    grid.add_column(overflow="fold")
    for info, text in entries:
        grid.add_row(info.id, text)
    return grid


def progress(goals: Iterable[Progress], card: int) -> Text:
    """How near the card's goal is, if it is among these."""
    for goal in goals:
        if goal.card == card:
            count = f"{goal.have}/{goal.need}"
            return (
                Text.assemble((f" [{count} ✓]", "green"))
                if goal.have >= goal.need
                else faint(f" [{count}]")
            )
    return Text()


def _uses(info: CardInfo) -> Text:
    """The corner, sector colour and income, flush with the right edge."""
    if info.kind == CardKind.CARD_KIND_EXERTIAN:
        return Text()
    corner, colour = short_reward(info.corner), colour_name(info.sector)
    income, room = resource_name(info.income), WIDTH - _ID_WIDTH - 1 - len(info.name)
    uses = _labelled(f"{corner:<11} ", inked(f"{colour:<6} ", colour), f"{income:<6}")
    if len(uses) >= room:
        uses = _labelled(corner, inked(colour, colour), income)
    return Text.assemble(" " * max(room - len(uses), 1), uses)


def _labelled(corner: str, colour: Text, income: str) -> Text:
    return Text.assemble(("corner ", FAINT), corner, " ", colour, (" income ", FAINT), income)
