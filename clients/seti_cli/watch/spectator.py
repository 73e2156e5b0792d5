"""What a spectator is shown, and when."""

import asyncio

from rich.console import Group

from seti.v1.game_pb2 import GameStatus
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.screen import Screen, faint, heading
from seti_cli.drawing.table import draw_table
from seti_cli.play.display_commands import draw_rules
from seti_cli.play.history import TURNS_RECALLED, GameHistory
from seti_cli.play.lobby import aborted, terms_text, waiting_text
from seti_client import Client
from seti_client.updates import OVER
from seti_text.language import _
from seti_text.prose import printable

# Bots take many turns a second, so the table is drawn only when it stands still for this long.
_PROMPT_DELAY_SECONDS = 1.0


async def watch_game(client: Client, code: str, screen: Screen) -> None:
    """Tell each turn as it ends, and draw the table when a round begins or a player ponders."""
    game = await client.get_game(code)
    history = GameHistory(await client.get_catalog(game.rules_revision))
    spectator = _Spectator(screen, history)
    async with client.watch(code) as updates:
        while history.update.status not in OVER:
            try:
                update = await asyncio.wait_for(anext(updates), _PROMPT_DELAY_SECONDS)
            except TimeoutError:
                spectator.in_a_lull()
                update = await anext(updates)
            history.hear(update)
            spectator.notice()
    if history.update.status == GameStatus.GAME_STATUS_ABORTED:
        raise aborted(history.game)
    screen.show("", draw_result(history.scene))


class _Spectator:
    def __init__(self, screen: Screen, history: GameHistory) -> None:
        self._screen = screen
        self._history = history
        self._told: int | None = None
        self._round_drawn = 0
        self._turn_drawn = 0

    def notice(self) -> None:
        history, update = self._history, self._history.update
        if not update.HasField("view"):
            if update.status == GameStatus.GAME_STATUS_WAITING:
                self._screen.show(waiting_text(history.game))
            return
        table = update.view.table
        end = len(history.log) if table.over else history.turns_back(1)
        if self._told is None:
            game = history.game
            self._screen.show(terms_text(game), draw_rules(game.settings.rules))
            self._told = end
            self._draw(history.tell(history.turns_back(TURNS_RECALLED), end))
            return
        self._tell(end)
        if table.over or table.round != self._round_drawn:
            self._draw()

    def in_a_lull(self) -> None:
        table = self._history.update.view.table
        if self._told is None:
            return
        self._tell(len(self._history.log))
        if table.turn.number != self._turn_drawn:
            self._draw(self._history.tell(self._history.turns_back(2)))
            name = printable(self._history.names[table.prompt.seat])
            self._screen.show(faint(_("Waiting for {name}…", name=name)))

    def _tell(self, end: int) -> None:
        if self._told is not None and end > self._told:
            self._screen.show(self._history.tell(self._told, end))
            self._told = end

    def _draw(self, recalled: Group | None = None) -> None:
        scene = self._history.scene
        self._round_drawn, self._turn_drawn = scene.table.round, scene.table.turn.number
        self._screen.show("", draw_table(scene, full=False))
        if not scene.table.over:
            self._screen.show(heading(_("What has happened")), recalled or Group())
