"""Short names for the schemas' enums, and the numbers that the cards go by."""

from typing import Final

from . import enums as e

MAX_PLAYERS: Final = 4
PLAYER: Final = 0
RIVAL: Final = 1
"""The two seats of a solo game."""
MAIN_DECK: Final = range(1, 139)
ET: Final = 200
"""The alien card ET.n has the number ET + n."""
CARD_NUMBERS: Final = 256
"""The length of a list that is indexed by card."""
SIDES: Final[tuple[e.Side, ...]] = (e.SIDE_LEFT, e.SIDE_RIGHT)

EARTH: Final = e.BODY_EARTH
MERCURY: Final = e.BODY_MERCURY
VENUS: Final = e.BODY_VENUS
MARS: Final = e.BODY_MARS
JUPITER: Final = e.BODY_JUPITER
SATURN: Final = e.BODY_SATURN
URANUS: Final = e.BODY_URANUS
NEPTUNE: Final = e.BODY_NEPTUNE
OUMUAMUA: Final = e.BODY_OUMUAMUA
COMET: Final = e.BODY_COMET
ASTEROIDS: Final = e.BODY_ASTEROIDS
EMPTY: Final = e.BODY_EMPTY
OTHER_PLANETS: Final[tuple[e.Body, ...]] = (
    MERCURY,
    VENUS,
    MARS,
    JUPITER,
    SATURN,
    URANUS,
    NEPTUNE,
    OUMUAMUA,
)

VEGA: Final = e.STAR_VEGA
PROCYON: Final = e.STAR_PROCYON
BARNARDS_STAR: Final = e.STAR_BARNARDS_STAR
SIRIUS_A: Final = e.STAR_SIRIUS_A
PROXIMA_CENTAURI: Final = e.STAR_PROXIMA_CENTAURI
KEPLER_22: Final = e.STAR_KEPLER_22
BETA_PICTORIS: Final = e.STAR_BETA_PICTORIS
VIRGINIS_61: Final = e.STAR_61_VIRGINIS

YELLOW: Final = e.SECTOR_COLOUR_YELLOW
RED: Final = e.SECTOR_COLOUR_RED
BLUE: Final = e.SECTOR_COLOUR_BLUE
BLACK: Final = e.SECTOR_COLOUR_BLACK

PINK_TRACE: Final = e.TRACE_COLOUR_PINK
YELLOW_TRACE: Final = e.TRACE_COLOUR_YELLOW
BLUE_TRACE: Final = e.TRACE_COLOUR_BLUE
TRACE_COLOURS: Final[tuple[e.TraceColour, ...]] = (PINK_TRACE, YELLOW_TRACE, BLUE_TRACE)

CREDIT: Final = e.RESOURCE_CREDIT
ENERGY: Final = e.RESOURCE_ENERGY
PUBLICITY: Final = e.RESOURCE_PUBLICITY
DATA: Final = e.RESOURCE_DATA
POINT: Final = e.RESOURCE_POINT
MOVE: Final = e.RESOURCE_MOVE
EXOFOSSIL: Final = e.RESOURCE_EXOFOSSIL
CARD: Final = e.RESOURCE_CARD
ANY_CARD: Final = e.RESOURCE_ANY_CARD

PROBE: Final = e.TECH_KIND_PROBE
TELESCOPE: Final = e.TECH_KIND_TELESCOPE
COMPUTER: Final = e.TECH_KIND_COMPUTER
TECH_KINDS: Final[tuple[e.TechKind, ...]] = (PROBE, TELESCOPE, COMPUTER)

ORBITER: Final = e.CRAFT_KIND_ORBITER
LANDER: Final = e.CRAFT_KIND_LANDER


def kind_of(tech: e.Tech) -> e.TechKind:
    return TECH_KINDS[(tech - 1) // 4]


def is_other_planet(body: e.Body) -> bool:
    return e.BODY_MERCURY <= body <= e.BODY_OUMUAMUA
