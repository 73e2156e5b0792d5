"""The open decision: its legal actions in groups, each with a number and a command."""

import re
from collections.abc import Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from seti.v1.state_pb2 import PromptKind
from seti_cli.terminal.scene import Scene, brief, terse
from seti_cli.terminal.screen import FAINT, WIDTH, faint, heading, tiled
from seti_engine import Action
from seti_records import action_text, describe_action, prompt_text
from seti_records.names import card_id, printable
from seti_records.notation import card_of

# In the order shown. Those with a title are many and alike, so they share lines under it.
_FREE = {
    "place_data": "",
    "complete_mission": "",
    "deliver": "",
    "move": "",
    "use_corner": "Discard a card for its corner:",
    "buy_card": "Buy a card for 3 publicity:",
    "exchange": "Exchange two for one, as in `exchange cards energy`:",
}
_TURN_PROMPTS = (PromptKind.PROMPT_KIND_MAIN_ACTION, PromptKind.PROMPT_KIND_END_TURN)

NEEDS = {
    "launch": "2 credits, and room for a probe",
    "orbit": "a probe at a planet, 1 credit and 1 energy",
    "land": "a probe at a planet, and 3 energy less discounts",
    "scan": "1 credit and 2 energy",
    "analyze": "a full computer and 1 energy",
    "research": "6 publicity",
}
"""What the main actions need, for a player who misses one in the menu."""

Choice = tuple[int, Action]


def numbered(actions: Sequence[Action]) -> list[Choice]:
    """The actions by their numbers in the menu: the decision's answers, then free actions."""
    order = {kind: place for place, kind in enumerate(_FREE, 1)}
    return list(enumerate(sorted(actions, key=lambda action: order.get(_kind(action), 0)), 1))


def draw_menu(
    scene: Scene, actions: Sequence[Action], *, full: bool = True, again: bool = False
) -> Group:
    """The question and its answers.

    Without `full`, the free actions that may interrupt an effect are only named. With `again`, the
    texts of the cards to play have just been shown, and are left out.
    """
    choices = numbered(actions)
    answers = [choice for choice in choices if _kind(choice[1]) not in _FREE]
    free = choices[len(answers) :]
    parts: list[RenderableType] = [_question(scene), draw_choices(scene, answers, again=again)]
    if [_kind(action) for _, action in answers] == ["skip"]:
        parts.append(faint("    As things stand, there is nothing else to choose."))
    # With one way to go on, the free actions are all that there is to decide.
    if free and (full or len(answers) == 1 or scene.table.prompt.kind in _TURN_PROMPTS):
        parts.append(heading("Free actions"))
        for title, group in groupby(free, key=lambda choice: _FREE[_kind(choice[1])]):
            listed = list(group)
            parts.append(_shared(scene, title, listed) if title else draw_choices(scene, listed))
    elif free:
        verbs = dict.fromkeys(action_text(action).split()[0] for _, action in free)
        parts.append(faint(f"Or first a free action: {', '.join(verbs)}. `actions` lists them."))
    return Group(*parts)


def draw_choices(scene: Scene, choices: Sequence[Choice], *, again: bool = False) -> Table:
    """One row for each action: its number, its command, and what it costs and gives."""
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column(justify="right", width=3, style="bold")
    grid.add_column(style="cyan", no_wrap=True, min_width=11)
    grid.add_column(overflow="fold")
    for number, action in choices:
        label = describe_action(action, scene.view)
        about = Text(_title(scene, action, label.title))
        if label.cost:
            about.append(", for ").append(label.cost, "yellow")
        if label.gain and not (again and action.HasField("play_card")):
            about.append(f": {(brief if card_of(action) else terse)(label.gain)}")
        grid.add_row(str(number), action_text(action), Padding(about, (0, 0, 0, 1)))
    return grid


def _title(scene: Scene, action: Action, title: str) -> str:
    """A label's title, without the numbers that the command beside it already gives."""
    if action.HasField("move"):
        return re.sub(r"\d\.\d \((.*?)\)", r"\1", re.sub(r"^Move .*?from", "From", title))
    if action.HasField("choose_probe"):
        owner = action.choose_probe.seat
        return title.replace(f"seat {owner}'s", f"{printable(scene.names[owner])}'s")
    return title.replace(f" ({card_id(card_of(action))})", "")


def _question(scene: Scene) -> RenderableType:
    question = prompt_text(scene.view)
    if len(question) < WIDTH - 5:
        return heading(question)
    return Group(Text("─" * WIDTH, FAINT), Text(question, "bold"))


def _shared(scene: Scene, title: str, choices: Sequence[Choice]) -> Group:
    items = []
    for number, action in choices:
        text = action_text(action)
        if action.HasField("exchange"):
            text = " → ".join(text.split()[1:])
        item = Text.assemble((f"{number:>3}", "bold"), " ", (text, "cyan"))
        if action.HasField("use_corner"):
            item.append(f": {brief(scene.card(action.use_corner.card).corner.text)}")
        items.append(item + " ")
    return Group(faint(f"    {title}"), tiled(items))


def _kind(action: Action) -> str:
    return action.WhichOneof("kind") or ""
