"""What to draw again in the middle of a turn, when the whole table would be too much."""

from collections.abc import Sequence

from rich.console import RenderableType

from seti.v1.state_pb2 import PromptKind
from seti_cli.drawing.boards import draw_gold_tiles, draw_stars, draw_techs
from seti_cli.drawing.cards import draw_cards, draw_row
from seti_cli.drawing.player_area import draw_computer, draw_hand
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import heading
from seti_cli.drawing.solo import draw_objectives
from seti_cli.drawing.species import draw_species
from seti_engine import Event
from seti_text.language import _


class ContextPanels:
    """Remembers what it drew last, so that a run of like decisions doesn't repeat it."""

    def __init__(self) -> None:
        self._panel_drawn = ""
        self._card_drawn = 0

    def draw(self, scene: Scene, entries: Sequence[Event | str]) -> list[RenderableType]:
        """The part of the table that has just changed, or that this decision is about."""
        happened = _kinds(entries)
        panels: list[RenderableType] = []
        kind = PromptKind.Name(scene.table.prompt.kind).removeprefix("PROMPT_KIND_")
        panel = "SIGNAL" if kind in ("SCAN", "SIGNAL_CARD", "SECTOR", "COMPLETE_SECTOR") else kind
        if panel != self._panel_drawn:
            panels += _about(panel, scene)
        self._panel_drawn = panel
        card = scene.table.prompt.card
        if card and card != self._card_drawn and "card_played" not in happened:
            panels += [heading(_("Card")), draw_cards(scene, [card])]
        self._card_drawn = card
        if "data_placed" in happened or kind == "TECH_SLOT":
            panels += [
                heading(_("Computer")),
                draw_computer(scene, scene.table.players[scene.view.seat]),
            ]
        if "card_gained" in happened and kind in ("MAIN_ACTION", "END_TURN"):
            panels.append(draw_hand(scene))
        return panels


def changes_map(entries: Sequence[Event | str]) -> bool:
    return bool(_kinds(entries) & {"moved", "rotated", "launched"})


def _kinds(entries: Sequence[Event | str]) -> set[str | None]:
    return {entry.WhichOneof("kind") for entry in entries if isinstance(entry, Event)}


def _about(panel: str, scene: Scene) -> list[RenderableType]:
    match panel:
        case "SIGNAL":
            return [draw_stars(scene)]
        case "TECH":
            return [draw_techs(scene, full=False)]
        case "TRACE":
            return [draw_species(scene, full=False)]
        case "GOLD_TILE":
            return [draw_gold_tiles(scene)]
        case "TASK":
            return [draw_objectives(scene)]
        case "TAKE_CARD":
            return [draw_row(scene)]
        case "TUCK" | "DISCARD":
            return [draw_hand(scene)]
    offer = scene.view.secrets.offer
    return [heading(_("On offer")), draw_cards(scene, offer)] if offer else []
