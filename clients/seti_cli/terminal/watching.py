"""Following a live game as a spectator."""

import asyncio

from rich.console import Group

from seti.v1.game_pb2 import GameStatus
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.screen import Screen, faint, heading
from seti_cli.drawing.table import draw_table
from seti_cli.terminal.commands import draw_rules
from seti_cli.terminal.following import Following
from seti_cli.terminal.lobby import aborted, terms_text, waiting_text
from seti_client import Client
from seti_client.updates import OVER
from seti_text.prose import printable

_TURNS_RECALLED = 5
# Bots take many turns a second, so the table is drawn only when it stands still for this long.
_LULL_SECONDS = 1.0


async def watch_game(client: Client, code: str, screen: Screen) -> None:
    """Tell each turn as it ends, and draw the table when a round begins or a player ponders."""
    game = await client.get_game(code)
    following = Following(await client.get_catalog(game.rules_revision))
    gallery = _Gallery(screen, following)
    async with client.watch(code) as updates:
        while following.update.status not in OVER:
            try:
                update = await asyncio.wait_for(anext(updates), _LULL_SECONDS)
            except TimeoutError:
                gallery.in_a_lull()
                update = await anext(updates)
            following.hear(update)
            gallery.notice()
    if following.update.status == GameStatus.GAME_STATUS_ABORTED:
        raise aborted(following.game)
    screen.show("", draw_result(following.scene))


class _Gallery:
    def __init__(self, screen: Screen, following: Following) -> None:
        self._screen = screen
        self._following = following
        self._told: int | None = None
        self._round_drawn = 0
        self._turn_drawn = 0

    def notice(self) -> None:
        following, update = self._following, self._following.update
        if not update.HasField("view"):
            if update.status == GameStatus.GAME_STATUS_WAITING:
                self._screen.show(waiting_text(following.game))
            return
        table = update.view.table
        end = len(following.story) if table.over else following.turns_back(1)
        if self._told is None:
            game = following.game
            self._screen.show(terms_text(game), draw_rules(game.settings.rules))
            self._told = end
            self._draw(following.tell(following.turns_back(_TURNS_RECALLED), end))
            return
        self._tell(end)
        if table.over or table.round != self._round_drawn:
            self._draw()

    def in_a_lull(self) -> None:
        table = self._following.update.view.table
        if self._told is None:
            return
        self._tell(len(self._following.story))
        if table.turn.number != self._turn_drawn:
            self._draw(self._following.tell(self._following.turns_back(2)))
            name = printable(self._following.names[table.prompt.seat])
            self._screen.show(faint(f"Waiting for {name}…"))

    def _tell(self, end: int) -> None:
        if self._told is not None and end > self._told:
            self._screen.show(self._following.tell(self._told, end))
            self._told = end

    def _draw(self, recalled: Group | None = None) -> None:
        scene = self._following.scene
        self._round_drawn, self._turn_drawn = scene.table.round, scene.table.turn.number
        self._screen.show("", draw_table(scene, full=False))
        if not scene.table.over:
            self._screen.show(heading("What has happened"), recalled or Group())
