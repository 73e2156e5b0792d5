"""Cards as they are printed, and the face-up row."""

from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Group
from rich.table import Table
from rich.text import Text

from seti.v1 import components_pb2 as parts
from seti.v1.catalog_pb2 import CardInfo, CardKind
from seti.v1.facts_pb2 import Progress
from seti_cli.drawing.scene import Scene, sector_colour
from seti_cli.drawing.screen import WIDTH, faint, heading, padded
from seti_text.language import _, ngettext, pgettext
from seti_text.names import amount_text, colour_name, resource_name
from seti_text.rewards import short_reward

_ID_WIDTH = 5
_INCOMES = (parts.RESOURCE_CREDIT, parts.RESOURCE_ENERGY, parts.RESOURCE_CARD)


def draw_row(scene: Scene) -> Group:
    note = ngettext("{count} card in the deck", "{count} cards in the deck", scene.table.deck_size)
    return Group(heading(_("Card row"), note), draw_cards(scene, scene.table.row))


def draw_cards(scene: Scene, cards: Iterable[int], *, texts: bool = True) -> Table:
    """Each card's number, name and other uses, and below them its price and text."""
    entries = []
    goals = () if scene.seat is None else scene.standing(scene.seat).secret_goals
    for info in map(scene.card, cards):
        face = Text.assemble((info.name, "bold"), _uses(info))
        if texts:
            face += "\n" if info.kind == CardKind.CARD_KIND_EXERTIAN else f"\n{_price(info)}: "
            face += info.text
            face += progress(goals, info.card)
        entries.append((info.id, face))
    return beside_ids(entries)


def beside_ids(entries: Iterable[tuple[str, Text]]) -> Table:
    """Texts about cards or tiles, each beside the id by which commands name it."""
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column(width=_ID_WIDTH, justify="right", style="bold")
    grid.add_column(overflow="fold")
    for entry in entries:
        grid.add_row(*entry)
    return grid


def progress(goals: Iterable[Progress], card: int) -> Text:
    """How near the card's goal is, if it is among these."""
    return next((count_of(goal.have, goal.need) for goal in goals if goal.card == card), Text())


def count_of(have: int, need: int) -> Text:
    if have >= need:
        return Text.assemble((f" [{have}/{need} ✓]", "green"))
    return faint(f" [{have}/{need}]")


def _price(info: CardInfo) -> str:
    cost = info.cost
    return amount_text(cost.resource, cost.count) if cost.count else pgettext("price", "Free")


def _uses(info: CardInfo) -> Text:
    """The corner, sector colour and income, flush with the right edge."""
    if info.kind == CardKind.CARD_KIND_EXERTIAN:
        return Text()
    uses: list[Text | str] = [
        short_reward(info.corner),
        sector_colour(info.sector),
        resource_name(info.income),
    ]
    room = WIDTH - _ID_WIDTH - 1 - cell_len(info.name)
    line = _labelled(*map(padded, uses, _usual_widths()))
    if line.cell_len >= room:
        line = _labelled(*uses)
    return Text.assemble(" " * max(room - line.cell_len, 1), line)


def _usual_widths() -> list[int]:
    """The columns that line up the uses of all but a few alien cards."""
    corner = amount_text(parts.RESOURCE_PUBLICITY, 1)
    colour = max(cell_len(colour_name(each)) for each in parts.SectorColour.values() if each)
    income = max(cell_len(resource_name(each)) for each in _INCOMES)
    return [cell_len(corner) + 1, colour + 1, income]


def _labelled(corner: Text | str, colour: Text | str, income: Text | str) -> Text:
    labels = pgettext("use of a card", "corner"), pgettext("use of a card", "income")
    return Text(" ").join(
        Text.assemble(each) for each in (faint(labels[0]), corner, colour, faint(labels[1]), income)
    )
