"""The open decision: its legal actions in groups, each with a number and a command."""

import enum
from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from seti.v1.actions_pb2 import PlayCard
from seti.v1.components_pb2 import Body
from seti.v1.facts_pb2 import Unavailable
from seti.v1.state_pb2 import PromptKind
from seti_cli.drawing.choices import Choice, is_free, numbered, ranges_text
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading, styled, tiled
from seti_engine import Action
from seti_text import action_text, prompt_text, unavailable_text
from seti_text.labels import Label
from seti_text.language import N_, _, ngettext
from seti_text.names import amount_text, short_body_name
from seti_text.notation import first_word, main_action_word, verb_and_arguments
from seti_text.prose import printable

# Free actions that are many and alike, and so share lines under a title.
_TITLES = {
    "use_corner": N_("Discard a card for its corner:"),
    "buy_card": N_("Buy a card for {card_price}:"),
    "exchange": N_("Exchange {exchange_price} for 1, as in `exchange cards energy`:"),
}
TURN_PROMPTS = (PromptKind.PROMPT_KIND_MAIN_ACTION, PromptKind.PROMPT_KIND_END_TURN)


class Brevity(enum.IntEnum):
    """How much a menu leaves out. Each step is shorter than the one before."""

    NONE = 0
    USUAL = 1
    """Free actions that interrupt an effect are only named. Those that only lose are left out."""
    FOLDED = 2
    """No free action is explained."""
    LEGAL_ONLY = 3
    """Nothing is said of the actions that are not legal."""
    SHORT = 4
    """What an answer gives is left out whole, unless it fits on the answer's line.

    That leaves room to name the actions that are not legal.
    """
    BARE = 5
    """No answer is explained."""


def draw_menu(
    scene: Scene, actions: Sequence[Action], brevity: Brevity = Brevity.NONE, *, again: bool = False
) -> Group:
    """The question and its answers. `again` leaves out the texts of the cards to play."""
    choices = numbered(actions, scene.numbered)
    answers = [choice for choice in choices if not is_free(choice[1])]
    free = choices[len(answers) :]
    parts: list[RenderableType] = [_question(scene)]
    if brevity == Brevity.BARE:
        parts.append(tiled([_item(scene, choice) for choice in answers]))
    else:
        parts.append(draw_choices(scene, answers, again=again, short=brevity == Brevity.SHORT))
    if [_kind(action) for _number, action in answers] == ["skip"]:
        parts.append(_remark(_("As things stand, there is nothing else to choose.")))
    if brevity < Brevity.LEGAL_ONLY and scene.facts.unavailable:
        parts.append(_unavailable(scene))
    elif brevity == Brevity.SHORT and scene.facts.unavailable:
        missing = ", ".join(map(_command, scene.facts.unavailable))
        parts.append(_remark(_("Not now: {commands}. Type one to see why.", commands=missing)))
    # With one way to go on, the free actions are all that there is to decide.
    if free and (not brevity or len(answers) == 1 or scene.table.prompt.kind in TURN_PROMPTS):
        shown = [choice for choice in free if not (brevity and scene.only_loses(choice[1]))]
        parts += _folded(scene, free) if brevity >= Brevity.FOLDED else _unfolded(scene, shown)
    elif free:
        verbs = ", ".join(dict.fromkeys(first_word(action) for _number, action in free))
        parts.append(
            faint(_("Or first a free action: {commands}. `actions` lists them.", commands=verbs))
        )
    return Group(*parts)


def draw_choices(
    scene: Scene, choices: Sequence[Choice], *, again: bool = False, short: bool = False
) -> Table:
    """One row for each action: its number, its command, and what it costs and gives."""
    command_width = max([11, *(cell_len(action_text(action)) for _number, action in choices)])
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column(justify="right", width=3, style="bold")
    grid.add_column(style="cyan", width=command_width + 1)
    grid.add_column(overflow="fold")
    room = WIDTH - command_width - 6
    names = [printable(name) for name in scene.names]
    for number, action in choices:
        label = scene.labels.short(action, names)
        about = _with_cost(label)
        if label.gain and not (again and action.HasField("play_card")):
            whole = about + ": " + label.gain if about else Text(label.gain)
            about = about if short and whole.cell_len > room else whole
        grid.add_row(str(number), action_text(action), about)
    return grid


def _with_cost(label: Label) -> Text:
    if not label.cost:
        return Text(label.title)
    message = N_("{title}, for {cost}") if label.title else N_("for {cost}")
    return styled(message, title=label.title, cost=Text(label.cost, "yellow"))


def _unavailable(scene: Scene) -> Table:
    """The main actions and cards that are missing from the menu, with what each needs."""
    by_need: dict[str, list[str]] = {}
    for each in scene.facts.unavailable:
        by_need.setdefault(unavailable_text(each), []).append(_command(each))
    needs = "; ".join(
        ngettext(
            "{commands} needs {things}",
            "{commands} need {things}",
            len(commands),
            commands=", ".join(commands),
            things=need,
        )
        for need, commands in by_need.items()
    )
    return _remark(_("Not now: {reasons}.", reasons=needs))


def _command(unavailable: Unavailable) -> str:
    if unavailable.card:
        return action_text(Action(play_card=PlayCard(card=unavailable.card)))
    return main_action_word(unavailable.action)


def _remark(text: str) -> Table:
    """A faint paragraph, in line with the commands."""
    return columns([["  ", faint(text)]])


def _unfolded(scene: Scene, free: Sequence[Choice]) -> list[RenderableType]:
    figures = scene.catalog.figures
    prices = {
        "card_price": amount_text(figures.card_price.resource, figures.card_price.count),
        "exchange_price": figures.exchange_price,
    }
    parts: list[RenderableType] = [heading(_("Free actions"))]
    for title, group in groupby(free, key=lambda choice: _TITLES.get(_kind(choice[1]))):
        if title:
            parts += [
                _remark(_(title, **prices)),
                tiled([_item(scene, choice) for choice in group]),
            ]
        else:
            parts.append(draw_choices(scene, list(group)))
    return parts


def _folded(scene: Scene, free: Sequence[Choice]) -> list[RenderableType]:
    items = []
    for kind, group in groupby(free, key=lambda choice: _kind(choice[1])):
        alike = list(group)
        if kind in _TITLES and len(alike) > 1:
            numbers = f"{ranges_text(number for number, _action in alike):>6}"
            items.append(
                Text.assemble((numbers, "bold"), " ", (first_word(alike[0][1]), "cyan"), " … ")
            )
        else:
            items += [_item(scene, choice) for choice in alike]
    return [heading(_("Free actions"), _("`actions` explains them")), flow(items, WIDTH, gap="")]


def _item(scene: Scene, choice: Choice) -> Text:
    """An action that shares its line with others."""
    number, action = choice
    text, note = action_text(action), ""
    if action.HasField("exchange"):
        text = " → ".join(verb_and_arguments(action)[1])
    elif action.HasField("use_corner"):
        note = (gain := scene.labels.short(action).gain) and f": {gain}"
    elif action.HasField("move"):
        body = scene.view.spaces[action.move.to_space]
        note = "" if body == Body.BODY_EMPTY else f" ({short_body_name(body)})"
    return Text.assemble((f"{number:>3}", "bold"), " ", (text, "cyan"), note, " ")


def _question(scene: Scene) -> RenderableType:
    question = prompt_text(scene.view)
    if cell_len(question) < WIDTH - 5:
        return heading(question)
    return Group(Text("─" * WIDTH, FAINT), Text(question, "bold"))


def _kind(action: Action) -> str:
    return action.WhichOneof("kind") or ""
