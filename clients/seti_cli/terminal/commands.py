"""Reading one typed line, at the prompt or in a script."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Group, RenderableType
from rich.text import Text

import seti_engine as engine
from seti.v1.actions_pb2 import PlayCard
from seti.v1.catalog_pb2 import MainAction
from seti.v1.state_pb2 import PromptKind
from seti_cli.drawing.cards import draw_cards
from seti_cli.drawing.menu import draw_choices, draw_menu, numbered
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import columns, heading
from seti_cli.drawing.table import PANELS
from seti_cli.terminal.following import Following
from seti_cli.terminal.seats import RESIGN, Decision, LeavingError
from seti_engine import Action, Rules, SetiError
from seti_text import ActionTextError, action_text, parse_action, unavailable_text
from seti_text.notation import FIRST_WORDS, first_word, main_action_word, verb_and_arguments
from seti_text.prose import printable

COMMANDS = {
    "actions": "all that you can do now",
    **{word: about for word, (_, about) in PANELS.items()},
    "card": "any card by number or name: card 12, card hubble",
    "log": "the last turns again; `log all` for the whole game",
    "rules": "where this game's rules differ from the publisher's",
    "help": "this list",
    "quit": "leave, to go on later",
    "resign": "give the game up",
}
_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "look": "board", "menu": "actions"}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_MAIN_WORDS = {main_action_word(action) for action in MainAction.values() if action}
_TURNS_IN_LOG = 8
_MOST_CARDS = 8


class CommandError(SetiError):
    """A line means nothing now. `near` holds the legal actions that it may have meant."""

    def __init__(self, message: str, near: Sequence[Action] = ()) -> None:
        super().__init__(message)
        self.near = near


def tidy(line: str) -> str:
    """A line without its comment, stray spaces, colours and invisible characters."""
    text = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", line)).partition("#")[0]
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def interpret(line: str, following: Following) -> Decision | Group:
    """What a tidy line means: a decision, or something to look at."""
    scene, legal = following.scene, following.update.legal_actions
    word, _, rest = line.lower().partition(" ")
    word = _ALIASES.get(word, word)
    if word == "card":
        return Group(_cards_named(rest, scene))
    if word == "log" and rest in ("", "all"):
        return following.tell(0 if rest else following.turns_back(_TURNS_IN_LOG))
    if word == "help":
        return _help()
    if word in COMMANDS and not rest:
        if word == "quit":
            raise LeavingError
        return RESIGN if word == "resign" else Group(_panel(word, scene, legal))
    if not legal:
        raise CommandError("it is not your decision. `help` lists what you can look at meanwhile.")
    if re.fullmatch(r"[0-9]{1,6}", line):
        return _by_number(int(line), legal)
    try:
        return parse_action(line, legal, scene.view)
    except ActionTextError as error:
        raise _too_dear(line, scene) or _misunderstood(word, str(error), scene, legal) from None


def _too_dear(line: str, scene: Scene) -> CommandError | None:
    """The refusal of a line that names a card of the hand which can't be played."""
    if " " not in line:
        return None
    plays = [Action(play_card=PlayCard(card=card)) for card in scene.view.secrets.hand]
    with suppress(ActionTextError):
        meant = parse_action(line, plays)
        for each in scene.facts.unavailable:
            if each.card == meant.play_card.card:
                need = unavailable_text(each)
                return CommandError(f'"{action_text(meant)}" is not legal now: it needs {need}.')
    return None


def _misunderstood(word: str, cause: str, scene: Scene, legal: Sequence[Action]) -> CommandError:
    begun = [known for known in (*FIRST_WORDS, *COMMANDS) if known.startswith(word)]
    close = begun or difflib.get_close_matches(word, [*COMMANDS, *FIRST_WORDS], n=1, cutoff=0.7)
    meant = close[0] if close else ""
    near = [action for action in legal if first_word(action) == meant]
    if not near and meant in ("tech", "planet") and word == meant:
        meant += "s"
    if meant in COMMANDS:
        if word == meant:
            return CommandError(f'"{word}" takes nothing after it.')
        return CommandError(f'"{printable(word[:40])}" is not a command. Did you mean "{meant}"?')
    needs = {main_action_word(it.action): it for it in scene.facts.unavailable if not it.card}
    if meant in needs:
        cause = f'"{meant}" is not legal now: it needs {unavailable_text(needs[meant])}.'
    elif meant in _MAIN_WORDS and scene.table.prompt.kind == PromptKind.PROMPT_KIND_END_TURN:
        cause = f'"{meant}" is a main action, and this turn has had one. "end" ends it.'
    return CommandError(cause, near)


def draw_refusal(error: CommandError, following: Following) -> Group:
    """Why a line was not understood, with the choices that begin as it does."""
    message = str(error)
    near = [
        choice for choice in numbered(following.update.legal_actions) if choice[1] in error.near
    ]
    return Group(
        Text(message[:1].upper() + message[1:], "red"), draw_choices(following.scene, near)
    )


def draw_rules(rules: Rules) -> Group:
    differences = engine.rule_differences(rules)
    if not differences:
        return Group("This game follows the publisher's rules.")
    title = f"This game's rules ({engine.rules_name(rules)}) differ from the publisher's:"
    return Group(Text(title, "bold"), columns(["-", sentence] for sentence in differences))


def _panel(word: str, scene: Scene, legal: Sequence[Action]) -> RenderableType:
    if word == "actions":
        return draw_menu(scene, legal) if legal else "It is not your decision."
    return draw_rules(scene.table.rules) if word == "rules" else PANELS[word][0](scene)


def _by_number(number: int, legal: Sequence[Action]) -> Action:
    choices = dict(numbered(legal))
    if number in choices:
        return choices[number]
    # A card's number is easily taken for its place in the menu.
    near = [action for action in legal if verb_and_arguments(action)[1][-1:] == [str(number)]]
    advice = f' Did you mean "{action_text(near[0])}"?' if len(near) == 1 else ""
    raise CommandError(
        f"there is no choice {number}: they go from 1 to {len(legal)}.{advice}", near
    )


def _cards_named(words: str, scene: Scene) -> RenderableType:
    if not words:
        raise CommandError("say which card, by its number or name: card 12, card hubble.")
    cards = scene.catalog.cards
    found = [info.card for info in cards if info.id.lower() == words]
    found = found or [info.card for info in cards if words in info.name.lower()]
    if not found:
        close = difflib.get_close_matches(words, [info.name.lower() for info in cards], n=1)
        advice = f' Did you mean "card {close[0]}"?' if close else ""
        raise CommandError(f'there is no card "{printable(words[:40])}".{advice}')
    more = [f"… and {len(found) - _MOST_CARDS} more."] if len(found) > _MOST_CARDS else []
    return Group(draw_cards(scene, found[:_MOST_CARDS]), *more)


def _help() -> Group:
    return Group(
        heading("Help"),
        "Choose an action by its number, or type its command: `launch`, `land mars`, `play 12`. "
        "Tab completes, and the first letters are enough. A space is ring.sector, with rings 1 to "
        "4 from the Sun, and sectors numbered like their stars. Enter shows the menu again.",
        columns(["", Text(word, "cyan"), about] for word, about in COMMANDS.items()),
    )
