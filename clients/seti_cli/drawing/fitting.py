"""Shortening the map and the menu, so that a low terminal has both in sight."""

from collections.abc import Sequence
from functools import cache

from rich.console import RenderableType

from seti.v1.state_pb2 import PROMPT_KIND_END_TURN, PROMPT_KIND_MAIN_ACTION
from seti_cli.drawing.menu import TURN_PROMPTS, Brevity, draw_menu
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import Screen, faint
from seti_cli.drawing.solar_map import draw_grid, draw_map
from seti_engine import Action
from seti_text.language import _

# The prompt, and the status bar below it.
_PROMPT_LINES = 2


def fitted_decision(
    screen: Screen,
    scene: Scene,
    actions: Sequence[Action],
    *,
    panels: Sequence[RenderableType] = (),
    news: Sequence[RenderableType] = (),
    map_changed: bool = False,
    again: bool = False,
) -> list[RenderableType]:
    """All that comes before a prompt: the map if it has changed, the panels, the news and the menu.

    Where the map's picture would be out of sight, its grid stands just above the menu.
    """
    picture, grid = draw_map(scene), draw_grid(scene)

    def fits(brevity: Brevity, *above: RenderableType) -> bool:
        menu = _menu(scene, actions, brevity, again)
        return not screen.height or screen.lines_of(*above, *menu) + _PROMPT_LINES <= screen.height

    pinned = []
    needs_map = map_changed or _is_about_flight(scene, actions)
    if (
        needs_map
        and not fits(Brevity.LEGAL_ONLY, picture, *panels, *news)
        and fits(Brevity.BARE, grid)
    ):
        pinned = [grid]
    elif map_changed:
        panels = [picture, *panels]
    menu = fitted_menu(screen, scene, actions, panels=panels, news=news, pinned=pinned, again=again)
    return [*panels, *news, *pinned, *menu]


def fitted_menu(
    screen: Screen,
    scene: Scene,
    actions: Sequence[Action],
    *,
    panels: Sequence[RenderableType] = (),
    news: Sequence[RenderableType] = (),
    pinned: Sequence[RenderableType] = (),
    again: bool = False,
) -> list[RenderableType]:
    """The fullest menu that keeps in sight what is `pinned` above it, and if it can, the rest.

    The panels are the first to be given up, since a command draws any of them again. Within an
    action, the news is next: what the answers give matters more there.
    """
    if screen.height is None:
        return [draw_menu(scene, actions, Brevity.USUAL, again=again)]
    room = screen.height - _PROMPT_LINES
    by_enter = screen.lines_of(*_menu(scene, actions, Brevity.LEGAL_ONLY)) <= room
    room -= screen.lines_of(*pinned)

    @cache
    def length(brevity: Brevity) -> int:
        return screen.lines_of(*_menu(scene, actions, brevity, again, by_enter))

    for_news = Brevity.SHORT if scene.table.prompt.kind in TURN_PROMPTS else Brevity.LEGAL_ONLY
    tries = ([*panels, *news], Brevity.LEGAL_ONLY), (news, for_news), ((), Brevity.SHORT)
    for above, briefest in tries:
        left = room - screen.lines_of(*above)
        for brevity in Brevity:
            if Brevity.USUAL <= brevity <= briefest and left > 0 and length(brevity) <= left:
                return _menu(scene, actions, brevity, again, by_enter)
    return _menu(scene, actions, Brevity.BARE, again, by_enter)


def _is_about_flight(scene: Scene, actions: Sequence[Action]) -> bool:
    kind = scene.table.prompt.kind
    may_move = kind == PROMPT_KIND_END_TURN and any(each.HasField("move") for each in actions)
    return may_move or kind == PROMPT_KIND_MAIN_ACTION


def _menu(
    scene: Scene,
    actions: Sequence[Action],
    brevity: Brevity,
    again: bool = False,
    by_enter: bool = True,
) -> list[RenderableType]:
    """`by_enter` is whether the screen has room for all that the answers give."""
    menu: list[RenderableType] = [draw_menu(scene, actions, brevity, again=again)]
    if brevity >= Brevity.SHORT:
        hint = _(
            "{key} shows the choices in full. To look: `map`, `hand`, `row`, `help`.",
            key="Enter" if by_enter else "`actions`",
        )
        menu.append(faint(hint))
    return menu
