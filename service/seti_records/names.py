"""What the game's things are called. A thing from a newer version gets a name too."""

from collections.abc import Sequence
from functools import cache

from google.protobuf.descriptor import EnumDescriptor

import seti_engine as engine
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as parts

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
_MINOR_BODIES: dict[int, str] = {
    parts.BODY_EARTH: "Earth",
    parts.BODY_COMET: "a comet",
    parts.BODY_ASTEROIDS: "asteroids",
    parts.BODY_EMPTY: "empty space",
}


class Facts:
    """The catalog, by key. Its messages are shared: read them only."""

    def __init__(self, catalog: info.Catalog) -> None:
        self.catalog = catalog
        self.cards = {card.card: card for card in catalog.cards}
        self.stars = {int(star.star): star for star in catalog.stars}
        self.planets = {int(planet.planet): planet for planet in catalog.planets}
        self.moons = {int(moon.moon): moon for planet in catalog.planets for moon in planet.moons}
        self.techs = {int(tech.tech): tech for tech in catalog.techs}
        self.tile_bonuses = {int(tile.bonus): tile.reward for tile in catalog.tile_bonuses}
        self.gold_sides = {int(side.side): side for side in catalog.gold_sides}
        self.species = {int(species.species): species for species in catalog.species}
        self.samples = {int(sample.sample): sample.reward for sample in catalog.samples}


@cache
def facts() -> Facts:
    return Facts(engine.catalog())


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


def card_info(card: int) -> info.CardInfo:
    return facts().cards.get(card) or info.CardInfo(card=card, id=card_id(card), name="a card")


def card_name(card: int) -> str:
    return card_info(card).name


def card_title(card: int) -> str:
    return f"{card_name(card)} ({card_id(card)})"


def space_text(space: int) -> str:
    """A space as RING.SECTOR."""
    return f"{space // SECTORS + 1}.{space % SECTORS}"


def body_name(body: int) -> str:
    planet = facts().planets.get(body)
    return planet.name if planet else _MINOR_BODIES.get(body, "a space")


def moon_name(moon: int) -> str:
    return facts().moons.get(moon, info.MoonInfo(name="a moon")).name


def star_name(star: int) -> str:
    return facts().stars.get(star, info.StarInfo(name="a star")).name


def species_name(species: int) -> str:
    return facts().species.get(species, info.SpeciesInfo(name="unknown species")).name


def tech_name(tech: int) -> str:
    return slug(parts.Tech.DESCRIPTOR, tech)


def gold_side_name(side: int) -> str:
    return slug(parts.GoldSide.DESCRIPTOR, side)


def trace_name(colour: int) -> str:
    return slug(parts.TraceColour.DESCRIPTOR, colour)


def side_name(side: int) -> str:
    return slug(parts.Side.DESCRIPTOR, side)


def sample_text(sample: int) -> str:
    return facts().samples.get(sample, info.Reward(text="an unknown reward")).text


def craft_place(craft: parts.Craft) -> str:
    return moon_name(craft.moon) if craft.moon else body_name(craft.planet)


def amount_text(resource: int, count: int) -> str:
    if (resource, count) == (parts.RESOURCE_ANY_CARD, 1):
        return "any card"
    one, many = _UNITS.get(resource, ("of something", "of something"))
    return f"{count} {one if count == 1 else many}"


def seat_name(seat: int, names: Sequence[str]) -> str:
    return names[seat] if seat < len(names) and names[seat] else f"Seat {seat}"
