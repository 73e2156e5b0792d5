"""The whole table, and its parts by the names that a player types."""

from collections.abc import Callable

from rich.console import Group, RenderableType

from seti_cli.drawing.boards import draw_gold_tiles, draw_planets, draw_stars, draw_techs
from seti_cli.drawing.cards import draw_row
from seti_cli.drawing.player_area import draw_area, draw_hand
from seti_cli.drawing.players import draw_players
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.solar_map import draw_map
from seti_cli.drawing.solo import draw_solo
from seti_cli.drawing.species import draw_species
from seti_text.language import N_


def draw_table(scene: Scene, *, full: bool = True) -> Group:
    """The position, with what a player needs most at the bottom, next to the prompt.

    Without `full`, the printed rewards and the other players' areas are left out.
    """
    parts: list[RenderableType] = [
        draw_gold_tiles(scene),
        draw_techs(scene, full=full),
        draw_species(scene, full=full),
        draw_planets(scene, full=full),
        *([draw_stars(scene)] if full else []),
        draw_map(scene),
        draw_row(scene),
        draw_players(scene, full=full),
    ]
    if scene.is_solo:
        parts.append(draw_solo(scene, full=full))
    if scene.seat is not None:
        parts.append(draw_own(scene))
    return Group(*parts)


def draw_own(scene: Scene) -> Group:
    """The viewer's own area and hand."""
    return Group() if scene.seat is None else Group(draw_area(scene, scene.seat), draw_hand(scene))


PANELS: dict[str, tuple[Callable[[Scene], RenderableType], str]] = {
    "board": (draw_table, N_("the whole table, with every printed reward")),
    "map": (draw_map, N_("the solar system")),
    "stars": (draw_stars, N_("signals, wins and their rewards")),
    "planets": (draw_planets, N_("rewards of orbits, landings and moons")),
    "techs": (draw_techs, N_("what each tech does, and its bonus")),
    "tiles": (draw_gold_tiles, N_("the gold tiles")),
    "species": (draw_species, N_("the species' boards and rules")),
    "row": (draw_row, N_("the card row")),
    "players": (draw_players, N_("the others' computers, techs and missions")),
    "rival": (draw_solo, N_("in a solo game, the rival's board and cards, and your objectives")),
    "hand": (draw_own, N_("your computer, missions and hand")),
}
