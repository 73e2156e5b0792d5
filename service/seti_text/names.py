"""What the game's things are called in the language in use, even those from a newer version.

Cards and species keep their printed names. `slug` gives a word that is the same in any language.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from google.protobuf.descriptor import EnumDescriptor

import seti_engine as engine
from seti.v1 import components_pb2 as parts
from seti_engine import RIVAL_SEAT
from seti_text.language import N_, NN_, NP_, _, cached_text, ngettext, pgettext

ALIEN_CARDS = 200
SECTORS = 8

POINT_SOURCES = {
    "start": N_("Turn order"),
    "cards": N_("Cards"),
    "missions": N_("Missions"),
    "orbits": N_("Orbits"),
    "landings": N_("Landings"),
    "signals": N_("Signals"),
    "techs": N_("Techs"),
    "computer": N_("Computer"),
    "traces": N_("Life traces"),
    "species": N_("Species"),
    "end_game_cards": N_("End-game cards"),
    "gold_tiles": N_("Gold tiles"),
    "danger": N_("Danger"),
    "objectives": N_("Objectives"),
}

_RESOURCES: dict[int, str] = {
    parts.RESOURCE_CREDIT: NP_("resource", "credit"),
    parts.RESOURCE_ENERGY: NP_("resource", "energy"),
    parts.RESOURCE_PUBLICITY: NP_("resource", "publicity"),
    parts.RESOURCE_DATA: NP_("resource", "data"),
    parts.RESOURCE_POINT: NP_("resource", "point"),
    parts.RESOURCE_MOVE: NP_("resource", "move"),
    parts.RESOURCE_EXOFOSSIL: NP_("resource", "exofossil"),
    parts.RESOURCE_CARD: NP_("resource", "card"),
    parts.RESOURCE_ANY_CARD: NP_("resource", "card of choice"),
    parts.RESOURCE_PROGRESS: NP_("resource", "progress"),
}
_AMOUNTS: dict[int, tuple[str, str]] = {
    parts.RESOURCE_CREDIT: NN_("{count} credit", "{count} credits"),
    parts.RESOURCE_ENERGY: NN_("{count} energy", "{count} energy"),
    parts.RESOURCE_PUBLICITY: NN_("{count} publicity", "{count} publicity"),
    parts.RESOURCE_DATA: NN_("{count} data", "{count} data"),
    parts.RESOURCE_POINT: NN_("{count} point", "{count} points"),
    parts.RESOURCE_MOVE: NN_("{count} move", "{count} moves"),
    parts.RESOURCE_EXOFOSSIL: NN_("{count} exofossil", "{count} exofossils"),
    parts.RESOURCE_CARD: NN_("{count} card", "{count} cards"),
    parts.RESOURCE_ANY_CARD: NN_("any card", "{count} cards of choice"),
    parts.RESOURCE_PROGRESS: NN_("{count} progress", "{count} progress"),
}
_UNKNOWN_AMOUNT = NN_("{count} of something", "{count} of something")
_BODIES: dict[int, str] = {
    parts.BODY_EARTH: N_("Earth"),
    parts.BODY_MERCURY: N_("Mercury"),
    parts.BODY_VENUS: N_("Venus"),
    parts.BODY_MARS: N_("Mars"),
    parts.BODY_JUPITER: N_("Jupiter"),
    parts.BODY_SATURN: N_("Saturn"),
    parts.BODY_URANUS: N_("Uranus"),
    parts.BODY_NEPTUNE: N_("Neptune"),
    parts.BODY_OUMUAMUA: N_("'Oumuamua"),
    parts.BODY_COMET: N_("a comet"),
    parts.BODY_ASTEROIDS: N_("asteroids"),
    parts.BODY_EMPTY: N_("empty space"),
}
_ON_A_MAP: dict[int, str] = {
    parts.BODY_MERCURY: NP_("map", "Mercury"),
    parts.BODY_VENUS: NP_("map", "Venus"),
    parts.BODY_MARS: NP_("map", "Mars"),
    parts.BODY_JUPITER: NP_("map", "Jupiter"),
    parts.BODY_SATURN: NP_("map", "Saturn"),
    parts.BODY_URANUS: NP_("map", "Uranus"),
    parts.BODY_NEPTUNE: NP_("map", "Neptune"),
}
_SHORT_BODIES: dict[int, str] = {
    parts.BODY_MERCURY: NP_("short", "Mercury"),
    parts.BODY_VENUS: NP_("short", "Venus"),
    parts.BODY_MARS: NP_("short", "Mars"),
    parts.BODY_JUPITER: NP_("short", "Jupiter"),
    parts.BODY_SATURN: NP_("short", "Saturn"),
    parts.BODY_URANUS: NP_("short", "Uranus"),
    parts.BODY_NEPTUNE: NP_("short", "Neptune"),
    parts.BODY_COMET: NP_("short", "comet"),
}
_MOONS: dict[int, str] = {
    parts.MOON_PHOBOS_AND_DEIMOS: N_("Phobos and Deimos"),
    parts.MOON_IO: N_("Io"),
    parts.MOON_EUROPA: N_("Europa"),
    parts.MOON_GANYMEDE: N_("Ganymede"),
    parts.MOON_CALLISTO: N_("Callisto"),
    parts.MOON_ENCELADUS: N_("Enceladus"),
    parts.MOON_TITAN: N_("Titan"),
    parts.MOON_TITANIA: N_("Titania"),
    parts.MOON_TRITON: N_("Triton"),
}
_STARS: dict[int, str] = {
    parts.STAR_VEGA: N_("Vega"),
    parts.STAR_PROCYON: N_("Procyon"),
    parts.STAR_BARNARDS_STAR: N_("Barnard's Star"),
    parts.STAR_SIRIUS_A: N_("Sirius A"),
    parts.STAR_PROXIMA_CENTAURI: N_("Proxima Centauri"),
    parts.STAR_KEPLER_22: N_("Kepler-22"),
    parts.STAR_BETA_PICTORIS: N_("Beta Pictoris"),
    parts.STAR_61_VIRGINIS: N_("61 Virginis"),
}
# Each species' printed name, and its adjective.
_SPECIES: dict[int, tuple[str, str]] = {
    parts.SPECIES_MASCAMITES: ("Mascamites", "Mascamite"),
    parts.SPECIES_ANOMALIES: ("Anomalies", "Anomaly"),
    parts.SPECIES_OUMUAMUA: ("'Oumuamua", "'Oumuamua"),
    parts.SPECIES_CENTAURIANS: ("Centaurians", "Centaurian"),
    parts.SPECIES_EXERTIANS: ("Exertians", "Exertian"),
}
# Each tech's name, and its name within its kind.
_TECHS: dict[int, tuple[str, str]] = {
    parts.TECH_PROBE_LIMIT: (NP_("tech", "probe-limit"), NP_("tech", "limit")),
    parts.TECH_PROBE_ASTEROIDS: (NP_("tech", "probe-asteroids"), NP_("tech", "asteroids")),
    parts.TECH_PROBE_LANDING: (NP_("tech", "probe-landing"), NP_("tech", "landing")),
    parts.TECH_PROBE_MOONS: (NP_("tech", "probe-moons"), NP_("tech", "moons")),
    parts.TECH_TELESCOPE_ADJACENT: (NP_("tech", "telescope-adjacent"), NP_("tech", "adjacent")),
    parts.TECH_TELESCOPE_PLANET: (NP_("tech", "telescope-planet"), NP_("tech", "planet")),
    parts.TECH_TELESCOPE_HAND: (NP_("tech", "telescope-hand"), NP_("tech", "hand")),
    parts.TECH_TELESCOPE_LAUNCH: (NP_("tech", "telescope-launch"), NP_("tech", "launch")),
    parts.TECH_COMPUTER_CREDIT: (NP_("tech", "computer-credit"), NP_("tech", "credit")),
    parts.TECH_COMPUTER_ENERGY: (NP_("tech", "computer-energy"), NP_("tech", "energy")),
    parts.TECH_COMPUTER_CARD: (NP_("tech", "computer-card"), NP_("tech", "card")),
    parts.TECH_COMPUTER_PUBLICITY: (NP_("tech", "computer-publicity"), NP_("tech", "publicity")),
}
_TECH_KINDS: dict[int, str] = {
    parts.TECH_KIND_PROBE: NP_("kind of tech", "probe"),
    parts.TECH_KIND_TELESCOPE: NP_("kind of tech", "telescope"),
    parts.TECH_KIND_COMPUTER: NP_("kind of tech", "computer"),
}
_GOLD_SIDES: dict[int, str] = {
    parts.GOLD_SIDE_TECH_SETS: NP_("gold tile", "tech-sets"),
    parts.GOLD_SIDE_TECH_PAIRS: NP_("gold tile", "tech-pairs"),
    parts.GOLD_SIDE_MISSIONS: NP_("gold tile", "missions"),
    parts.GOLD_SIDE_MISSION_PAIRS: NP_("gold tile", "mission-pairs"),
    parts.GOLD_SIDE_INCOME_SETS: NP_("gold tile", "income-sets"),
    parts.GOLD_SIDE_INCOME_MOST: NP_("gold tile", "income-most"),
    parts.GOLD_SIDE_TRACE_SETS: NP_("gold tile", "trace-sets"),
    parts.GOLD_SIDE_WINS_AND_CRAFT: NP_("gold tile", "wins-and-craft"),
}
_SECTOR_COLOURS: dict[int, str] = {
    parts.SECTOR_COLOUR_YELLOW: NP_("colour", "yellow"),
    parts.SECTOR_COLOUR_RED: NP_("colour", "red"),
    parts.SECTOR_COLOUR_BLUE: NP_("colour", "blue"),
    parts.SECTOR_COLOUR_BLACK: NP_("colour", "black"),
}
_TRACE_COLOURS: dict[int, str] = {
    parts.TRACE_COLOUR_PINK: NP_("colour", "pink"),
    parts.TRACE_COLOUR_YELLOW: NP_("colour", "yellow"),
    parts.TRACE_COLOUR_BLUE: NP_("colour", "blue"),
}
_SIDES: dict[int, str] = {
    parts.SIDE_LEFT: NP_("side", "left"),
    parts.SIDE_RIGHT: NP_("side", "right"),
}


@lru_cache(1024)
def slug(enum: EnumDescriptor, value: int) -> str:
    """An enum value as one word: TECH_PROBE_LIMIT is "probe-limit"."""
    if value not in enum.values_by_number:
        return f"unknown-{value}"
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    name: str = enum.values_by_number[value].name
    return name.removeprefix(prefix).lower().replace("_", "-")


def card_id(card: int) -> str:
    """The id as printed on the card: "12" or "ET.3"."""
    return f"ET.{card - ALIEN_CARDS}" if card > ALIEN_CARDS else str(card)


def card_name(card: int) -> str:
    return _printed_names().get(card) or _("a card")


@cache
def _printed_names() -> dict[int, str]:
    return {card.card: card.name for card in engine.catalog().cards}


@cached_text
def card_title(card: int) -> str:
    return f"{card_name(card)} ({card_id(card)})"


def action_card_id(card: int) -> str:
    return f"S.{card}"


def objective_id(objective: int) -> str:
    return _objective_ids().get(objective, str(objective))


@cache
def _objective_ids() -> dict[int, str]:
    return {each.objective: each.id for each in engine.catalog().solo.objectives}


def space_text(space: int) -> str:
    """A space as RING.SECTOR."""
    return f"{space // SECTORS + 1}.{space % SECTORS}"


def body_name(body: int) -> str:
    return _(_BODIES.get(body) or N_("a space"))


def short_body_name(body: int) -> str:
    """For a map or a narrow column."""
    return pgettext("short", _SHORT_BODIES[body]) if body in _SHORT_BODIES else body_name(body)


def shortest_body_name(body: int) -> str:
    """For a map's narrow columns, where a language may do without its word for a planet."""
    return pgettext("map", _ON_A_MAP[body]) if body in _ON_A_MAP else short_body_name(body)


