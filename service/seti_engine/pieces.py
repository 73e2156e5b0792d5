"""Short names for the schemas' enums, and what players call them."""

from typing import TypeAlias

from seti.v1 import components_pb2 as pb

Body: TypeAlias = pb.Body.ValueType
CraftKind: TypeAlias = pb.CraftKind.ValueType
Resource: TypeAlias = pb.Resource.ValueType
Sample: TypeAlias = pb.Sample.ValueType
SectorColour: TypeAlias = pb.SectorColour.ValueType
Species: TypeAlias = pb.Species.ValueType
Star: TypeAlias = pb.Star.ValueType
Tech: TypeAlias = pb.Tech.ValueType
TechKind: TypeAlias = pb.TechKind.ValueType
TraceColour: TypeAlias = pb.TraceColour.ValueType

EARTH = pb.BODY_EARTH
MERCURY = pb.BODY_MERCURY
VENUS = pb.BODY_VENUS
MARS = pb.BODY_MARS
JUPITER = pb.BODY_JUPITER
SATURN = pb.BODY_SATURN
URANUS = pb.BODY_URANUS
NEPTUNE = pb.BODY_NEPTUNE
OUMUAMUA = pb.BODY_OUMUAMUA
COMET = pb.BODY_COMET
ASTEROIDS = pb.BODY_ASTEROIDS
EMPTY = pb.BODY_EMPTY
OTHER_PLANETS = frozenset({MERCURY, VENUS, MARS, JUPITER, SATURN, URANUS, NEPTUNE, OUMUAMUA})

VEGA = pb.STAR_VEGA
PROCYON = pb.STAR_PROCYON
BARNARDS_STAR = pb.STAR_BARNARDS_STAR
SIRIUS_A = pb.STAR_SIRIUS_A
PROXIMA_CENTAURI = pb.STAR_PROXIMA_CENTAURI
KEPLER_22 = pb.STAR_KEPLER_22
BETA_PICTORIS = pb.STAR_BETA_PICTORIS
VIRGINIS_61 = pb.STAR_61_VIRGINIS

YELLOW = pb.SECTOR_COLOUR_YELLOW
RED = pb.SECTOR_COLOUR_RED
BLUE = pb.SECTOR_COLOUR_BLUE
BLACK = pb.SECTOR_COLOUR_BLACK

PINK_TRACE = pb.TRACE_COLOUR_PINK
YELLOW_TRACE = pb.TRACE_COLOUR_YELLOW
BLUE_TRACE = pb.TRACE_COLOUR_BLUE
TRACE_COLOURS = (PINK_TRACE, YELLOW_TRACE, BLUE_TRACE)

CREDIT = pb.RESOURCE_CREDIT
ENERGY = pb.RESOURCE_ENERGY
PUBLICITY = pb.RESOURCE_PUBLICITY
DATA = pb.RESOURCE_DATA
POINT = pb.RESOURCE_POINT
MOVE = pb.RESOURCE_MOVE
EXOFOSSIL = pb.RESOURCE_EXOFOSSIL
CARD = pb.RESOURCE_CARD
ANY_CARD = pb.RESOURCE_ANY_CARD

PROBE = pb.TECH_KIND_PROBE
TELESCOPE = pb.TECH_KIND_TELESCOPE
COMPUTER = pb.TECH_KIND_COMPUTER
TECH_KINDS = (PROBE, TELESCOPE, COMPUTER)

ORBITER = pb.CRAFT_KIND_ORBITER
LANDER = pb.CRAFT_KIND_LANDER

SPECIES_NAMES = {
    pb.SPECIES_MASCAMITES: "Mascamites",
    pb.SPECIES_ANOMALIES: "Anomalies",
    pb.SPECIES_OUMUAMUA: "'Oumuamua",
    pb.SPECIES_CENTAURIANS: "Centaurians",
    pb.SPECIES_EXERTIANS: "Exertians",
}

SPECIES_ADJECTIVES = {
    pb.SPECIES_MASCAMITES: "Mascamite",
    pb.SPECIES_ANOMALIES: "Anomaly",
    pb.SPECIES_OUMUAMUA: "'Oumuamua",
    pb.SPECIES_CENTAURIANS: "Centaurian",
    pb.SPECIES_EXERTIANS: "Exertian",
}


def kind_of(tech: Tech) -> TechKind:
    return TECH_KINDS[(tech - 1) // 4]


def body_name(body: Body) -> str:
    special = {OUMUAMUA: "'Oumuamua", COMET: "a comet", ASTEROIDS: "asteroids"}
    return special.get(body) or pb.Body.Name(body).removeprefix("BODY_").title()


def colour_name(colour: SectorColour) -> str:
    return pb.SectorColour.Name(colour).removeprefix("SECTOR_COLOUR_").lower()


def trace_name(colour: TraceColour) -> str:
    return pb.TraceColour.Name(colour).removeprefix("TRACE_COLOUR_").lower()


def tech_kind_name(kind: TechKind) -> str:
    return pb.TechKind.Name(kind).removeprefix("TECH_KIND_").lower()


def resource_name(resource: Resource) -> str:
    return pb.Resource.Name(resource).removeprefix("RESOURCE_").lower()


def amount_text(resource: Resource, count: int) -> str:
    noun = "random card" if resource == CARD else resource_name(resource)
    uncountable = resource in (ENERGY, PUBLICITY, DATA)
    return f"{count} {noun}{'' if uncountable or count == 1 else 's'}"
