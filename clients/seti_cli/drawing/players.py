"""The players: everyone's resources, and what lies in front of each."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from seti.v1.catalog_pb2 import CardInfo, Reward
from seti.v1.components_pb2 import Resource, Species
from seti.v1.state_pb2 import Mission, Player
from seti_cli.drawing.cards import beside_ids, draw_cards, progress
from seti_cli.drawing.scene import Scene, clock_text, marker
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading
from seti_text.names import amount_text, body_name, space_text
from seti_text.rewards import short_reward, shortest_reward

_COUNTS = ("vp", "final", "credits", "energy", "pub", "data", "cards")
_LABEL_WIDTH = 11


def draw_players(scene: Scene, *, full: bool = True) -> Group:
    """Everyone's resources; in full, also what lies in front of the other players."""
    table = scene.table
    rows: list[list[Text | str]] = [list(map(faint, ("", *_COUNTS, "")))]
    for seat, player in enumerate(table.players):
        counts = (player.credits, player.energy, player.publicity, player.data, player.hand_size)
        score = Text(str(player.score), "bold")
        rows.append(
            [
                scene.player(seat),
                score,
                _projection(scene, seat),
                *map(str, counts),
                _status(scene, seat),
            ]
        )
    rounds = f"round {table.round} of {scene.catalog.figures.rounds}"
    stage = "game over" if table.over else f"{rounds}; final: the vp if the game ended now"
    parts: list[RenderableType] = [
        heading("Players", stage),
        columns(rows, right=range(1, len(_COUNTS) + 1)),
    ]
    if full:
        parts += [draw_area(scene, s) for s in range(len(table.players)) if s != scene.seat]
    return Group(*parts)


def _projection(scene: Scene, seat: int) -> str:
    if not scene.facts.seats:
        return ""
    standing = scene.standing(seat)
    return f"{standing.projected_score}{'' if standing.projection_is_exact else '?'}"


def _status(scene: Scene, seat: int) -> str:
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
    always: dict[int, int] = {
        Resource.RESOURCE_CREDIT: player.credits,
        Resource.RESOURCE_ENERGY: player.energy,
        Resource.RESOURCE_PUBLICITY: player.publicity,
        Resource.RESOURCE_DATA: player.data,
    }
    if_any: dict[int, int] = {
        Resource.RESOURCE_EXOFOSSIL: player.exofossils,
        Resource.RESOURCE_MOVE: turn.move_points if turn.seat == seat else 0,
    }
    held = always | {resource: count for resource, count in if_any.items() if count}
    return ", ".join([f"{player.score} vp", *(amount_text(*each) for each in held.items())])


def draw_area(scene: Scene, seat: int) -> Group:
    """A seat's computer, income, techs and cards in play."""
    player = scene.table.players[seat]
    lines = [[faint(label), line] for label, line in _lines(scene, seat, player)]
    parts: list[RenderableType] = [
        heading(scene.player(seat, WIDTH // 2), "you" if seat == scene.seat else ""),
        columns(lines),
        beside_ids(_cards_in_play(scene, seat, player)),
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
        above = _data_space(space.position <= player.computer_data, reward)
        below = _data_space(slot.filled, scene.tech(slot.tech).lower) if slot else Text()
        width = max(len(above), len(below)) + 1
        top += above + " " * (width - len(above))
        lower += below + " " * (width - len(below))
    top.rstrip()
    lower.rstrip()
    return Text("\n").join([top, lower]) if lower else top


def _data_space(filled: bool, reward: Reward) -> Text:
    word = shortest_reward(reward)
    return Text.assemble(
        ("[", FAINT), "●" if filled else "○", (word and f" {word}", FAINT * filled), ("]", FAINT)
    )


def _lines(scene: Scene, seat: int, player: Player) -> Iterator[tuple[str, Text | str]]:
    room = WIDTH - _LABEL_WIDTH
    yield "computer", draw_computer(scene, player)
    standing = scene.standing(seat)
    if standing.income:
        yield "income", ", ".join(amount_text(it.resource, it.count) for it in standing.income)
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
        yield "fossils", amount_text(Resource.RESOURCE_EXOFOSSIL, player.exofossils)
    for index, capsule in enumerate(player.capsules):
        text = Text.assemble(marker(seat, capsule=True), f" {capsule.id}")
        text += f" at {space_text(capsule.space)}"
        if seat == scene.seat:
            sample = scene.index.samples[scene.view.secrets.capsules[index]]
            text += f", holding {short_reward(sample)}"
        yield "capsule", text
    for message in player.messages:
        if not message.card:
            yield "message", f"the tile arrives at {message.arrives_at} vp"
    if any(alien.species == Species.SPECIES_EXERTIANS for alien in scene.table.aliens):
        cards = f"{player.exertians_played} played, {player.exertians_held} held"
        unseen = player.exertians_played and seat != scene.seat and not scene.table.over
        danger = f"; danger {standing.danger}{' and what is face down' if unseen else ''}"
        yield "Exertian", cards + (danger if scene.facts.seats else "")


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


def _cards_in_play(scene: Scene, seat: int, player: Player) -> Iterator[tuple[CardInfo, Text]]:
    def entry(card: int, text: Text | str) -> tuple[CardInfo, Text]:
        return scene.card(card), Text.assemble(
            (scene.card(card).name, "bold"), (" · ", FAINT), text
        )

    for mission in player.missions:
        near = progress(scene.standing(seat).missions, mission.card)
        yield entry(mission.card, _mission(scene.card(mission.card), mission, near))
    for message in player.messages:
        if message.card:
            reward = short_reward(scene.card(message.card).reward)
            yield entry(message.card, f"arrives at {message.arrives_at} vp: {reward}")
    for card in player.end_game_cards:
        yield entry(card, f"at the end: {scene.card(card).scoring}")


def _mission(info: CardInfo, mission: Mission, near: Text) -> Text:
    if not info.spaces:
        goal = f"once {info.condition}"
        if info.destination:
            goal = f"bring a capsule to {body_name(info.destination)}"
        return Text.assemble(goal, near, f": {short_reward(info.reward)}")
    by_trigger: dict[str, Text] = {}
    for number, space in enumerate(info.spaces, 1):
        line = by_trigger.setdefault(space.trigger, Text(f"when {space.trigger}:"))
        reward = short_reward(space.reward)
        line += faint(f" ✓ {reward}") if number in mission.covered else f" ○ {reward}"
        by_trigger[space.trigger] = line
    lines = list(by_trigger.values())
    return (
        lines[0] + near if len(lines) == 1 else Text("\n").join([Text("each once") + near, *lines])
    )
