"""The catalog's names and texts, written from its typed fields."""

from google.protobuf.message import Message

from seti.v1 import catalog_pb2 as pb
from seti.v1 import components_pb2 as parts
from seti_text.effects import effect_text, instruction, listing
from seti_text.goals import condition_text, scoring_text, trigger_text
from seti_text.language import ENGLISH, N_, _, ngettext, using
from seti_text.names import (
    body_name,
    gold_side_name,
    moon_name,
    printed_amount,
    species_name,
    star_name,
    tech_name,
)
from seti_text.prose import joined_clauses, joined_sentences, listed, sentence
from seti_text.solo_pieces import add_solo_words

_GOLD_SIDES: dict[int, str] = {
    parts.GOLD_SIDE_TECH_SETS: N_("each set of a probe, a telescope and a computer tech"),
    parts.GOLD_SIDE_TECH_PAIRS: N_("each pair of techs"),
    parts.GOLD_SIDE_MISSIONS: N_("each completed mission"),
    parts.GOLD_SIDE_MISSION_PAIRS: N_("each pair among completed missions and end-game cards"),
    parts.GOLD_SIDE_INCOME_SETS: N_("each set of cards tucked for credit, energy and card income"),
    parts.GOLD_SIDE_INCOME_MOST: N_(
        "each card tucked for credits or for energy, whichever are more"
    ),
    parts.GOLD_SIDE_TRACE_SETS: N_("each set of a pink, a yellow and a blue trace"),
    parts.GOLD_SIDE_WINS_AND_CRAFT: N_("each pair of a sector win and an orbiter or lander"),
}
_SPECIES: dict[int, str] = {
    parts.SPECIES_MASCAMITES: N_(
        "Samples lie at Jupiter and Saturn. Cards collect one into a capsule, which moves like a "
        "probe. Delivering it completes a mission, and opens a blue space with the sample's "
        "reward."
    ),
    parts.SPECIES_ANOMALIES: N_(
        "Three anomalies lie in ring 4. When a rotation brings Earth into the sector of one, "
        "whoever has the highest marker in the column of its colour gains its reward."
    ),
    parts.SPECIES_OUMUAMUA: N_(
        "'Oumuamua joins ring 3 as a planet. A signal in its sector may go on its tile, whose "
        "three slots give data and {slot_points} points; a full tile gives an exofossil to "
        "everyone on it. Exofossils buy the best spaces of the board."
    ),
    parts.SPECIES_CENTAURIANS: N_(
        "Everyone gets a message that arrives {distance} points later, for one of four rewards. "
        "Their cards cost energy, and are messages too. The board's best spaces cost data from the "
        "pool."
    ),
    parts.SPECIES_EXERTIANS: N_(
        "Everyone holds secret goals, to be played face down at the discovery and at two "
        "milestones. They and the board's spaces carry danger: at the end, whoever has the most "
        "loses a tenth of their points."
    ),
}


def add_english(catalog: pb.Catalog) -> None:
    with using(ENGLISH):
        add_words(catalog)


def add_words(catalog: pb.Catalog) -> None:
    _word_effects(catalog)
    for card in catalog.cards:
        _word_card(card)
    add_solo_words(catalog.solo)
    for star in catalog.stars:
        star.name = star_name(star.star)
    for planet in catalog.planets:
        planet.name = body_name(planet.planet)
        for moon in planet.moons:
            moon.name = moon_name(moon.moon)
    for tech in catalog.techs:
        tech.name = tech_name(tech.tech)
        tech.text = _ability(tech, tech.ability)
        if tech.HasField("house_ability"):
            tech.house_text = _ability(tech, tech.house_ability)
    for side in catalog.gold_sides:
        side.name = gold_side_name(side.side)
        side.text = _(_GOLD_SIDES[side.side])
    figures = {
        "slot_points": listed(map(str, catalog.oumuamua_slot_points)),
        "distance": catalog.figures.message_distance,
    }
    for species in catalog.species:
        species.name = species_name(species.species)
        species.text = _(_SPECIES[species.species], **figures)


def tech_text(tech: pb.TechInfo, rules: parts.Rules) -> str:
    """What a tech allows under these rules."""
    switched = any(field.number == tech.house_switch for field, _ in rules.ListFields())
    return tech.house_text if switched else tech.text


