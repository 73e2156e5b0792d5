"""A person at the keyboard."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from rich.console import Group
from rich.text import Text

from seti_cli.drawing.choices import numbered
from seti_cli.drawing.players import resources_text
from seti_cli.drawing.scene import SEAT_LETTERS, clock_text
from seti_cli.play.display_commands import COMMANDS
from seti_cli.play.history import GameHistory
from seti_cli.play.interpreter import UNDO, Undo, draw_refusal, interpret, tidy
from seti_cli.play.keyboard import is_typed_by_hand
from seti_cli.play.narrator import Narrator
from seti_cli.play.routes import draw_route
from seti_cli.play.seats import RESIGN, CommandError, Resignation, SeatAnswer, actions_text
from seti_cli.play.steps import Steps
from seti_cli.play.terminal import Terminal
from seti_engine import Action, ActionFacts, Route
from seti_text import action_labels, action_text
from seti_text.language import _
from seti_text.parsing import fitting_actions
from seti_text.prose import printable

# While bots fire off moves, a prompt between them would only flicker.
_PROMPT_DELAY_SECONDS = 0.3
# With so little on the clock, a draft is sent, and actions count at once.
HURRY_SECONDS = 10


class Person:
    """Asks for a seat's decisions. Typed by hand, they go into a draft; from a pipe, they count."""

    def __init__(
        self,
        terminal: Terminal,
        history: GameHistory,
        on_draft: Callable[[list[Action]], None] = lambda _actions: None,
    ) -> None:
        self.history = history
        self.saved_draft: Sequence[Action] = ()
        """What the next decision's draft begins with."""
        self._terminal = terminal
        self._screen = terminal.screen
        self._keyboard = terminal.keyboard
        self._narrator = Narrator(terminal)
        self._on_draft = on_draft
        self._steps: Steps | None = None
        self._unconfirmed: list[Action] = []
        self._turn_numbered = -1

    def notice(self) -> None:
        self._drop_draft()
        table = self.history.update.view.table
        others_decide = table.HasField("prompt") and table.prompt.seat != self.history.update.seat
        if others_decide and not self._terminal.shared:
            self._narrator.show_waiting(self.history)

    async def decide(self) -> SeatAnswer:
        scene = self.history.scene
        seat, waited = scene.view.seat, self._narrator.waiting_for is not None
        arrived = await self._terminal.take(self, printable(scene.names[seat]))
        if self._terminal.online and (arrived or waited):
            # Keys pressed idly during a long wait must not become moves.
            self._keyboard.drop_early_keys()
        if waited:
            self._terminal.ring()
        # Facts are lacking under rules that are newer than this version's.
        self._steps = Steps(self.history) if is_typed_by_hand() and scene.facts.actions else None
        if self._steps:
            for action in self.saved_draft:
                self._steps.take([action])
        self.saved_draft = ()
        self._narrator.show_decision(self._numbered(), arrived=arrived)
        decision = self._steps and await self._draft_in_time(self._steps)
        if decision is not RESIGN:
            self._steps = None
        return decision or await self._choose_at_once()

    async def look_around(self) -> SeatAnswer:
        """Let the player study the table while others decide. Only a resignation ends it."""
        if not self._keyboard.is_terminal:
            await asyncio.Event().wait()
        await asyncio.sleep(_PROMPT_DELAY_SECONDS)
        return await self._choose_at_once()

    def close(self) -> None:
        self._terminal.vacate()
        self._drop_draft()
        if self.history.update.view.table.over and not self._terminal.shared:
            self._narrator.show_news(self.history)

    def _drop_draft(self) -> None:
        """Give up one that the game has gone on without, as when another client answers."""
        steps, self._steps = self._steps, None
        if steps and steps.actions:
            self._narrator.rewind(steps.began_at)
            if self._terminal.online:
                unsent = actions_text(steps.actions)
                self._screen.show(
                    _("These were not sent, and don't count: {actions}.", actions=unsent)
                )

    async def _draft_in_time(self, steps: Steps) -> SeatAnswer:
        """Once the clock is low, whatever has been typed so far, which may be nothing."""
        scene, self._unconfirmed = self.history.scene, []
        spare = scene.clocks[scene.view.seat] - HURRY_SECONDS if scene.clocks else None
        if spare is None or spare > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(spare):
                    return await self._draft(steps)
            self._terminal.ring()
        warning = _("Your time is nearly up, so your actions now count at once, without `undo`.")
        self._screen.show(Text(warning, "bold red"))
        return steps.finish(self._unconfirmed)

    async def _draft(self, steps: Steps) -> SeatAnswer:
        while (choice := await self._choose()) is not RESIGN:
            if choice is UNDO:
                actions, events = steps.undo()
                note = Text(_("Taken back: {actions}.", actions=actions_text(actions)), "bold")
                self._on_draft(steps.actions)
                self._narrator.show_undoing(self._numbered(), events, note)
                continue
            step, notes = self._step(choice)
            facts = steps.last_facts(step)
            if not facts.ends_draft:
                steps.take(step)
                self._on_draft(steps.actions)
                self._narrator.show_decision(self._numbered(), *notes)
                continue
            self._screen.show(*notes)
            if step[-1].HasField("pass_round") or await self._confirm(step, facts):
                return steps.finish(step)
        return RESIGN

    async def _choose_at_once(self) -> SeatAnswer:
        choice = await self._choose()
        assert choice is not UNDO, "there is no draft"
        if choice is RESIGN:
            return RESIGN
        step, notes = self._step(choice)
        self._screen.show(*notes)
        return step

    def _step(self, choice: Action | Route) -> tuple[list[Action], list[Text]]:
        """Its actions, and what to say of it."""
        if isinstance(choice, Action):
            return [choice], []
        return list(choice.actions), [draw_route(choice, self._seen.update.view)]

    async def _choose(self) -> Action | Route | Resignation | Undo:
        """Answer lines until one asks for something that can be done."""
        while True:
            seen = self._seen
            if not (line := tidy(await self._read(seen))):
                self._narrator.show_reminder(seen)
                continue
            # The game may have gone on during the wait for that line.
            seen = self._seen
            # Piped lines were written in advance, so one that names an action is meant to take it.
            is_piped_action = not is_typed_by_hand() and fitting_actions(
                line, seen.update.legal_actions, seen.update.view
            )
            try:
                meaning = interpret(line, seen, short_commands=not is_piped_action)
            except CommandError as error:
                self._screen.show(draw_refusal(error, seen))
                continue
            if isinstance(meaning, Group):
                self._screen.show(meaning)
            elif meaning is UNDO and not (self._steps and self._steps.actions):
                self._screen.show(_nothing_to_undo())
            elif await self._is_meant(meaning):
                return meaning

    async def _read(self, seen: GameHistory) -> str:
        legal, view = seen.update.legal_actions, seen.update.view
        lines = dict(zip(map(action_text, legal), action_labels(legal, view), strict=True))
        lines |= {word: _(about) for word, about in COMMANDS.items()}
        prompt = f"{SEAT_LETTERS[view.seat]}> " if legal else f"({_('waiting')}) "
        return await self._keyboard.ask(prompt, lines, self._status, transient=not legal)

    async def _is_meant(self, choice: object) -> bool:
        if choice is RESIGN:
            return await self._keyboard.confirm(_("Resign, and rank last?"))
        if isinstance(choice, Action) and choice.HasField("pass_round"):
            number = self.history.update.view.table.round
            return await self._keyboard.confirm(
                _("Pass for the rest of round {number}?", number=number)
            )
        return True

    async def _confirm(self, step: list[Action], facts: ActionFacts) -> bool:
        # If the clock runs low while the question is open, the step counts as meant.
        self._unconfirmed = step
        is_meant = await self._keyboard.confirm(_warning(step[-1], facts), usual=True)
        self._unconfirmed = []
        if not is_meant:
            self._screen.show(_("Not played. Choose again."))
        return is_meant

    @property
    def _seen(self) -> GameHistory:
        return self._steps.history if self._steps else self.history

    def _numbered(self) -> GameHistory:
        """The game as the person sees it, after giving its new actions numbers for the turn."""
        seen = self._seen
        known, turn = seen.numbered, seen.update.view.table.turn.number
        # Piped numbers were written in advance, for menus that each count from 1.
        if turn != self._turn_numbered or not is_typed_by_hand():
            known.clear()
        self._turn_numbered = turn
        choices = numbered(seen.update.legal_actions, known)
        known += [action for number, action in choices if number > len(known)]
        return seen

    def _status(self) -> str:
        scene = self._seen.scene
        seat = scene.view.seat
        clock = [clock_text(scene.clocks[seat])] if scene.clocks else []
        return " " + " | ".join(
            [_("Round {number}", number=scene.table.round), *clock, resources_text(scene, seat)]
        )


def _warning(action: Action, facts: ActionFacts) -> str:
    if action.HasField("end_turn"):
        return _("End your turn? There is no undo after that.")
    text = action_text(action)
    if facts.ends_turn:
        return _('"{action}" ends your turn, so there is no undo. Go on?', action=text)
    if facts.reveals:
        return _('"{action}" reveals something hidden, so there is no undo. Go on?', action=text)
    return _('"{action}" lets the game move on, so there is no undo. Go on?', action=text)


def _nothing_to_undo() -> str:
    if is_typed_by_hand():
        return _("There is nothing to undo: all that you have done so far is final.")
    return _("There is nothing to undo: piped input counts at once.")
