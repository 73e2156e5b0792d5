"""The solo game: the rival's board and cards, and the player's objectives."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from seti.v1.catalog_pb2 import ObjectiveInfo
from seti.v1.components_pb2 import Side
from seti.v1.solo_pb2 import Objective
from seti_cli.drawing.cards import beside_ids, count_of
from seti_cli.drawing.player_area import LINE_WIDTH, alien_lines, data_space
from seti_cli.drawing.scene import Scene, marker
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading
from seti_engine import RIVAL_SEAT
from seti_text.language import _, ngettext, pgettext
from seti_text.names import tech_kind_name


def draw_solo(scene: Scene, *, full: bool = True) -> Group:
    """In full, also the techs on the rival's track, and the cards known to be in its deck."""
    solo = scene.table.solo
    if not scene.is_solo:
        return Group(_("Only a solo game has a rival."))
    stars = ngettext("{count} star", "{count} stars", scene.table.rules.solo)
    parts: list[RenderableType] = [
        heading(scene.player(RIVAL_SEAT, WIDTH // 2), stars),
        columns([faint(label), line] for label, line in _board(scene, full)),
    ]
    if full and solo.known_cards:
        parts += [faint(_("Cards known to be in its deck:")), _cards(scene, solo.known_cards)]
    if solo.last_card:
        parts += [faint(_("Its last card:")), _cards(scene, [solo.last_card], solo.last_action)]
    return Group(*parts, draw_objectives(scene))


def _board(scene: Scene, full: bool) -> Iterator[tuple[str, Text | str]]:
    solo, player = scene.table.solo, scene.table.players[RIVAL_SEAT]
    yield pgettext("label", "progress"), _track(scene, full)
    if tech := scene.facts.solo.next_tech:
        yield pgettext("label", "next tech"), scene.tech(tech).name
    spaces = scene.catalog.solo.computer
    computer = (data_space(each.position <= player.computer_data, each.reward) for each in spaces)
    yield pgettext("label", "computer"), flow(computer, LINE_WIDTH, gap=" ")
    if solo.techs:
        yield pgettext("label", "techs"), ", ".join(map(tech_kind_name, solo.techs))
    deck = _(
        "{left} left, {played} played; advanced cards in reserve: {reserve}",
        left=solo.deck_size,
        played=len(solo.played),
        reserve=solo.reserve_size,
    )
    yield pgettext("label", "deck"), deck
    yield from alien_lines(scene, RIVAL_SEAT)


def _track(scene: Scene, full: bool) -> Text:
    here = scene.table.solo.progress
    track = scene.catalog.solo.difficulties[scene.table.rules.solo - 1].track
    spaces = [marker(RIVAL_SEAT) if at == here else faint("○") for at in range(1, len(track) + 1)]
    note = _("{space} of {spaces}; each lap adds a card", space=here, spaces=len(track))
    line = Text.assemble(*spaces, " ", note)
    if not full:
        return line
    techs = (
        Text.assemble((str(at), "bold"), " ", (scene.tech(tech).name, "" if at == here else FAINT))
        for at, tech in enumerate(track, 1)
    )
    return line + "\n" + flow(techs, LINE_WIDTH)


def _cards(scene: Scene, cards: Iterable[int], taken: int = 0) -> Table:
    """Each card's id and arrow beside its actions. If one was `taken`, the others are faint."""
    rows: list[list[Text | str]] = []
    for card in (scene.catalog.solo.action_cards[number - 1] for number in cards):
        title = Text(f"{card.id:>5} {'←' if card.arrow == Side.SIDE_LEFT else '→'}", "bold")
        for number, action in enumerate(card.actions, 1):
            text = faint(action.text) if taken not in (0, number) else action.text
            rows.append([title if number == 1 else "", "✓" if number == taken else "-", text])
    return columns(rows)


def draw_objectives(scene: Scene) -> Group:
    """Nothing at the difficulty that has none."""
    solo, facts = scene.table.solo, scene.facts.solo
    if not (solo.objectives or solo.pile or solo.spent):
        return Group()
    note = _("{pile} to spend, {stack} face down", pile=len(solo.pile), stack=solo.stack_size)
    infos = scene.catalog.solo.objectives
    tiles = ((infos[each.objective - 1], each) for each in solo.objectives)
    parts: list[RenderableType] = [
        heading(_("Objectives"), note),
        beside_ids((info.id, _tasks(scene, info, each)) for info, each in tiles),
    ]
    if facts.due:
        due = _(
            "Due when this round ends: {due}. Still missing: {missing}.",
            due=facts.due,
            missing=facts.missing,
        )
        parts.append(Text(due, "yellow" if facts.missing else FAINT))
    return Group(*parts)


def _tasks(scene: Scene, info: ObjectiveInfo, objective: Objective) -> Text:
    facts = (each for each in scene.facts.solo.objectives if each.objective == info.objective)
    progress = {at: task for each in facts for at, task in enumerate(each.tasks, 1)}
    tasks = []
    for number, task in enumerate(info.tasks, 1):
        if number in objective.marked:
            tasks.append(faint(f"✓ {task.text}"))
        elif (near := progress.get(number)) and near.need > 1:
            tasks.append(Text(f"○ {task.text}") + count_of(near.have, near.need))
        else:
            tasks.append(Text(f"○ {task.text}"))
    return flow(tasks, LINE_WIDTH)
