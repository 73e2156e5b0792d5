"""A person at the keyboard."""

import asyncio

from rich.console import Group, RenderableType

from seti.v1.state_pb2 import PromptKind
from seti_cli.drawing.players import purse
from seti_cli.drawing.scene import SEAT_LETTERS, clock_text
from seti_cli.drawing.screen import faint, heading
from seti_cli.drawing.table import draw_table
from seti_cli.terminal.aids import Aids, changes_map
from seti_cli.terminal.commands import COMMANDS, CommandError, draw_refusal, interpret, tidy
from seti_cli.terminal.desk import Desk
from seti_cli.terminal.fitting import fitted_decision, fitted_menu
from seti_cli.terminal.following import Following
from seti_cli.terminal.seats import RESIGN, Decision
from seti_engine import Action
from seti_text import action_labels, action_text
from seti_text.prose import printable

_TURNS_RECALLED = 5
# While bots fire off moves, a prompt between them would only flicker.
_LULL_SECONDS = 0.3
_HINT = "Type a number or a command. Tab completes; `help` lists what you can look at."


class Person:
    """Shows a seat its game, and asks for its decisions."""

    def __init__(self, desk: Desk, following: Following, *, online: bool = False) -> None:
        self.following = following
        self._desk = desk
        self._screen = desk.screen
        self._online = online
        self._asked_at = 0
        self._told = 0
        self._turn_drawn = -1
        self._aids = Aids()
        self._waiting_for: int | None = None

    def notice(self) -> None:
        update = self.following.update
        if self._desk.shared or update.legal_actions or not update.view.table.HasField("prompt"):
            return
        if self._online and self._desk.opening:
            self._screen.show(draw_table(self.following.scene, full=False), *self._opening())
        self._screen.show(self._untold())
        seat = update.view.table.prompt.seat
        if seat != self._waiting_for:
            scene = self.following.scene
            left = clock_text(scene.clocks[seat]) if scene.clocks else ""
            name = printable(scene.names[seat])
            self._screen.show(faint(f"Waiting for {name}{left and f' ({left} left)'}…"))
        self._waiting_for = seat

    async def decide(self) -> Decision:
        scene = self.following.scene
        arrived = await self._desk.take(self, printable(scene.names[scene.view.seat]))
        if self._online and (arrived or self._waiting_for is not None):
            # Keys pressed idly during a long wait must not become moves.
            self._desk.keyboard.drop_early_keys()
        self._show_decision(arrived)
        return await self._converse(f"{SEAT_LETTERS[scene.view.seat]}> ")

    async def look_around(self) -> Decision:
        """Let the player study the table while others decide. Only a resignation ends it."""
        if not self._desk.keyboard.is_terminal:
            await asyncio.Event().wait()
        await asyncio.sleep(_LULL_SECONDS)
        return await self._converse("(waiting) ", fleeting=True)

    async def _converse(self, prompt: str, *, fleeting: bool = False) -> Decision:
        keyboard = self._desk.keyboard
        while True:
            line = tidy(await keyboard.ask(prompt, self._lines(), self._status, fleeting=fleeting))
            if not line:
                self._screen.show(*self._reminder())
                continue
            try:
                meaning = interpret(line, self.following)
            except CommandError as error:
                self._screen.show(draw_refusal(error, self.following))
                continue
            if isinstance(meaning, Group):
                self._screen.show(meaning)
            elif await self._is_meant(meaning):
                return meaning

    def close(self) -> None:
        self._desk.vacate()
        if self.following.update.view.table.over and not self._desk.shared:
            self._screen.show(self._untold())

    def _show_decision(self, arrived: bool) -> None:
        scene, table = self.following.scene, self.following.update.view.table
        main = table.prompt.kind == PromptKind.PROMPT_KIND_MAIN_ACTION
        afresh = arrived or (main and table.turn.number != self._turn_drawn)
        since = self.following.story[self._asked_at :]
        if afresh:
            self._turn_drawn, self._aids = table.turn.number, Aids()
            # The latest turns go below the table, next to the menu, and any others above it.
            recalled = max(self._asked_at, self.following.turns_back(len(table.players)))
            if self._asked_at:
                self._screen.show(self.following.tell(self._told, recalled))
            aids: list[RenderableType] = ["", draw_table(scene, full=False)]
            told = self.following.tell(recalled)
            news: list[RenderableType] = []
            if told.renderables:
                news = [heading("What has happened"), told]
        else:
            aids = self._aids.draw(scene, since)
            news = [self._untold()]
        news += self._opening()
        self._asked_at = self._told = len(self.following.story)
        self._waiting_for = None
        legal = self.following.update.legal_actions
        moved = not afresh and changes_map(since)
        self._screen.show(
            *fitted_decision(
                self._screen,
                scene,
                legal,
                aids=aids,
                news=news,
                map_changed=moved,
                again=not afresh,
            )
        )
        if not self._desk.keyboard.is_terminal:
            self._screen.show(faint(f"You have {purse(scene, scene.view.seat)}."))

    def _untold(self) -> Group:
        # A player who comes back to a game needs its last turns, not all of them.
        start = self._told or self.following.turns_back(_TURNS_RECALLED)
        self._told = len(self.following.story)
        return self.following.tell(start)

    async def _is_meant(self, decision: Decision) -> bool:
        if decision is RESIGN:
            return await self._desk.keyboard.confirm("Resign, and rank last?")
        if isinstance(decision, Action) and decision.HasField("pass_round"):
            number = self.following.update.view.table.round
            return await self._desk.keyboard.confirm(f"Pass for the rest of round {number}?")
        return True

    def _opening(self) -> list[RenderableType]:
        opening, self._desk.opening = self._desk.opening, []
        return ["", *opening, faint(_HINT), ""] if opening else []

    def _reminder(self) -> list[RenderableType]:
        """For an empty line: the menu, which a look at the table may have pushed out of sight."""
        legal = self.following.update.legal_actions
        if legal and self._screen.height:
            return fitted_menu(self._screen, self.following.scene, legal)
        return [faint(_HINT)]

    def _lines(self) -> dict[str, str]:
        update = self.following.update
        labels = action_labels(update.legal_actions, update.view)
        return dict(zip(map(action_text, update.legal_actions), labels, strict=True)) | COMMANDS

    def _status(self) -> str:
        scene = self.following.scene
        seat = scene.view.seat
        clock = f" | {clock_text(scene.clocks[seat])}" if scene.clocks else ""
        return f" Round {scene.table.round}{clock} | {purse(scene, seat)}"
