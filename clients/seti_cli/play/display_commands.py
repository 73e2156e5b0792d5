"""The prompt's commands that show something, and change nothing."""

import difflib
from contextlib import suppress

from rich.console import Group, RenderableType
from rich.text import Text

import seti_engine as engine
from seti_bots import load_bot
from seti_cli.drawing.cards import draw_cards
from seti_cli.drawing.menu import draw_menu
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import columns, heading
from seti_cli.drawing.table import PANELS
from seti_cli.play.history import GameHistory
from seti_cli.play.seats import CommandError, actions_text
from seti_engine import Action, Rules
from seti_text.language import N_, _
from seti_text.prose import printable
from seti_text.rules import rule_differences

DISPLAY_COMMANDS = {
    "actions": N_("all that you can do now"),
    **{word: panel[1] for word, panel in PANELS.items()},
    "card": N_("any card by number or name: card 12, card hubble"),
    "log": N_("the last turns again; `log all` for the whole game"),
    "rules": N_("where this game's rules differ from the publisher's"),
    "hint": N_("what a bot would do in your place"),
    "help": N_("this list"),
}
COMMANDS = DISPLAY_COMMANDS | {
    "undo": N_("take your last step back"),
    "quit": N_("leave, to go on later"),
    "resign": N_("give the game up"),
}
_TURNS_IN_LOG = 8
_MOST_CARDS = 8
_HINTING_BOT = "search"


def takes(command: str, rest: str) -> bool:
    """Whether the command may be followed by this."""
    return not rest or command in ("card", "help") or (command, rest) == ("log", "all")


def display(command: str, rest: str, history: GameHistory) -> RenderableType:
    scene, legal = history.scene, history.update.legal_actions
    match command:
        case "actions" | "hint" if not legal:
            return _("It is not your decision.")
        case "actions":
            return draw_menu(scene, legal)
        case "card":
            return _cards_named(rest, scene)
        case "log":
            return history.tell(0 if rest else history.turns_back(_TURNS_IN_LOG))
        case "rules":
            return draw_rules(scene.table.rules)
        case "hint":
            return _hint(history)
        case "help":
            return _help()
    return PANELS[command][0](scene)


def draw_rules(rules: Rules) -> Group:
    differences = rule_differences(rules)
    if not differences:
        return Group(_("This game follows the publisher's rules."))
    title = _(
        "This game's rules ({rules}) differ from the publisher's:", rules=engine.rules_name(rules)
    )
    return Group(Text(title, "bold"), columns(["-", sentence] for sentence in differences))


def _cards_named(words: str, scene: Scene) -> RenderableType:
    if not words:
        raise CommandError(_("say which card, by its number or name: card 12, card hubble."))
    cards = scene.catalog.cards
    found = [info.card for info in cards if info.id.lower() == words]
    found = found or [info.card for info in cards if words in info.name.lower()]
    if not found:
        close = difflib.get_close_matches(words, [info.name.lower() for info in cards], n=1)
        problem = _('there is no card "{name}".', name=printable(words[:40]))
        raise CommandError(problem, meant=f"card {close[0]}" if close else "")
    more = [_("… and {count} more.", count=len(found) - _MOST_CARDS)] * (len(found) > _MOST_CARDS)
    return Group(draw_cards(scene, found[:_MOST_CARDS]), *more)


def _hint(history: GameHistory) -> str:
    """A bot's actions from the seat's own view, as far as a draft goes."""
    if history.game.rated:
        return _("There are no hints in a rated game.")
    if not history.scene.facts.actions:
        return _("There are no hints under rules that are newer than this version of seti.")
    bot, draft = load_bot(_HINTING_BOT)(), engine.Draft(history.update.view)
    plan: list[Action] = []
    with suppress(engine.DraftEndError):
        while True:
            choice = bot.choose(draft.view, draft.legal_actions)
            assert isinstance(choice, Action), "a built-in bot answers at once"
            plan.append(choice)
            draft.take(choice)
    return _("The bot {bot} would play: {actions}.", bot=_HINTING_BOT, actions=actions_text(plan))


def _help() -> Group:
    return Group(
        heading(_("Help")),
        _(
            "Choose an action by its number, or type its command: `launch`, `land mars`, "
            "`play 12`. `move mars` finds the way there. Tab completes, and the first letters are "
            "enough. A space is ring.sector, with rings 1 to 4 from the Sun, and sectors numbered "
            "like their stars. Enter shows the menu again."
        ),
        columns(["", Text(word, "cyan"), _(about)] for word, about in COMMANDS.items()),
    )