def moon_name(moon: int) -> str:
    return _(_MOONS.get(moon) or N_("a moon"))


def short_moon_name(moon: int) -> str:
    return _("Phobos") if moon == parts.MOON_PHOBOS_AND_DEIMOS else moon_name(moon)


def star_name(star: int) -> str:
    return _(_STARS.get(star) or N_("a star"))


def species_name(species: int) -> str:
    return _SPECIES[species][0] if species in _SPECIES else _("unknown species")


def species_adjective(species: int) -> str:
    return _SPECIES[species][1] if species in _SPECIES else _("alien")


def tech_name(tech: int) -> str:
    return pgettext("tech", _TECHS[tech][0]) if tech in _TECHS else _unknown(tech)


def short_tech_name(tech: int, kind: int) -> str:
    """For where the tech's kind is already shown."""
    known = tech in _TECHS and kind in _TECH_KINDS
    return pgettext("tech", _TECHS[tech][1]) if known else tech_name(tech)


def tech_kind_name(kind: int) -> str:
    return _named("kind of tech", _TECH_KINDS, kind)


def gold_side_name(side: int) -> str:
    return _named("gold tile", _GOLD_SIDES, side)


def colour_name(colour: int) -> str:
    """The colour of a sector."""
    return _named("colour", _SECTOR_COLOURS, colour)


