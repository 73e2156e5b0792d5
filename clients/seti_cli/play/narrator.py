"""What a person is shown as the game goes on: the news, the table and the menu."""

from collections.abc import Sequence

from rich.console import Group, RenderableType

from seti.v1.state_pb2 import PromptKind
from seti_cli.drawing.fitting import fitted_decision, fitted_menu
from seti_cli.drawing.players import resources_text
from seti_cli.drawing.scene import clock_text
from seti_cli.drawing.screen import faint, heading
from seti_cli.drawing.table import draw_table
from seti_cli.play.context_panels import ContextPanels, changes_map
from seti_cli.play.history import TURNS_RECALLED, GameHistory
from seti_cli.play.terminal import Terminal
from seti_engine import Event
from seti_text.language import N_, _
from seti_text.prose import printable

_ADVICE = N_("Type a number or a command. Tab completes, `undo` takes back, and `help` tells more.")


class Narrator:
    """Remembers how much of one seat's log it has told, so that it tells each thing once."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._asked_at = 0
        self._told = 0
        self._turn_drawn = -1
        self._panels = ContextPanels()
        self.waiting_for: int | None = None
        """The seat that was last said to be deciding, until this one is asked."""

    def rewind(self, length: int) -> None:
        """For a dropped draft: what follows the log's first `length` entries is news again."""
        self._asked_at, self._told = min(self._asked_at, length), min(self._told, length)

    def show_news(self, history: GameHistory) -> None:
        self._screen.show(self._untold(history))

    def show_waiting(self, history: GameHistory) -> None:
        scene = history.scene
        if self._terminal.opening and self._terminal.online:
            self._screen.show(draw_table(scene, full=False), *self._opening())
        self.show_news(history)
        seat = scene.table.prompt.seat
        if seat != self.waiting_for:
            name = printable(scene.names[seat])
            if left := clock_text(scene.clocks[seat]) if scene.clocks else "":
                self._screen.show(
                    faint(_("Waiting for {name} ({time} left)…", name=name, time=left))
                )
            else:
                self._screen.show(faint(_("Waiting for {name}…", name=name)))
        self.waiting_for = seat

    def show_decision(
        self, history: GameHistory, *notes: RenderableType, arrived: bool = False
    ) -> None:
        """The whole table for a new turn or a person who has just arrived, or else what changed."""
        table, since = history.update.view.table, history.log[self._asked_at :]
        main = table.prompt.kind == PromptKind.PROMPT_KIND_MAIN_ACTION
        if not (arrived or (main and table.turn.number != self._turn_drawn)):
            self._show_change(history, since, [*notes, self._untold(history)], again=True)
            return
        self._turn_drawn, self._panels = table.turn.number, ContextPanels()
        # The latest turns go below the table, next to the menu, and any others above it.
        recalled = max(self._asked_at, history.turns_back(len(table.players)))
        if self._asked_at:
            self._screen.show(history.tell(self._told, recalled))
        told = history.tell(recalled)
        news = Group(heading(_("What has happened")), told) if told.renderables else Group()
        self._ask(history, ["", draw_table(history.scene, full=False)], [news, *notes])

    def show_undoing(
        self, history: GameHistory, undone: Sequence[Event], note: RenderableType
    ) -> None:
        self._panels = ContextPanels()
        self._show_change(history, undone, [note], again=False)

    def show_reminder(self, history: GameHistory) -> None:
        """For an empty line: the menu, which a look at the table may have pushed out of sight."""
        legal = history.update.legal_actions
        if legal and self._screen.height:
            self._screen.show(*fitted_menu(self._screen, history.scene, legal))
        else:
            self._screen.show(faint(_(_ADVICE)))

    def _show_change(
        self,
        history: GameHistory,
        events: Sequence[Event | str],
        news: list[RenderableType],
        *,
        again: bool,
    ) -> None:
        panels = self._panels.draw(history.scene, events)
        self._ask(history, panels, news, map_changed=changes_map(events), again=again)

    def _ask(
        self,
        history: GameHistory,
        panels: Sequence[RenderableType],
        news: Sequence[RenderableType],
        **how: bool,
    ) -> None:
        scene, legal = history.scene, history.update.legal_actions
        news = [*news, *self._opening()]
        self._asked_at = self._told = len(history.log)
        self.waiting_for = None
        self._screen.show(
            *fitted_decision(self._screen, scene, legal, panels=panels, news=news, **how)
        )
        if not self._terminal.keyboard.is_terminal:
            self._screen.show(
                faint(_("You have {resources}.", resources=resources_text(scene, scene.view.seat)))
            )

    def _untold(self, history: GameHistory) -> Group:
        # A player who comes back to a game needs its last turns, not all of them.
        start = self._told or history.turns_back(TURNS_RECALLED)
        self._told = len(history.log)
        return history.tell(start)

    def _opening(self) -> list[RenderableType]:
        opening, self._terminal.opening = self._terminal.opening, []
        return ["", *opening, faint(_(_ADVICE)), ""] if opening else []
