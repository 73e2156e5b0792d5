"""The open decision: its legal actions in groups, each with a number and a command."""

import enum
from collections.abc import Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from seti.v1.actions_pb2 import PlayCard
from seti.v1.components_pb2 import Body
from seti.v1.state_pb2 import PromptKind
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading, tiled
from seti_engine import Action
from seti_text import action_text, prompt_text, unavailable_text
from seti_text.names import amount_text, short_body_name
from seti_text.notation import first_word, main_action_word, verb_and_arguments
from seti_text.prose import printable

# In the order shown. Those with a title are many and alike, so they share lines under it.
_FREE = {
    "place_data": "",
    "complete_mission": "",
    "deliver": "",
    "move": "",
    "use_corner": "Discard a card for its corner:",
    "buy_card": "Buy a card for {card_price}:",
    "exchange": "Exchange {exchange_price} for 1, as in `exchange cards energy`:",
}
_TURN_PROMPTS = (PromptKind.PROMPT_KIND_MAIN_ACTION, PromptKind.PROMPT_KIND_END_TURN)

Choice = tuple[int, Action]


class Brevity(enum.IntEnum):
    """How much a menu leaves out. Each step also leaves out what the ones before it do."""

    NONE = 0
    USUAL = 1
    """Free actions that may interrupt an effect are only named."""
    FOLDED = 2
    """No free action is explained."""
    CLIPPED = 3
    """Each answer is cut to one line."""
    BARE = 4
    """No answer is explained."""


def numbered(actions: Sequence[Action]) -> list[Choice]:
    """The actions by their numbers in the menu: the decision's answers, then free actions."""
    order = {kind: place for place, kind in enumerate(_FREE, 1)}
    return list(enumerate(sorted(actions, key=lambda action: order.get(_kind(action), 0)), 1))


def draw_menu(
    scene: Scene, actions: Sequence[Action], brevity: Brevity = Brevity.NONE, *, again: bool = False
) -> Group:
    """The question and its answers. `again` leaves out the texts of the cards to play."""
    choices = numbered(actions)
    answers = [choice for choice in choices if _kind(choice[1]) not in _FREE]
    free = choices[len(answers) :]
    parts: list[RenderableType] = [_question(scene)]
    if brevity == Brevity.BARE:
        parts.append(tiled([_item(scene, choice) for choice in answers]))
    else:
        parts.append(draw_choices(scene, answers, again=again, clip=brevity == Brevity.CLIPPED))
    if [_kind(action) for _, action in answers] == ["skip"]:
        parts.append(faint("    As things stand, there is nothing else to choose."))
    if brevity < Brevity.FOLDED and scene.facts.unavailable:
        parts.append(_unavailable(scene))
    # With one way to go on, the free actions are all that there is to decide.
    if free and (not brevity or len(answers) == 1 or scene.table.prompt.kind in _TURN_PROMPTS):
        parts += _folded(scene, free) if brevity >= Brevity.FOLDED else _unfolded(scene, free)
    elif free:
        verbs = dict.fromkeys(first_word(action) for _, action in free)
        parts.append(faint(f"Or first a free action: {', '.join(verbs)}. `actions` lists them."))
    return Group(*parts)


def draw_choices(
    scene: Scene, choices: Sequence[Choice], *, again: bool = False, clip: bool = False
) -> Table:
    """One row for each action: its number, its command, and what it costs and gives."""
    command_width = max([11, *(len(action_text(action)) for _, action in choices)])
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column(justify="right", width=3, style="bold")
    grid.add_column(style="cyan", width=command_width + 1)
    grid.add_column(overflow="fold")
    names = [printable(name) for name in scene.names]
    for number, action in choices:
        label = scene.labels.short(action, names)
        about = Text(label.title)
        if label.cost:
            about.append(", for " if about else "for ").append(label.cost, "yellow")
        if label.gain and not (again and action.HasField("play_card")):
            about.append(": " if about else "").append(label.gain)
        if clip:
            about.truncate(WIDTH - command_width - 6, overflow="ellipsis")
        grid.add_row(str(number), action_text(action), about)
    return grid


def _unavailable(scene: Scene) -> Table:
    """The main actions and cards that are missing from the menu, with what each needs."""
    by_need: dict[str, list[str]] = {}
    for each in scene.facts.unavailable:
        command = (
            action_text(Action(play_card=PlayCard(card=each.card)))
            if each.card
            else main_action_word(each.action)
        )
        by_need.setdefault(unavailable_text(each), []).append(command)
    needs = "; ".join(
        f"{', '.join(commands)} need{'s' * (len(commands) == 1)} {need}"
        for need, commands in by_need.items()
    )
    return columns([["  ", faint(f"Not now: {needs}.")]])


def _unfolded(scene: Scene, free: Sequence[Choice]) -> list[RenderableType]:
    figures = scene.catalog.figures
    prices = {
        "card_price": amount_text(figures.card_price.resource, figures.card_price.count),
        "exchange_price": figures.exchange_price,
    }
    parts: list[RenderableType] = [heading("Free actions")]
    for title, group in groupby(free, key=lambda choice: _FREE[_kind(choice[1])]):
        if title:
            parts += [
                faint(f"    {title.format_map(prices)}"),
                tiled([_item(scene, choice) for choice in group]),
            ]
        else:
            parts.append(draw_choices(scene, list(group)))
    return parts


def _folded(scene: Scene, free: Sequence[Choice]) -> list[RenderableType]:
    items = []
    for kind, group in groupby(free, key=lambda choice: _kind(choice[1])):
        alike = list(group)
        if _FREE[kind] and len(alike) > 1:
            numbers = f"{alike[0][0]:>3}-{alike[-1][0]}"
            items.append(
                Text.assemble((numbers, "bold"), " ", (first_word(alike[0][1]), "cyan"), " …")
            )
        else:
            items += [_item(scene, choice) for choice in alike]
    return [heading("Free actions", "`actions` explains them"), flow(items, WIDTH, gap="")]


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
    if len(question) < WIDTH - 5:
        return heading(question)
    return Group(Text("─" * WIDTH, FAINT), Text(question, "bold"))


def _kind(action: Action) -> str:
    return action.WhichOneof("kind") or ""
