"""What lies in front of one player: computer, income, techs, cards in play and hand."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from seti.v1.catalog_pb2 import CardInfo, Reward
from seti.v1.components_pb2 import Resource, Species
from seti.v1.state_pb2 import Mission, Player
from seti_cli.drawing.cards import beside_ids, draw_cards, progress
from seti_cli.drawing.scene import Scene, marker
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading, padded, styled
from seti_text.language import N_, _, ngettext, pgettext
from seti_text.names import amount_text, body_name, space_text
from seti_text.rewards import short_reward, shortest_reward

LINE_WIDTH = WIDTH - 11
"""The room beside a label."""


def draw_area(scene: Scene, seat: int) -> Group:
    """A seat's computer, income, techs and cards in play."""
    player = scene.table.players[seat]
    lines = [[faint(label), line] for label, line in _lines(scene, seat, player)]
    parts: list[RenderableType] = [
        heading(
            scene.player(seat, WIDTH // 2), pgettext("label", "you") if seat == scene.seat else ""
        ),
        columns(lines),
        beside_ids(_cards_in_play(scene, seat, player)),
    ]
    if seat == scene.seat and not scene.table.over:
        secrets = scene.view.secrets
        for title, cards in (
            (_("Exertian cards that you have played face down:"), secrets.exertians_played),
            (_("Exertian cards that you hold:"), secrets.exertians_held),
        ):
            if cards:
                parts += [faint(title), draw_cards(scene, cards)]
    if player.exertians_revealed:
        parts.append(draw_cards(scene, player.exertians_revealed))
    return Group(*parts)


def draw_hand(scene: Scene) -> Group:
    hand = scene.view.secrets.hand
    return Group(heading(_("Your hand"), "" if hand else _("no cards")), draw_cards(scene, hand))


def draw_computer(scene: Scene, player: Player) -> Text:
    """The six top spaces with their rewards, and the techs' lower spaces beneath them."""
    slots = {slot.position: slot for slot in player.tech_slots}
    top, lower = Text(), Text()
    for space in scene.catalog.computer:
        slot = slots.get(space.position)
        reward = space.with_tech if slot else space.reward
        above = data_space(space.position <= player.computer_data, reward)
        below = data_space(slot.filled, scene.tech(slot.tech).lower) if slot else Text()
        width = max(above.cell_len, below.cell_len) + 1
        top += padded(above, width)
        lower += padded(below, width)
    top.rstrip()
    lower.rstrip()
    return Text("\n").join([top, lower]) if lower else top


def data_space(filled: bool, reward: Reward) -> Text:
    word = shortest_reward(reward)
    return Text.assemble(
        ("[", FAINT), "●" if filled else "○", (word and f" {word}", FAINT * filled), ("]", FAINT)
    )


def _lines(scene: Scene, seat: int, player: Player) -> Iterator[tuple[str, Text | str]]:
    yield pgettext("label", "computer"), draw_computer(scene, player)
    if income := [amount_text(it.resource, it.count) for it in scene.standing(seat).income]:
        yield pgettext("label", "income"), ", ".join(income)
    if techs := [scene.tech(tech).name for tech in player.techs]:
        yield pgettext("label", "techs"), flow(techs, LINE_WIDTH)
    if record := _record(scene, seat, player):
        yield pgettext("label", "done"), record
    if seat != scene.seat and player.known_cards:
        yield pgettext("label", "in hand"), _card_names(scene, player.known_cards)
    if scene.table.turn.seat == seat and (lasting := [e.card for e in scene.table.turn.effects]):
        yield pgettext("label", "in effect"), _card_names(scene, lasting)
    yield from alien_lines(scene, seat)


def _card_names(scene: Scene, cards: Iterable[int]) -> Text:
    return flow((f"{info.id} {info.name}" for info in map(scene.card, cards)), LINE_WIDTH)


def alien_lines(scene: Scene, seat: int) -> Iterator[tuple[str, Text | str]]:
    """What a seat has from the species, each with its label."""
    player = scene.table.players[seat]
    if fossils := player.exofossils:
        yield pgettext("label", "fossils"), amount_text(Resource.RESOURCE_EXOFOSSIL, fossils)
    for index, capsule in enumerate(player.capsules):
        piece = Text.assemble(marker(seat, capsule=True), f" {capsule.id}")
        values: dict[str, Text | str] = {"capsule": piece, "space": space_text(capsule.space)}
        message = N_("{capsule} at {space}")
        if seat == scene.seat:
            values["sample"] = short_reward(scene.index.samples[scene.view.secrets.capsules[index]])
            message = N_("{capsule} at {space}, holding {sample}")
        yield pgettext("label", "capsule"), styled(message, **values)
    for score in (tile.arrives_at for tile in player.messages if not tile.card):
        yield pgettext("label", "message"), _("the tile arrives at {score} vp", score=score)
    if any(alien.species == Species.SPECIES_EXERTIANS for alien in scene.table.aliens):
        yield "Exertian", _exertians(scene, seat, player)


def _exertians(scene: Scene, seat: int, player: Player) -> str:
    cards = _(
        "{played} played, {held} held", played=player.exertians_played, held=player.exertians_held
    )
    if not scene.facts.seats:
        return cards
    danger = scene.standing(seat).danger
    if player.exertians_played and seat != scene.seat and not scene.table.over:
        return _("{cards}; danger {danger} and what is face down", cards=cards, danger=danger)
    return _("{things}; danger {danger}", things=cards, danger=danger)


def _record(scene: Scene, seat: int, player: Player) -> str:
    """What gold tiles and cards count, and is not to be seen at a glance elsewhere."""
    table = scene.table
    missions = len(player.completed_missions)
    wins = sum(list(sector.wins).count(seat) for sector in table.sectors)
    traces = sum(t.HasField("seat") and t.seat == seat for a in table.aliens for t in a.traces)
    counts = [
        missions and ngettext("{count} mission", "{count} missions", missions),
        wins and ngettext("{count} sector win", "{count} sector wins", wins),
        traces and ngettext("{count} trace", "{count} traces", traces),
    ]
    return ", ".join(str(count) for count in counts if count)


def _cards_in_play(scene: Scene, seat: int, player: Player) -> Iterator[tuple[str, Text]]:
    def entry(card: int, text: Text | str) -> tuple[str, Text]:
        return scene.card(card).id, Text.assemble(
            (scene.card(card).name, "bold"), (" · ", FAINT), text
        )

    for mission in player.missions:
        near = progress(scene.standing(seat).missions, mission.card)
        yield entry(mission.card, _mission(scene.card(mission.card), mission, near))
    for message in player.messages:
        if message.card:
            reward = short_reward(scene.card(message.card).reward)
            arrival = _("arrives at {score} vp: {reward}", score=message.arrives_at, reward=reward)
            yield entry(message.card, arrival)
    for card in player.end_game_cards:
        yield entry(card, _("at the end: {scoring}", scoring=scene.card(card).scoring))


def _mission(info: CardInfo, mission: Mission, near: Text) -> Text:
    if not info.spaces:
        values: dict[str, Text | str] = {"progress": near, "reward": short_reward(info.reward)}
        if info.destination:
            message = N_("bring a capsule to {planet}{progress}: {reward}")
            return styled(message, planet=body_name(info.destination), **values)
        return styled(
            N_("once {condition}{progress}: {reward}"), condition=info.condition, **values
        )
    by_trigger: dict[str, Text] = {}
    for number, space in enumerate(info.spaces, 1):
        line = by_trigger.setdefault(
            space.trigger, Text(_("when {trigger}:", trigger=space.trigger))
        )
        reward = short_reward(space.reward)
        line += faint(f" ✓ {reward}") if number in mission.covered else f" ○ {reward}"
        by_trigger[space.trigger] = line
    lines = list(by_trigger.values())
    return (
        lines[0] + near
        if len(lines) == 1
        else Text("\n").join([Text(_("each once")) + near, *lines])
    )
