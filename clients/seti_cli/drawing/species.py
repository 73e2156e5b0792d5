"""The two species: their discovery spaces and, once discovered, their boards."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from seti.v1.catalog_pb2 import AlienSpaceInfo, SpeciesInfo
from seti.v1.components_pb2 import Body, Species, Trace, TraceColour, TracePlace
from seti.v1.state_pb2 import Alien
from seti_cli.drawing.boards import tile_slots
from seti_cli.drawing.cards import draw_cards
from seti_cli.drawing.scene import Scene, inked, marker, terse, trace_colour
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading
from seti_records.names import amount_text, body_name
from seti_records.prose import listed

_COLOURS = (
    TraceColour.TRACE_COLOUR_PINK,
    TraceColour.TRACE_COLOUR_YELLOW,
    TraceColour.TRACE_COLOUR_BLUE,
)
_SIDES = ("left", "right")
_NEUTRAL_SCORES = (20, 30)


def draw_species(scene: Scene, *, full: bool = True) -> Group:
    waiting = zip(scene.table.neutral_markers, _NEUTRAL_SCORES, strict=True)
    neutral = ", ".join(f"{count} at {score} vp" for count, score in waiting if count)
    note = "discovery + overflow" + (f"; neutral (N): {neutral}" if neutral else "")
    parts: list[RenderableType] = [heading("Species", note)]
    for side, alien in enumerate(scene.table.aliens):
        info = next((i for i in scene.catalog.species if i.species == alien.species), None)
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
    line = Text.assemble(f"{_SIDES[side]:<6}", (info.name, "bold") if info else "face down")
    line.pad_right(18 - len(line))
    for colour in _COLOURS:
        found = _markers(alien, colour, TracePlace.TRACE_PLACE_DISCOVERY) or Text("○")
        overflow = _markers(alien, colour, TracePlace.TRACE_PLACE_OVERFLOW)
        line += Text.assemble(" ", _colour(colour), " ", found, "+" if overflow else "", overflow)
        line += " "
    if info is None:
        line += faint(f" each {terse(scene.catalog.discovery_rewards[side].text)}")
    return line


def _colour(colour: TraceColour.ValueType) -> Text:
    return inked(trace_colour(colour), trace_colour(colour))


def _markers(alien: Alien, colour: int, place: int, space: int = 0) -> Text:
    here = [t for t in alien.traces if (t.colour, t.place, t.space) == (colour, place, space)]
    return Text().join(map(_marker, here))


def _marker(trace: Trace) -> Text:
    return marker(trace.seat) if trace.HasField("seat") else Text.assemble(("N", "reverse"))


def _board(scene: Scene, alien: Alien, info: SpeciesInfo) -> Table:
    """The three columns side by side, with their bottom spaces at the bottom."""
    board = Table.grid(padding=(0, 1, 0, 0))
    board.add_column(style=FAINT)
    for _ in _COLOURS:
        board.add_column(width=(WIDTH - 5) // len(_COLOURS), overflow="fold")
    board.add_row("", *map(_colour, _COLOURS))
    spaces = {(space.colour, space.space): space for space in info.spaces}
    for height in range(max(space.space for space in info.spaces), 0, -1):
        row = [spaces.get((colour, height)) for colour in _COLOURS]
        cells = [_space(scene, alien, space) if space else Text() for space in row]
        if any(cells):
            board.add_row(str(height), *cells)
    return board


def _space(scene: Scene, alien: Alien, space: AlienSpaceInfo) -> Text:
    reward = space.reward.text
    if space.sample_space:
        samples = scene.table.mascamites.board
        if space.sample_space > len(samples):
            return Text()
        reward = sample_text(scene, samples[space.sample_space - 1])
    if space.cost.count:
        reward = f"{amount_text(space.cost.resource, space.cost.count)} → {reward}"
    reward += " (any number)" if space.repeatable else ""
    reward += f"; danger {space.danger}" if space.danger else ""
    here = _markers(alien, space.colour, TracePlace.TRACE_PLACE_BOARD, space.space)
    closed = bool(here) and not space.repeatable
    return Text.assemble(here or "○", " ", (terse(reward), FAINT if closed else ""))


def _board_in_brief(alien: Alien) -> Text:
    items = []
    for colour in _COLOURS:
        marked = sorted({t.space for t in alien.traces if t.colour == colour and t.space})
        spaces = [
            Text.assemble(f" {space}", _markers(alien, colour, TracePlace.TRACE_PLACE_BOARD, space))
            for space in marked
        ]
        if spaces:
            items.append(Text.assemble(_colour(colour), *spaces))
    return flow([faint("board:"), *items], WIDTH - 3)


def sample_text(scene: Scene, sample: int) -> str:
    return terse(next(info.reward.text for info in scene.catalog.samples if info.sample == sample))


def _tokens(scene: Scene, alien: Alien) -> Iterator[Text | str]:
    """What a species has put on the table besides its board."""
    table = scene.table
    match alien.species:
        case Species.SPECIES_MASCAMITES:
            yield _samples(scene, Body.BODY_JUPITER, table.mascamites.samples_at_jupiter)
            yield _samples(scene, Body.BODY_SATURN, table.mascamites.samples_at_saturn)
        case Species.SPECIES_ANOMALIES:
            yield from _anomalies(scene, alien.traces)
        case Species.SPECIES_OUMUAMUA:
            points = listed(map(str, scene.catalog.oumuamua_slot_points))
            yield Text.assemble("tile: ", tile_slots(scene), faint(f"  slots score {points} vp"))
        case Species.SPECIES_CENTAURIANS:
            rewards = enumerate(scene.catalog.message_rewards, 1)
            free = [terse(r.text) for at, r in rewards if at not in table.taken_message_rewards]
            yield f"message rewards left: {'; '.join(free) or 'none'}"
        case Species.SPECIES_EXERTIANS:
            first, second = table.exertian_milestones
            yield f"a card may be played at {first} vp, and for 1 credit at {second} vp"
    if alien.species != Species.SPECIES_EXERTIANS:
        yield f"cards in the deck: {alien.deck_size}" + ("; face up:" if alien.face_up_card else "")


def _samples(scene: Scene, planet: Body.ValueType, count: int) -> str:
    sightings = [*scene.table.mascamites.sightings, *scene.view.secrets.sightings]
    seen = {s.sample for s in sightings if s.planet == planet}
    seen -= {*scene.table.mascamites.board, *scene.view.secrets.capsules}
    known = "; ".join(sample_text(scene, sample) for sample in sorted(seen))
    line = f"samples at {body_name(planet)}: {count}"
    return f"{line} (seen there: {known})" if known and count else line


def _anomalies(scene: Scene, traces: Sequence[Trace]) -> Iterator[Text]:
    earth = scene.table.solar_system.offsets[0]
    for anomaly in sorted(scene.table.anomalies, key=lambda a: (a.sector - earth - 1) % 8):
        column = [t for t in traces if t.colour == anomaly.colour and t.space]
        # Of several markers on the top space, the latest leads.
        leader = max(reversed(column), key=lambda trace: trace.space, default=None)
        turns = (anomaly.sector - earth - 1) % 8 + 1
        yield Text.assemble(
            "next rotation: " if turns == 1 else f"in {turns} rotations: ",
            terse(amount_text(anomaly.reward.resource, anomaly.reward.count)),
            " for the leader of ",
            _colour(anomaly.colour),
            ", now ",
            _marker(leader) if leader else "nobody",
        )
