"""The geometry of the solar system: its layers, what shows where, and what a rotation moves."""

from dataclasses import dataclass
from functools import cache

from seti.v1.components_pb2 import BODY_UNSPECIFIED
from seti_engine.pieces import (
    ASTEROIDS,
    COMET,
    EARTH,
    EMPTY,
    JUPITER,
    MARS,
    MERCURY,
    NEPTUNE,
    OUMUAMUA,
    SATURN,
    URANUS,
    VENUS,
    Body,
)

SECTORS = 8
SPACES = 4 * SECTORS
DISCS = 3
CUT_OUT = BODY_UNSPECIFIED

_CELLS = {
    "-": CUT_OUT, ".": EMPTY, "A": ASTEROIDS, "C": COMET, "E": EARTH, "Me": MERCURY, "V": VENUS,
    "Ma": MARS, "J": JUPITER, "S": SATURN, "U": URANUS, "N": NEPTUNE,
}  # fmt: skip


def _layer(*rings: str) -> tuple[Body, ...]:
    return tuple(_CELLS[cell] for ring in rings for cell in ring.split())


# From the top: discs 1 to 3, then the base. Each line is a ring, from the Sun outwards.
# fmt: off
LAYERS = (
    _layer("E  -  V  .  Me -  -  ."),
    _layer(".  -  -  -  .  A  .  A",
           "Ma -  -  -  A  .  -  -"),
    _layer("-  A  C  .  A  A  .  -",
           "-  .  -  C  A  -  .  A",
           "J  .  -  -  S  -  -  ."),
    _layer("A  C  C  .  A  A  .  C",
           ".  .  A  .  C  .  A  C",
           ".  A  .  .  A  A  C  A",
           "U  C  .  C  .  N  .  ."),
)
# fmt: on
_OUMUAMUA_CELL = (2, 2 * SECTORS + 6)


def turned(space: int, sectors: int) -> int:
    """The space so many sectors counter-clockwise, in the same ring."""
    return space - space % SECTORS + (space + sectors) % SECTORS


def distance(one: int, other: int) -> int:
    around = (one - other) % SECTORS
    return abs(one // SECTORS - other // SECTORS) + min(around, SECTORS - around)


NEIGHBOURS = tuple(
    tuple(other for other in range(SPACES) if distance(space, other) == 1)
    for space in range(SPACES)
)


@dataclass(frozen=True, slots=True)
class Layout:
    """The solar system at one position of the discs."""

    bodies: tuple[Body, ...]
    layers: tuple[int, ...]
    """For each space, the index in LAYERS of the layer that shows there."""

    def space_of(self, planet: Body) -> int:
        return self.bodies.index(planet)

    def sector_of(self, planet: Body) -> int:
        return self.bodies.index(planet) % SECTORS


@cache
def layout(first: int, second: int, third: int, oumuamua: bool) -> Layout:
    """The layout for the offsets of the three discs, with or without the 'Oumuamua tile."""
    cells = [_visible(space, (first, second, third, 0), oumuamua) for space in range(SPACES)]
    return Layout(tuple(body for body, _ in cells), tuple(layer for _, layer in cells))


def _visible(space: int, offsets: tuple[int, ...], oumuamua: bool) -> tuple[Body, int]:
    for layer, cells in enumerate(LAYERS):
        index = turned(space, -offsets[layer])
        if oumuamua and (layer, index) == _OUMUAMUA_CELL:
            return OUMUAMUA, layer
        if index < len(cells) and cells[index] != CUT_OUT:
            return cells[index], layer
    raise AssertionError("the base has no cut-outs")


def after_rotation(space: int, before: Layout, after: Layout, disc: int) -> tuple[int, bool]:
    """Where a piece is once discs 1 to `disc` have turned, and whether it was pushed there."""
    if before.layers[space] < disc:
        return turned(space, 1), False
    if after.layers[space] < disc:
        return turned(space, 1), True
    return space, False