def _word_effects(message: Message) -> None:
    """Give every effect and reward within a message its text."""
    for field, value in message.ListFields():
        if field.message_type:
            for part in value if field.is_repeated else [value]:
                _word_effects(part)
    if isinstance(message, pb.Effect):
        message.text = effect_text(message)
    elif isinstance(message, pb.Reward):
        message.text = listing(message.effects)


def _word_card(card: pb.CardInfo) -> None:
    if card.HasField("goal"):
        card.condition = condition_text(card.goal)
    for space in card.spaces:
        space.trigger = trigger_text(space.when)
    if card.kind == pb.CARD_KIND_END_GAME:
        card.scoring = scoring_text(card.score)
    clauses = filter(None, [instruction(card.play.effects), _lasting_part(card)])
    card.text = joined_sentences(sentence(each[0].upper() + each[1:]) for each in clauses)


def _lasting_part(card: pb.CardInfo) -> str:
    """What a card does after it is played."""
    effects = instruction(card.reward.effects)
    match card.kind:
        case pb.CARD_KIND_CONDITIONAL_MISSION:
            return _(
                "mission: if {condition}, {effects}", condition=card.condition, effects=effects
            )
        case pb.CARD_KIND_DELIVERY_MISSION:
            return _(
                "mission: bring a capsule to {planet} for {reward}",
                planet=body_name(card.destination),
                reward=card.reward.text,
            )
        case pb.CARD_KIND_TRIGGERED_MISSION:
            spaces = joined_clauses(map(_mission_space, card.spaces))
            return _("mission, each part once: {parts}", parts=spaces)
        case pb.CARD_KIND_END_GAME:
            return _("at the end, score {points}", points=card.scoring)
        case pb.CARD_KIND_MESSAGE:
            return _("when it arrives, {effects}", effects=effects)
        case pb.CARD_KIND_EXERTIAN:
            points, danger = scoring_text(card.score), card.danger
            return _("at the end, score {points}. Danger {danger}", points=points, danger=danger)
    return ""


def _mission_space(space: pb.MissionSpaceInfo) -> str:
    effects = instruction(space.reward.effects)
    return _("when {trigger}, {effects}", trigger=space.trigger, effects=effects)


def _ability(tech: pb.TechInfo, ability: pb.TechAbility) -> str:
    match ability.WhichOneof("ability"):
        case "probe_limit":
            return ngettext(
                "You may have {count} probe in space.",
                "You may have {count} probes in space.",
                ability.probe_limit,
            )
        case "asteroids":
            return _(
                "Visiting asteroids gives {gain}, and leaving them costs nothing extra.",
                gain=printed_amount(ability.asteroids),
            )
        case "landing_discount":
            discount = printed_amount(ability.landing_discount)
            return _("Landing costs {discount} less.", discount=discount)
        case "moons":
            return _("You may land on free moons.")
        case "scan":
            return _scan_ability(ability.scan)
    return _(
        "Its slot in the computer gives {top}, and a space below it {lower}.",
        top=ability.computer_slot.text,
        lower=tech.lower.text,
    )


def _scan_ability(scan: pb.ScanAbility) -> str:
    first = scan.options[0]
    signal, cost = first.effects[0].signal, printed_amount(first.cost)
    match signal.place:
        case pb.SIGNAL_PLACE_NEXT_TO_EARTH:
            return _("The scan's signal at Earth may go to a sector next to Earth's.")
        case pb.SIGNAL_PLACE_PLANET:
            return _(
                "In a scan, you may pay {cost} for a signal in the sector of {planet}.",
                cost=cost,
                planet=body_name(signal.planet),
            )
        case pb.SIGNAL_PLACE_HAND_CARD if scan.replaces:
            return _(
                "In a scan, you may discard a card from your hand for a signal, "
                "in place of the row's."
            )
        case pb.SIGNAL_PLACE_HAND_CARD:
            return _(
                "In a scan, you may discard a card from your hand for a signal, besides the row's."
            )
    effects = instruction(scan.options[1].effects)
    return _("In a scan, you may launch for {cost}, or {effects}.", cost=cost, effects=effects)