def trace_name(colour: int) -> str:
    return _named("colour", _TRACE_COLOURS, colour)


def side_name(side: int) -> str:
    return _named("side", _SIDES, side)


def _named(context: str, names: dict[int, str], value: int) -> str:
    return pgettext(context, names[value]) if value in names else _unknown(value)


def _unknown(value: int) -> str:
    return _("unknown-{number}", number=value)


def point_source_name(source: str) -> str:
    return _(POINT_SOURCES[source])


def craft_place(craft: parts.Craft) -> str:
    return moon_name(craft.moon) if craft.moon else body_name(craft.planet)


def resource_name(resource: int) -> str:
    return pgettext("resource", _RESOURCES.get(resource, NP_("resource", "something")))


@cached_text
def amount_text(resource: int, count: int) -> str:
    return ngettext(*_AMOUNTS.get(resource, _UNKNOWN_AMOUNT), count)


def printed_amount(amount: parts.Amount) -> str:
    """A printed gain of cards is from the deck, and says so."""
    if amount.resource == parts.RESOURCE_CARD:
        return ngettext("{count} random card", "{count} random cards", amount.count)
    return amount_text(amount.resource, amount.count)


def danger_text(danger: int) -> str:
    return _("{number} danger", number=danger)


RIVAL_NAME = "rival"
"""What games, records and standings call the rival's seat, as they call a bot by its name."""


def spoken_names(names: Sequence[str], rules: parts.Rules) -> list[str]:
    """The seats' names for sentences, with the rival's in the language in use."""
    return [*names[:RIVAL_SEAT], _("Rival")] if rules.solo else list(names)


def seat_name(seat: int, names: Sequence[str]) -> str:
    return names[seat] if seat < len(names) and names[seat] else _("Seat {seat}", seat=seat)
