"""Shortening a menu, so that a low terminal still shows the question and what led to it."""

from collections.abc import Sequence

from rich.console import RenderableType

from seti_cli.drawing.menu import Brevity, draw_menu
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import Screen, faint
from seti_engine import Action

# The prompt, and the status bar below it.
_PROMPT_LINES = 2
_TO_LOOK = "To look: `map`, `hand`, `row`, `help`."


def fitted_menu(
    screen: Screen,
    scene: Scene,
    actions: Sequence[Action],
    *,
    aids: Sequence[RenderableType] = (),
    news: Sequence[RenderableType] = (),
    again: bool = False,
) -> list[RenderableType]:
    """The fullest menu that keeps in sight the `aids` and then the `news` which are above it.

    The aids are the first to be given up, since a command draws any of them again.
    """
    if screen.height is None:
        return [draw_menu(scene, actions, Brevity.USUAL, again=again)]
    room = screen.height - _PROMPT_LINES
    menus: dict[Brevity, list[RenderableType]] = {
        brevity: [draw_menu(scene, actions, brevity, again=again)] for brevity in Brevity if brevity
    }
    more = "Enter" if screen.lines_of(*menus[Brevity.FOLDED]) <= room else "`actions`"
    for brevity in (Brevity.CLIPPED, Brevity.BARE):
        menus[brevity].append(faint(f"{more} shows the choices in full. {_TO_LOOK}"))
    lengths = {brevity: screen.lines_of(*menu) for brevity, menu in menus.items()}
    for above, briefest in (
        (screen.lines_of(*aids, *news), Brevity.FOLDED),
        (screen.lines_of(*news), Brevity.CLIPPED),
        (0, Brevity.CLIPPED),
    ):
        for brevity, length in lengths.items():
            if brevity <= briefest and above + length <= room:
                return menus[brevity]
    return menus[Brevity.BARE]
