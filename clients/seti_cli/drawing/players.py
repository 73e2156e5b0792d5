"""The players: everyone's resources, and what lies in front of each."""

from collections import Counter
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from seti.v1.catalog_pb2 import CardInfo
from seti.v1.components_pb2 import Species, TracePlace
from seti.v1.state_pb2 import Mission, Player
from seti_cli.drawing.cards import beside_ids, draw_cards
from seti_cli.drawing.scene import Scene, brief, clock_text, marker, terse
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading
from seti_cli.drawing.species import sample_text
from seti_records.names import amount_text, body_name, space_text

_COUNTS = ("vp", "credits", "energy", "publicity", "data", "cards")
_LABEL_WIDTH = 11


def draw_players(scene: Scene, *, full: bool = True) -> Group:
    """Everyone's resources; in full, also what lies in front of the other players."""
    table = scene.table
    rows: list[list[Text | str]] = [list(map(faint, ("", *_COUNTS, "")))]
    for seat, player in enumerate(table.players):
        counts = (player.credits, player.energy, player.publicity, player.data, player.hand_size)
        score = Text(str(player.score), "bold")
        rows.append([scene.player(seat), score, *map(str, counts), _standing(scene, seat)])
    stage = "game over" if table.over else f"round {table.round} of 5"
    parts: list[RenderableType] = [
        heading("Players", stage),
        columns(rows, right=range(1, len(_COUNTS) + 1)),
    ]
    if full:
        parts += [draw_area(scene, s) for s in range(len(table.players)) if s != scene.seat]
    return Group(*parts)


def _standing(scene: Scene, seat: int) -> str:
    table = scene.table
    words = [clock_text(scene.clocks[seat])] if scene.clocks and seat not in scene.notes else []
    if seat in scene.notes:
        words.append(scene.notes[seat])
    elif table.HasField("prompt") and table.prompt.seat == seat:
        words.append("to act")
    elif table.players[seat].passed and not table.over:
        words.append("passed")
    return " ".join(filter(None, words))


def purse(scene: Scene, seat: int) -> str:
    """What a seat can spend, in one line."""
    player, turn = scene.table.players[seat], scene.table.turn
    parts = [
        f"{player.score} vp",
        f"{player.credits} credit{'s' * (player.credits != 1)}",
        f"{player.energy} energy",
        f"{player.publicity} publicity",
        f"{player.data} data",
    ]
    if player.exofossils:
        parts.append(f"{player.exofossils} exofossil{'s' * (player.exofossils != 1)}")
    if turn.seat == seat and turn.move_points:
        parts.append(f"{turn.move_points} move{'s' * (turn.move_points != 1)}")
    return ", ".join(parts)


