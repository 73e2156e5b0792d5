"""Scripts: the prompt's commands, read from a file."""

import codecs
import re
import sys
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from rich.console import Group
from rich.text import Text

from seti_bots.spelling import unreadable
from seti_cli.drawing.menu import draw_menu
from seti_cli.drawing.screen import Screen, faint
from seti_cli.play.history import GameHistory
from seti_cli.play.interpreter import UNDO, interpret, tidy
from seti_cli.play.routes import draw_route
from seti_cli.play.seats import (
    CommandError,
    LeavingError,
    Occupant,
    SeatAnswer,
    actions_text,
    decision_lines,
)
from seti_engine import Action, Route, SetiError
from seti_records.whole_files import read_limited
from seti_text.language import _
from seti_text.prose import joined_sentences, printable

SET_UP = ("seed", "players", "seat", "bots", "solo", "rules", "species")
_LARGEST = 1 << 20
_MOST_COMMANDS = 20_000
_LONGEST_COMMAND = 1000
_LINE_END = re.compile(r"(?<!\r)\r++\n|\r|\n")
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class ScriptError(SetiError):
    """A script can't be read, or one of its lines can't be played."""


@dataclass
class PlayScript:
    """A script's commands that are still to be played, each with its line number."""

    name: str
    set_up: dict[str, tuple[int, str]]
    """The values of its opening lines, such as `seed 7`, which stand in for flags."""
    lines: deque[tuple[int, str]]
    told: int | None = None
    """How much of the log is printed. Its seats share this, since all hear as many events."""

    def error(self, line: int, message: str) -> ScriptError:
        return ScriptError(
            _("{file}, line {number}: {problem}", file=self.name, number=line, problem=message)
        )


def read_script(source: str) -> PlayScript:
    """Read a file, or standard input for `-`."""
    name = "standard input" if source == "-" else source
    if source == "-" and sys.stdin is None:
        raise ScriptError("standard input is closed. Give --script a file.")
    no_script = ScriptError(f"{name} is not a script, which is a text file of under 1 MB.")
    try:
        data = read_limited(
            sys.stdin.buffer if source == "-" else Path(source), _LARGEST, no_script
        )
    except OSError as error:
        why = unreadable(Path(name), error)
        raise ScriptError(f"can't read the script {name}: {why}") from None
    text = _decode(data)
    if "\0" in text:
        raise no_script
    script = PlayScript(name, {}, deque())
    for number, raw in enumerate(_LINE_END.split(text.rstrip("\x1a")), 1):
        # Tidying takes time quadratic in a run of accents, so the line is measured first.
        command = raw.partition("#")[0].strip()
        if len(command) > _LONGEST_COMMAND:
            raise script.error(number, f"a command has at most {_LONGEST_COMMAND:,} characters.")
        if command and (line := tidy(command)):
            script.lines.append((number, line))
        if len(script.lines) > _MOST_COMMANDS:
            raise script.error(number, f"a script has at most {_MOST_COMMANDS:,} commands.")
    while script.lines:
        number, line = script.lines[0]
        word, value = line.partition(" ")[::2]
        if word.lower() not in SET_UP or not value:
            break
        if word.lower() in script.set_up:
            raise script.error(number, f'"{word.lower()}" is set twice. Keep one of the lines.')
        script.set_up[word.lower()] = (number, value)
        script.lines.popleft()
    if not script.lines and not script.set_up:
        raise ScriptError(f"{name} has no commands. `seti simulate` lets bots play on their own.")
    return script


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _WIDE_MARKS if data.startswith(mark)), "utf-8-sig")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        # Commands are ASCII, so a legacy code page can only differ in comments and spaces.
        return data.decode("cp1252", errors="replace")


class ScriptSeat:
    """Plays a script's lines, prints the game as it goes, and then hands over to `successor`."""

    def __init__(
        self, script: PlayScript, screen: Screen, history: GameHistory, successor: Occupant | None
    ) -> None:
        self.history = history
        self._script = script
        self._screen = screen
        self._successor = successor
        self._handed_over = False

    def notice(self) -> None:
        # Only whole turns are told, so the output doesn't depend on how updates were batched.
        if self._script.told is not None:
            self._tell(self.history.turns_back(1))

    async def decide(self) -> SeatAnswer:
        if not self._handed_over:
            self._tell(len(self.history.log))
            if (decision := self._next_decision()) is not None:
                return decision
        if self._successor is None:
            raise LeavingError(
                _("The script has ended before the game; --then BOT would finish it.")
            )
        if not self._handed_over:
            self._handed_over = True
            self._screen.show(faint(_("The script has ended, and a bot plays on.")))
        return await self._successor.decide()

    def close(self) -> None:
        if self.history.update.view.table.over:
            self._tell(len(self.history.log))
            if self._script.lines:
                number = self._script.lines[0][0]
                self._screen.show(
                    faint(
                        _(
                            "The game is over, so line {number} and on are not played.",
                            number=number,
                        )
                    )
                )
                self._script.lines.clear()
        if self._successor:
            self._successor.close()

    def _next_decision(self) -> SeatAnswer | None:
        lines = self._script.lines
        while lines:
            number, line = lines.popleft()
            try:
                meaning = interpret(line, self.history, short_commands=False)
            except CommandError as error:
                # A script from before a pause was added to the rules has no line for it.
                legal = self.history.update.legal_actions
                if not legal[0].HasField("proceed"):
                    raise self._refusal(number, line, error) from None
                lines.appendleft((number, line))
                meaning = legal[0]
            if isinstance(meaning, Group):
                self._screen.show(Text(f"> {printable(line.lower())}", "cyan"), meaning)
                continue
            if meaning is UNDO:
                raise self._script.error(
                    number, _("a script's actions count at once, so it has no undo.")
                )
            if isinstance(meaning, Route):
                self._screen.show(draw_route(meaning, self.history.update.view))
                decision: SeatAnswer = list(meaning.actions)
            else:
                decision = [meaning] if isinstance(meaning, Action) else meaning
            texts = decision_lines(decision)
            self._screen.show(*(Text(f"> {text}", "cyan") for text in texts))
            # A script is not asked to confirm, but one copied from a session has the answer.
            if texts[0] in ("pass", "resign") and lines and lines[0][1].lower() in ("y", "yes"):
                lines.popleft()
            return decision
        return None

    def _refusal(self, number: int, line: str, error: CommandError) -> ScriptError:
        legal = self.history.update.legal_actions
        self._screen.show(draw_menu(self.history.scene, legal))
        word, value = line.lower().partition(" ")[::2]
        if word in SET_UP and value:
            return self._script.error(
                number, _('"{word}" belongs above the first command.', word=word)
            )
        choices = _("The legal choices are: {actions}.", actions=actions_text(legal))
        return self._script.error(number, joined_sentences([str(error), choices]))

    def _tell(self, end: int) -> None:
        start = self._script.told or 0
        if self._script.told is None or end > start:
            self._screen.show(self.history.tell(start, end))
            self._script.told = end
