"""Shortening the map and the menu, so that a low terminal has both in sight."""

from collections.abc import Sequence

from rich.console import RenderableType

from seti.v1.state_pb2 import PROMPT_KIND_END_TURN, PROMPT_KIND_MAIN_ACTION
from seti_cli.drawing.menu import Brevity, draw_menu
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import Screen, faint
from seti_cli.drawing.solar_map import draw_grid, draw_map
from seti_engine import Action

# The prompt, and the status bar below it.
_PROMPT_LINES = 2
_TO_LOOK = "To look: `map`, `hand`, `row`, `help`."


def fitted_decision(
    screen: Screen,
    scene: Scene,
    actions: Sequence[Action],
    *,
    aids: Sequence[RenderableType] = (),
    news: Sequence[RenderableType] = (),
    map_changed: bool = False,
    again: bool = False,
) -> list[RenderableType]:
    """All that comes before a prompt: the map if it has changed, the aids, the news and the menu.

    Where the map's picture would be out of sight, its grid stands just above the menu.
    """
    picture, grid = draw_map(scene), draw_grid(scene)

    def fits(brevity: Brevity, *above: RenderableType) -> bool:
        menu = _menu(scene, actions, brevity, again)
        return not screen.height or screen.lines_of(*above, *menu) + _PROMPT_LINES <= screen.height

    pinned = []
    needs_map = map_changed or _is_about_flight(scene, actions)
    if needs_map and not fits(Brevity.FOLDED, picture, *aids, *news) and fits(Brevity.BARE, grid):
        pinned = [grid]
    elif map_changed:
        aids = [picture, *aids]
    menu = fitted_menu(screen, scene, actions, aids=aids, news=news, pinned=pinned, again=again)
    return [*aids, *news, *pinned, *menu]


def fitted_menu(
    screen: Screen,
    scene: Scene,
    actions: Sequence[Action],
    *,
    aids: Sequence[RenderableType] = (),
    news: Sequence[RenderableType] = (),
    pinned: Sequence[RenderableType] = (),
    again: bool = False,
) -> list[RenderableType]:
    """The fullest menu that keeps in sight what is `pinned` above it, and if it can, the rest.

    The aids are the first to be given up, since a command draws any of them again.
    """
    if screen.height is None:
        return [draw_menu(scene, actions, Brevity.USUAL, again=again)]
    room = screen.height - _PROMPT_LINES
    more = (
        "Enter" if screen.lines_of(*_menu(scene, actions, Brevity.FOLDED)) <= room else "`actions`"
    )
    menus = {each: _menu(scene, actions, each, again, more) for each in Brevity if each}
    room -= screen.lines_of(*pinned)
    lengths = {brevity: screen.lines_of(*menu) for brevity, menu in menus.items()}
    for above, briefest in (([*aids, *news], Brevity.FOLDED), (news, Brevity.CLIPPED)):
        left = room - screen.lines_of(*above)
        for brevity, length in lengths.items():
            if brevity <= briefest and length <= left:
                return menus[brevity]
    return menus[Brevity.CLIPPED if lengths[Brevity.CLIPPED] <= room else Brevity.BARE]


def _is_about_flight(scene: Scene, actions: Sequence[Action]) -> bool:
    kind = scene.table.prompt.kind
    may_move = kind == PROMPT_KIND_END_TURN and any(each.HasField("move") for each in actions)
    return may_move or kind == PROMPT_KIND_MAIN_ACTION


def _menu(
    scene: Scene,
    actions: Sequence[Action],
    brevity: Brevity,
    again: bool = False,
    more: str = "Enter",
) -> list[RenderableType]:
    """`more` is what to type for the choices that are cut short."""
    menu: list[RenderableType] = [draw_menu(scene, actions, brevity, again=again)]
    if brevity >= Brevity.CLIPPED:
        menu.append(faint(f"{more} shows the choices in full. {_TO_LOOK}"))
    return menu
