"""The two species, with their boards and whatever else they have put on the table."""

from collections.abc import Iterator

from seti.v1 import components_pb2 as parts
from seti.v1.catalog_pb2 import AlienSpaceInfo
from seti.v1.state_pb2 import Alien
from seti_text import names
from seti_text.language import _, ngettext
from seti_text.position.board import free_slots
from seti_text.position.lines import ViewedPosition, entry, noted, seats, section
from seti_text.prose import joined, joined_clauses
from seti_text.rewards import sample_text, short_reward
from seti_text.titles import trace_place

_COLOURS = parts.TraceColour.values()[1:]


def sections(position: ViewedPosition) -> Iterator[str]:
    for side, alien in enumerate(position.table.aliens, parts.SIDE_LEFT):
        name = names.species_name(alien.species) if alien.species else _("not discovered yet")
        heading = _("The {side} species: {name}", side=names.side_name(side), name=name)
        yield section(heading, _lines(position, side, alien))
    waiting = zip(
        position.table.neutral_markers, position.catalog.figures.neutral_milestones, strict=False
    )
    markers = (_("{number} at {score} points", number=n, score=at) for n, at in waiting if n)
    yield entry(_("Neutral markers waiting"), joined(markers))


def _lines(position: ViewedPosition, side: int, alien: Alien) -> Iterator[str]:
    catalog, info = position.catalog, position.index.species.get(alien.species)
    rewards = {
        parts.TRACE_PLACE_DISCOVERY: catalog.discovery_rewards[side - parts.SIDE_LEFT],
        parts.TRACE_PLACE_OVERFLOW: catalog.overflow_reward,
    }
    for place, reward in rewards.items():
        columns = (
            entry(names.trace_name(colour), _markers(alien, colour, place) or _("vacant"))
            for colour in _COLOURS
        )
        yield entry(noted(trace_place(place, 0), short_reward(reward)), *columns)
    if info is None:
        return
    yield info.text
    for colour in _COLOURS:
        spaces = (_space(position, alien, each) for each in info.spaces if each.colour == colour)
        yield entry(_("{colour} spaces", colour=names.trace_name(colour)), *spaces)
    yield from _tokens(position, alien.species)
    if alien.face_up_card:
        heading = _("Face-up card (deck: {deck})", deck=alien.deck_size)
        yield entry(heading, position.card_line(alien.face_up_card))


def _markers(alien: Alien, colour: int, place: int, space: int = 0) -> str:
    return joined(
        seats([trace.seat]) if trace.HasField("seat") else _("a neutral marker")
        for trace in alien.traces
        if (trace.colour, trace.place, trace.space) == (colour, place, space)
    )


def _space(position: ViewedPosition, alien: Alien, space: AlienSpaceInfo) -> str:
    markers = _markers(alien, space.colour, parts.TRACE_PLACE_BOARD, space.space)
    samples = position.table.mascamites.board
    if space.sample_space > len(samples):
        return ""
    if markers and not space.repeatable:
        return f"{space.space} = {markers}"
    if space.sample_space:
        reward = sample_text(samples[space.sample_space - 1])
    else:
        reward = short_reward(space.reward)
    cost = names.amount_text(space.cost.resource, space.cost.count)
    return noted(
        f"{space.space} = {reward}",
        _("pay {cost}", cost=cost) if space.cost.count else "",
        names.danger_text(space.danger) if space.danger else "",
        _("takes any number of markers") if space.repeatable else "",
        markers,
    )


def _tokens(position: ViewedPosition, species: int) -> Iterator[str]:
    table, catalog = position.table, position.catalog
    match species:
        case parts.SPECIES_MASCAMITES:
            yield _samples(position, parts.BODY_JUPITER, table.mascamites.samples_at_jupiter)
            yield _samples(position, parts.BODY_SATURN, table.mascamites.samples_at_saturn)
        case parts.SPECIES_ANOMALIES:
            yield from _anomalies(position)
        case parts.SPECIES_OUMUAMUA:
            signals = table.oumuamua_signals
            slots = free_slots(list(catalog.oumuamua_slot_points), len(signals))
            yield entry(_("The 'Oumuamua tile"), slots, entry(_("signals"), seats(signals)))
        case parts.SPECIES_CENTAURIANS:
            left = (
                f"{place} = {short_reward(reward)}"
                for place, reward in enumerate(catalog.message_rewards, 1)
                if place not in table.taken_message_rewards
            )
            yield entry(_("Message rewards left"), *left)
        case parts.SPECIES_EXERTIANS:
            prices = zip(table.exertian_milestones, catalog.figures.exertian_prices, strict=False)
            chances = (
                _(
                    "at {score} points, for {cost}",
                    score=score,
                    cost=names.amount_text(parts.RESOURCE_CREDIT, price),
                )
                for score, price in prices
            )
            yield entry(_("A card may be played"), *chances)


def _samples(position: ViewedPosition, planet: int, count: int) -> str:
    public, secrets = position.table.mascamites, position.view.secrets
    seen = {it.sample for it in (*public.sightings, *secrets.sightings) if it.planet == planet}
    elsewhere = {*public.board, *secrets.capsules}
    known = joined_clauses(map(sample_text, sorted(seen - elsewhere))) if count else ""
    line = _("Samples at {planet}: {number}", planet=names.body_name(planet), number=count)
    return noted(line, entry(_("seen there"), known))


def _anomalies(position: ViewedPosition) -> Iterator[str]:
    tokens = {token.colour: token for token in position.table.anomalies}
    for facts in position.facts.anomalies:
        token = tokens[facts.colour]
        yield entry(
            _("The {colour} anomaly", colour=names.trace_name(facts.colour)),
            _("sector {numbers}", numbers=token.sector),
            names.printed_amount(token.reward),
            ngettext(
                "Earth reaches it with the next rotation",
                "Earth reaches it in {count} rotations",
                facts.rotations,
            ),
            entry(_("leader"), seats([facts.leader]) if facts.HasField("leader") else ""),
        )