def draw_area(scene: Scene, seat: int) -> Group:
    """A seat's computer, income, techs and cards in play."""
    player = scene.table.players[seat]
    facts = [[faint(label), fact] for label, fact in _facts(scene, seat, player)]
    parts: list[RenderableType] = [
        heading(scene.player(seat, WIDTH // 2), "you" if seat == scene.seat else ""),
        columns(facts),
        beside_ids(_cards_in_play(scene, player)),
    ]
    if seat == scene.seat and not scene.table.over:
        secrets = scene.view.secrets
        for title, cards in (
            ("Exertian cards that you have played face down:", secrets.exertians_played),
            ("Exertian cards that you hold:", secrets.exertians_held),
        ):
            if cards:
                parts += [faint(title), draw_cards(scene, cards)]
    if player.exertians_revealed:
        parts.append(draw_cards(scene, player.exertians_revealed))
    return Group(*parts)


def draw_hand(scene: Scene) -> Group:
    hand = scene.view.secrets.hand
    return Group(heading("Your hand", "" if hand else "is empty"), draw_cards(scene, hand))


def draw_computer(scene: Scene, player: Player) -> Text:
    """The six top spaces with their rewards, and the techs' lower spaces beneath them."""
    slots = {slot.position: slot for slot in player.tech_slots}
    top, lower = Text(), Text()
    for space in scene.catalog.computer:
        slot = slots.get(space.position)
        reward = space.with_tech if slot else space.reward
        above = _data_space(space.position <= player.computer_data, reward.text)
        below = _data_space(slot.filled, scene.tech(slot.tech).lower.text) if slot else Text()
        width = max(len(above), len(below)) + 1
        top += above + " " * (width - len(above))
        lower += below + " " * (width - len(below))
    top.rstrip()
    lower.rstrip()
    return Text("\n").join([top, lower]) if lower else top


def _data_space(filled: bool, reward: str) -> Text:
    word = "tuck" if "tuck" in reward.lower() else brief(reward).replace("publicity", "pub")
    word = "card" if "card" in word else word
    return Text.assemble(
        ("[", FAINT), "●" if filled else "○", (word and f" {word}", FAINT * filled), ("]", FAINT)
    )


def _facts(scene: Scene, seat: int, player: Player) -> Iterator[tuple[str, Text | str]]:
    room = WIDTH - _LABEL_WIDTH
    yield "computer", draw_computer(scene, player)
    yield "income", _income(scene, player)
    if player.techs:
        yield "techs", flow((scene.tech(tech).name for tech in player.techs), room)
    if record := _record(scene, seat, player):
        yield "done", record
    if seat != scene.seat and player.known_cards:
        known = map(scene.card, player.known_cards)
        yield "in hand", flow((f"{info.id} {info.name}" for info in known), room)
    if scene.table.turn.seat == seat and scene.table.turn.effects:
        lasting = (scene.card(effect.card) for effect in scene.table.turn.effects)
        yield "in effect", flow((f"{info.id} {info.name}" for info in lasting), room)
    if player.exofossils:
        yield "fossils", f"{player.exofossils} exofossil{'s' * (player.exofossils != 1)}"
    for index, capsule in enumerate(player.capsules):
        text = Text.assemble(marker(seat, capsule=True), f" {capsule.id}")
        text += f" at {space_text(capsule.space)}"
        if seat == scene.seat:
            text += f", holding {sample_text(scene, scene.view.secrets.capsules[index])}"
        yield "capsule", text
    for message in player.messages:
        if not message.card:
            yield "message", f"the tile arrives at {message.arrives_at} vp"
    if player.exertians_held or player.exertians_played:
        cards = f"{player.exertians_played} cards played, {player.exertians_held} held"
        yield "Exertian", f"{cards}; danger {_board_danger(scene, seat)} on the board"


def _income(scene: Scene, player: Player) -> str:
    income = Counter({e.gain.resource: e.gain.count for e in scene.catalog.base_income.effects})
    income.update(scene.card(card).income for card in player.tucked)
    return ", ".join(amount_text(resource, count) for resource, count in income.items())


def _record(scene: Scene, seat: int, player: Player) -> str:
    """What gold tiles and cards count, and is not to be seen at a glance elsewhere."""
    table = scene.table
    traces = [t for alien in table.aliens for t in alien.traces if t.HasField("seat")]
    counts = {
        "mission": len(player.completed_missions),
        "sector win": sum(list(sector.wins).count(seat) for sector in table.sectors),
        "trace": sum(trace.seat == seat for trace in traces),
    }
    return ", ".join(f"{n} {thing}{'s' * (n != 1)}" for thing, n in counts.items() if n)


def _board_danger(scene: Scene, seat: int) -> int:
    alien = next(a for a in scene.table.aliens if a.species == Species.SPECIES_EXERTIANS)
    info = next(i for i in scene.catalog.species if i.species == alien.species)
    danger = {(space.colour, space.space): space.danger for space in info.spaces}
    on_board = (t for t in alien.traces if t.place == TracePlace.TRACE_PLACE_BOARD)
    return sum(danger[trace.colour, trace.space] for trace in on_board if trace.seat == seat)


def _cards_in_play(scene: Scene, player: Player) -> Iterator[tuple[CardInfo, Text]]:
    def entry(card: int, text: Text | str) -> tuple[CardInfo, Text]:
        return scene.card(card), Text.assemble(
            (scene.card(card).name, "bold"), (" · ", FAINT), text
        )

    for mission in player.missions:
        yield entry(mission.card, _mission(scene.card(mission.card), mission))
    for message in player.messages:
        if message.card:
            reward = terse(scene.card(message.card).reward.text)
            yield entry(message.card, f"arrives at {message.arrives_at} vp: {reward}")
    for card in player.end_game_cards:
        yield entry(card, f"at the end: {brief(scene.card(card).scoring)}")


def _mission(info: CardInfo, mission: Mission) -> Text:
    if info.destination:
        return Text(f"bring a capsule to {body_name(info.destination)}: {terse(info.reward.text)}")
    if not info.spaces:
        return Text(f"once {info.condition}: {terse(info.reward.text)}")
    by_trigger: dict[str, Text] = {}
    for number, space in enumerate(info.spaces, 1):
        line = by_trigger.setdefault(space.trigger, Text(f"when {space.trigger}:"))
        reward = terse(space.reward.text)
        line += faint(f" ✓ {reward}") if number in mission.covered else f" ○ {reward}"
        by_trigger[space.trigger] = line
    lines = list(by_trigger.values())
    return lines[0] if len(lines) == 1 else Text("\n").join([Text("each once"), *lines])
