"""Reading one typed line, at the prompt or in a script."""

import difflib
import enum
import re
import unicodedata

from rich.console import Group
from rich.text import Text

from seti.v1.actions_pb2 import PlayCard
from seti.v1.catalog_pb2 import MainAction
from seti.v1.state_pb2 import PromptKind
from seti_cli.drawing.choices import numbered, ranges_text
from seti_cli.drawing.menu import draw_choices
from seti_cli.drawing.scene import Scene
from seti_cli.play.display_commands import COMMANDS, DISPLAY_COMMANDS, display, takes
from seti_cli.play.history import GameHistory
from seti_cli.play.routes import route_meant
from seti_cli.play.seats import RESIGN, CommandError, LeavingError, Resignation
from seti_engine import Action, Route
from seti_text import ActionTextError, action_text, parse_action, unavailable_text
from seti_text.language import _
from seti_text.notation import FIRST_WORDS, first_word, main_action_word, verb_and_arguments
from seti_text.parsing import fitting_actions
from seti_text.prose import listed, printable

_ALIASES = {
    "?": "help",
    "q": "quit",
    "u": "undo",
    "exit": "quit",
    "look": "board",
    "menu": "actions",
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_MAIN_WORDS = {main_action_word(action) for action in MainAction.values() if action}


class Undo(enum.Enum):
    UNDO = "undo"


UNDO = Undo.UNDO
Meaning = Action | Route | Resignation | Undo | Group
"""A Group is something to look at."""


def tidy(line: str) -> str:
    """A line with ASCII digits, and no comment, stray spaces, colours or invisible characters."""
    text = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", line)).partition("#")[0]
    kept = (str(int(c)) if c.isdecimal() else c for c in text if unicodedata.category(c) != "Cf")
    return " ".join("".join(kept).split())


def interpret(line: str, history: GameHistory, *, short_commands: bool) -> Meaning:
    """What a tidy line means. Raises CommandError, or LeavingError for `quit`.

    Without `short_commands`, only actions can be abbreviated, as in version 1.0.
    """
    word, rest = line.lower().partition(" ")[::2]
    word = _ALIASES.get(word, word)
    command = _spelt_out(word, rest) if short_commands else word
    if command in COMMANDS and takes(command, rest):
        match command:
            case "quit":
                raise LeavingError
            case "resign":
                return RESIGN
            case "undo":
                return UNDO
        return Group(display(command, rest, history))
    if not history.update.legal_actions:
        raise CommandError(
            _("it is not your decision. `help` lists what you can look at meanwhile.")
        )
    if re.fullmatch(r"[0-9]{1,6}", line):
        return _by_number(int(line), history)
    scene, legal = history.scene, history.update.legal_actions
    try:
        return parse_action(line, legal, scene.view)
    except ActionTextError as error:
        if not fitting_actions(line, legal, scene.view) and (route := route_meant(line, scene)):
            return route
        raise _unaffordable(line, scene) or _misunderstood(word, str(error), history) from None


def draw_refusal(error: CommandError, history: GameHistory) -> Group:
    """Why a line was not understood, with the choices that begin as it does."""
    message, choices = str(error), numbered(history.update.legal_actions, history.numbered)
    near = [choice for choice in choices if choice[1] in error.near]
    return Group(Text(message[:1].upper() + message[1:], "red"), draw_choices(history.scene, near))


def _spelt_out(word: str, rest: str) -> str:
    """The display command that a word is short for, or else the word itself."""
    if word in FIRST_WORDS:
        return word
    fitting = [each for each in DISPLAY_COMMANDS if each.startswith(word) and takes(each, rest)]
    if len(fitting) > 1:
        choices = listed([f'"{each}"' for each in fitting], "or")
        raise CommandError(
            _(
                '"{word}" could be {choices}. An action needs more letters.',
                word=word,
                choices=choices,
            )
        )
    return fitting[0] if fitting else word


def _by_number(number: int, history: GameHistory) -> Action:
    legal = history.update.legal_actions
    choices = dict(numbered(legal, history.numbered))
    if number in choices:
        return choices[number]
    if 0 < number <= len(history.numbered):
        action = action_text(history.numbered[number - 1])
        problem = _('{number} is "{action}", which is not legal now.', number=number, action=action)
    else:
        problem = _(
            "there is no choice {number}: they are {numbers}.",
            number=number,
            numbers=ranges_text(choices),
        )
    # A card's number is easily taken for its place in the menu.
    near = [action for action in legal if verb_and_arguments(action)[1][-1:] == [str(number)]]
    raise CommandError(problem, near, meant=action_text(near[0]) if len(near) == 1 else "")


def _unaffordable(line: str, scene: Scene) -> CommandError | None:
    """The refusal of a line that names a card of the hand which can't be played."""
    plays = [Action(play_card=PlayCard(card=card)) for card in scene.view.secrets.hand]
    meant = fitting_actions(line, plays, scene.view) if " " in line else []
    for each in scene.facts.unavailable:
        if [each.card] == [action.play_card.card for action in meant]:
            return CommandError(_lacking(action_text(meant[0]), unavailable_text(each)))
    return None


def _misunderstood(word: str, cause: str, history: GameHistory) -> CommandError:
    scene = history.scene
    begun = [known for known in (*FIRST_WORDS, *COMMANDS) if known.startswith(word)]
    close = begun or difflib.get_close_matches(word, [*COMMANDS, *FIRST_WORDS], n=1, cutoff=0.7)
    meant = close[0] if close else ""
    near = [action for action in history.update.legal_actions if first_word(action) == meant]
    if not near and meant in ("tech", "planet") and word == meant:
        meant += "s"
    if meant in COMMANDS:
        if word == meant:
            return CommandError(_('"{word}" takes nothing after it.', word=word))
        return CommandError(_('"{word}" is not a command.', word=printable(word[:40])), meant=meant)
    needs = {main_action_word(it.action): it for it in scene.facts.unavailable if not it.card}
    if meant in needs:
        cause = _lacking(meant, unavailable_text(needs[meant]))
    elif meant in _MAIN_WORDS and scene.table.prompt.kind == PromptKind.PROMPT_KIND_END_TURN:
        cause = _(
            '"{word}" is a main action, and this turn has had one. "end" ends it.', word=meant
        )
    return CommandError(cause, near)


def _lacking(action: str, need: str) -> str:
    return _('"{action}" is not legal now: it needs {need}.', action=action, need=need)
