"""What the game's things are called. A thing from a newer version gets a name too."""

from collections.abc import Sequence
from functools import cache

from google.protobuf.descriptor import EnumDescriptor

from seti.v1 import components_pb2 as parts
from seti_text.lookup import catalog_index

ALIEN_CARDS = 200
SECTORS = 8

POINT_SOURCES = {
    "start": "Turn order",
    "cards": "Cards",
    "missions": "Missions",
    "orbits": "Orbits",
    "landings": "Landings",
    "signals": "Signals",
    "techs": "Techs",
    "computer": "Computer",
    "traces": "Life traces",
    "species": "Species",
    "end_game_cards": "End-game cards",
    "gold_tiles": "Gold tiles",
    "danger": "Danger",
}

_UNITS: dict[int, tuple[str, str]] = {
    parts.RESOURCE_CREDIT: ("credit", "credits"),
    parts.RESOURCE_ENERGY: ("energy", "energy"),
    parts.RESOURCE_PUBLICITY: ("publicity", "publicity"),
    parts.RESOURCE_DATA: ("data", "data"),
    parts.RESOURCE_POINT: ("point", "points"),
    parts.RESOURCE_MOVE: ("move", "moves"),
    parts.RESOURCE_EXOFOSSIL: ("exofossil", "exofossils"),
    parts.RESOURCE_CARD: ("card", "cards"),
    parts.RESOURCE_ANY_CARD: ("card of choice", "cards of choice"),
}
_BODIES: dict[int, str] = {
    parts.BODY_EARTH: "Earth",
    parts.BODY_MERCURY: "Mercury",
    parts.BODY_VENUS: "Venus",
    parts.BODY_MARS: "Mars",
    parts.BODY_JUPITER: "Jupiter",
    parts.BODY_SATURN: "Saturn",
    parts.BODY_URANUS: "Uranus",
    parts.BODY_NEPTUNE: "Neptune",
    parts.BODY_OUMUAMUA: "'Oumuamua",
    parts.BODY_COMET: "a comet",
    parts.BODY_ASTEROIDS: "asteroids",
    parts.BODY_EMPTY: "empty space",
}
_MOONS: dict[int, str] = {
    parts.MOON_PHOBOS_AND_DEIMOS: "Phobos and Deimos",
    parts.MOON_IO: "Io",
    parts.MOON_EUROPA: "Europa",
    parts.MOON_GANYMEDE: "Ganymede",
    parts.MOON_CALLISTO: "Callisto",
    parts.MOON_ENCELADUS: "Enceladus",
    parts.MOON_TITAN: "Titan",
    parts.MOON_TITANIA: "Titania",
    parts.MOON_TRITON: "Triton",
}
_STARS: dict[int, str] = {
    parts.STAR_VEGA: "Vega",
    parts.STAR_PROCYON: "Procyon",
    parts.STAR_BARNARDS_STAR: "Barnard's Star",
    parts.STAR_SIRIUS_A: "Sirius A",
    parts.STAR_PROXIMA_CENTAURI: "Proxima Centauri",
    parts.STAR_KEPLER_22: "Kepler-22",
    parts.STAR_BETA_PICTORIS: "Beta Pictoris",
    parts.STAR_61_VIRGINIS: "61 Virginis",
}
# Each species' name, and its adjective.
_SPECIES: dict[int, tuple[str, str]] = {
    parts.SPECIES_MASCAMITES: ("Mascamites", "Mascamite"),
    parts.SPECIES_ANOMALIES: ("Anomalies", "Anomaly"),
    parts.SPECIES_OUMUAMUA: ("'Oumuamua", "'Oumuamua"),
    parts.SPECIES_CENTAURIANS: ("Centaurians", "Centaurian"),
    parts.SPECIES_EXERTIANS: ("Exertians", "Exertian"),
}
_UNKNOWN_SPECIES = ("unknown species", "alien")


@cache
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
    known = catalog_index().cards.get(card)
    return known.name if known else "a card"


def card_title(card: int) -> str:
    return f"{card_name(card)} ({card_id(card)})"


def space_text(space: int) -> str:
    """A space as RING.SECTOR."""
    return f"{space // SECTORS + 1}.{space % SECTORS}"


def body_name(body: int) -> str:
    return _BODIES.get(body, "a space")


def short_body_name(body: int) -> str:
    return "comet" if body == parts.BODY_COMET else body_name(body)


def moon_name(moon: int) -> str:
    return _MOONS.get(moon, "a moon")


def short_moon_name(moon: int) -> str:
    return "Phobos" if moon == parts.MOON_PHOBOS_AND_DEIMOS else moon_name(moon)


def star_name(star: int) -> str:
    return _STARS.get(star, "a star")


def species_name(species: int) -> str:
    return _SPECIES.get(species, _UNKNOWN_SPECIES)[0]


def species_adjective(species: int) -> str:
    return _SPECIES.get(species, _UNKNOWN_SPECIES)[1]


def tech_name(tech: int) -> str:
    return slug(parts.Tech.DESCRIPTOR, tech)


def short_tech_name(tech: int, kind: int) -> str:
    """For where the tech's kind is already shown."""
    return tech_name(tech).removeprefix(f"{tech_kind_name(kind)}-")


def tech_kind_name(kind: int) -> str:
    return slug(parts.TechKind.DESCRIPTOR, kind)


def gold_side_name(side: int) -> str:
    return slug(parts.GoldSide.DESCRIPTOR, side)


def colour_name(colour: int) -> str:
    """The colour of a sector."""
    return slug(parts.SectorColour.DESCRIPTOR, colour)


def trace_name(colour: int) -> str:
    return slug(parts.TraceColour.DESCRIPTOR, colour)


def side_name(side: int) -> str:
    return slug(parts.Side.DESCRIPTOR, side)


def craft_place(craft: parts.Craft) -> str:
    return moon_name(craft.moon) if craft.moon else body_name(craft.planet)


def resource_name(resource: int, count: int = 1) -> str:
    one, many = _UNITS.get(resource, ("of something", "of something"))
    return one if count == 1 else many


def amount_text(resource: int, count: int) -> str:
    if (resource, count) == (parts.RESOURCE_ANY_CARD, 1):
        return "any card"
    return f"{count} {resource_name(resource, count)}"


def printed_amount(amount: parts.Amount) -> str:
    """A printed gain of cards is from the deck, and says so."""
    if amount.resource == parts.RESOURCE_CARD:
        return f"{amount.count} random {resource_name(amount.resource, amount.count)}"
    return amount_text(amount.resource, amount.count)


def seat_name(seat: int, names: Sequence[str]) -> str:
    return names[seat] if seat < len(names) and names[seat] else f"Seat {seat}"
