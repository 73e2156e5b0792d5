"""The two species: their discovery spaces and, once discovered, their boards."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from seti.v1.catalog_pb2 import AlienSpaceInfo, SpeciesInfo
from seti.v1.components_pb2 import Body, Resource, Side, Species, Trace, TraceColour, TracePlace
from seti.v1.state_pb2 import Alien
from seti_cli.drawing.boards import tile_slots
from seti_cli.drawing.cards import draw_cards
from seti_cli.drawing.scene import Scene, marker, trace_colour
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading, padded, styled
from seti_text.language import N_, _
from seti_text.names import amount_text, body_name, side_name
from seti_text.prose import listed
from seti_text.rewards import short_amount, short_reward

_COLOURS = (
    TraceColour.TRACE_COLOUR_PINK,
    TraceColour.TRACE_COLOUR_YELLOW,
    TraceColour.TRACE_COLOUR_BLUE,
)
_SIDES = (Side.SIDE_LEFT, Side.SIDE_RIGHT)


def draw_species(scene: Scene, *, full: bool = True) -> Group:
    waiting = zip(
        scene.table.neutral_markers, scene.catalog.figures.neutral_milestones, strict=True
    )
    neutral = ", ".join(
        _("{count} at {score} vp", count=count, score=score) for count, score in waiting if count
    )
    note = _("discovery + overflow")
    if neutral:
        note = _("discovery + overflow; neutral (N): {markers}", markers=neutral)
    parts: list[RenderableType] = [heading(_("Species"), note)]
    for side, alien in enumerate(scene.table.aliens):
        info = scene.index.species.get(alien.species)
        parts.append(_discovery(scene, side, alien, info))
        if info is None:
            continue
        if full:
            parts += [faint(info.text), _board(scene, alien, info)]
        elif any(trace.place == TracePlace.TRACE_PLACE_BOARD for trace in alien.traces):
            parts.append(columns([["", _board_in_brief(alien)]]))
        parts.append(columns(["", line] for line in _tokens(scene, alien)))
        if alien.face_up_card:
            parts.append(draw_cards(scene, [alien.face_up_card], texts=full))
    return Group(*parts)


def _discovery(scene: Scene, side: int, alien: Alien, info: SpeciesInfo | None) -> Text:
    name = Text(info.name, "bold") if info else _("face down")
    line = padded(side_name(_SIDES[side]), 6) + padded(name, 12)
    for colour in _COLOURS:
        found = _markers(alien, colour, TracePlace.TRACE_PLACE_DISCOVERY) or Text("○")
        overflow = _markers(alien, colour, TracePlace.TRACE_PLACE_OVERFLOW)
        line += Text.assemble(
            " ", trace_colour(colour), " ", found, "+" if overflow else "", overflow
        )
        line += " "
    if info is None:
        line += Text(" ") + faint(
            _("each {reward}", reward=short_reward(scene.catalog.discovery_rewards[side]))
        )
    return line


def _markers(alien: Alien, colour: int, place: int, space: int = 0) -> Text:
    here = [t for t in alien.traces if (t.colour, t.place, t.space) == (colour, place, space)]
    return Text().join(map(_marker, here))


def _marker(trace: Trace) -> Text:
    return marker(trace.seat) if trace.HasField("seat") else Text.assemble(("N", "reverse"))


def _board(scene: Scene, alien: Alien, info: SpeciesInfo) -> Table:
    """The three columns side by side, with their bottom spaces at the bottom."""
    board = Table.grid(padding=(0, 1, 0, 0))
    board.add_column(style=FAINT)
    for _colour in _COLOURS:
        board.add_column(width=(WIDTH - 5) // len(_COLOURS), overflow="fold")
    board.add_row("", *map(trace_colour, _COLOURS))
    spaces = {(space.colour, space.space): space for space in info.spaces}
    for height in range(max(space.space for space in info.spaces), 0, -1):
        row = [spaces.get((colour, height)) for colour in _COLOURS]
        cells = [_space(scene, alien, space) if space else Text() for space in row]
        if any(cells):
            board.add_row(str(height), *cells)
    return board


def _space(scene: Scene, alien: Alien, space: AlienSpaceInfo) -> Text:
    reward = short_reward(space.reward)
    if space.sample_space:
        samples = scene.table.mascamites.board
        if space.sample_space > len(samples):
            return Text()
        reward = _sample(scene, samples[space.sample_space - 1])
    if space.cost.count:
        reward = f"{amount_text(space.cost.resource, space.cost.count)} → {reward}"
    if space.repeatable:
        reward = _("{reward} (any number)", reward=reward)
    if space.danger:
        reward = _("{things}; danger {danger}", things=reward, danger=space.danger)
    here = _markers(alien, space.colour, TracePlace.TRACE_PLACE_BOARD, space.space)
    closed = bool(here) and not space.repeatable
    return Text.assemble(here or "○", " ", (reward, FAINT if closed else ""))


def _board_in_brief(alien: Alien) -> Text:
    items = []
    for colour in _COLOURS:
        marked = sorted({t.space for t in alien.traces if t.colour == colour and t.space})
        spaces = [
            Text.assemble(f" {space}", _markers(alien, colour, TracePlace.TRACE_PLACE_BOARD, space))
            for space in marked
        ]
        if spaces:
            items.append(Text.assemble(trace_colour(colour), *spaces))
    return flow([faint(_("board:")), *items], WIDTH - 3)


def _sample(scene: Scene, sample: int) -> str:
    return short_reward(scene.index.samples[sample])


def _tokens(scene: Scene, alien: Alien) -> Iterator[Text | str]:
    """What a species has put on the table besides its board."""
    table = scene.table
    match alien.species:
        case Species.SPECIES_MASCAMITES:
            yield _samples(scene, Body.BODY_JUPITER, table.mascamites.samples_at_jupiter)
            yield _samples(scene, Body.BODY_SATURN, table.mascamites.samples_at_saturn)
        case Species.SPECIES_ANOMALIES:
            yield from _anomalies(scene)
        case Species.SPECIES_OUMUAMUA:
            points = listed(map(str, scene.catalog.oumuamua_slot_points))
            scoring = faint(_("slots score {points} vp", points=points))
            yield styled(N_("tile: {slots}  {scoring}"), slots=tile_slots(scene), scoring=scoring)
        case Species.SPECIES_CENTAURIANS:
            rewards = enumerate(scene.catalog.message_rewards, 1)
            free = [short_reward(r) for at, r in rewards if at not in table.taken_message_rewards]
            left = _("message rewards left: {rewards}", rewards="; ".join(free))
            yield left if free else _("no message reward is left")
        case Species.SPECIES_EXERTIANS:
            prices = zip(
                table.exertian_milestones, scene.catalog.figures.exertian_prices, strict=True
            )
            chances = listed(_milestone(*each) for each in prices)
            yield _("a card may be played {chances}", chances=chances)
    if alien.face_up_card:
        yield _("cards in the deck: {count}; face up:", count=alien.deck_size)
    elif alien.species != Species.SPECIES_EXERTIANS:
        yield _("cards in the deck: {count}", count=alien.deck_size)


def _milestone(score: int, credits: int) -> str:
    if not credits:
        return _("at {score} vp", score=score)
    price = amount_text(Resource.RESOURCE_CREDIT, credits)
    return _("for {price} at {score} vp", price=price, score=score)


def _samples(scene: Scene, planet: Body.ValueType, count: int) -> str:
    sightings = [*scene.table.mascamites.sightings, *scene.view.secrets.sightings]
    seen = {s.sample for s in sightings if s.planet == planet}
    seen -= {*scene.table.mascamites.board, *scene.view.secrets.capsules}
    known = "; ".join(_sample(scene, sample) for sample in sorted(seen))
    line = _("samples at {planet}: {count}", planet=body_name(planet), count=count)
    return (
        _("{samples} (seen there: {rewards})", samples=line, rewards=known)
        if known and count
        else line
    )


def _anomalies(scene: Scene) -> Iterator[Text]:
    rewards = {token.colour: token.reward for token in scene.table.anomalies}
    for anomaly in scene.facts.anomalies:
        message = N_("in {count} rotations: {reward} for the leader of {colour}, now {leader}")
        if anomaly.rotations == 1:
            message = N_("next rotation: {reward} for the leader of {colour}, now {leader}")
        yield styled(
            message,
            count=str(anomaly.rotations),
            reward=short_amount(rewards[anomaly.colour]),
            colour=trace_colour(anomaly.colour),
            leader=marker(anomaly.leader) if anomaly.HasField("leader") else _("nobody"),
        )
