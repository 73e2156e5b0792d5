"""The geometry of the solar system: its layers, what shows where, and what a rotation moves."""

from typing import Final

from .enums import BODY_EMPTY, BODY_UNSPECIFIED, Body
from .pieces import (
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
)

SECTORS: Final = 8
SPACES: Final = 4 * SECTORS
DISCS: Final = 3
CUT_OUT: Final = BODY_UNSPECIFIED

_CELLS = {
    "-": CUT_OUT, ".": EMPTY, "A": ASTEROIDS, "C": COMET, "E": EARTH, "Me": MERCURY, "V": VENUS,
    "Ma": MARS, "J": JUPITER, "S": SATURN, "U": URANUS, "N": NEPTUNE,
}  # fmt: skip


def _layer(*rings: str) -> tuple[Body, ...]:
    return tuple(_CELLS[cell] for ring in rings for cell in ring.split())


# From the top: discs 1 to 3, then the base. Each line is a ring, from the Sun outwards.
# fmt: off
LAYERS: Final = (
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
OUMUAMUA_LAYER: Final = 2
OUMUAMUA_CELL: Final = 2 * SECTORS + 6


def turned(space: int, sectors: int) -> int:
    """The space so many sectors counter-clockwise, in the same ring."""
    return space - space % SECTORS + (space + sectors) % SECTORS


def distance(one: int, other: int) -> int:
    around = (one - other) % SECTORS
    return abs(one // SECTORS - other // SECTORS) + min(around, SECTORS - around)


NEIGHBOURS: Final = [
    [other for other in range(SPACES) if distance(space, other) == 1] for space in range(SPACES)
]


class Layout:
    """The solar system at one position of the discs. One instance serves every game."""

    def __init__(self, offsets: tuple[int, ...], oumuamua: bool) -> None:
        cells = [_visible(space, offsets, oumuamua) for space in range(SPACES)]
        self.bodies: Final = [body for body, _ in cells]
        self.layers: Final = [layer for _, layer in cells]
        """For each space, the index in LAYERS of the layer that shows there."""
        self.shared: Final[tuple[Body, ...]] = tuple(self.bodies)
        """The bodies, for callers who might change a list."""
        self._spaces: Final = [0] * (BODY_EMPTY + 1)
        for space, body in enumerate(self.bodies):
            self._spaces[body] = space

    def space_of(self, planet: Body) -> int:
        return self._spaces[planet]

    def sector_of(self, planet: Body) -> int:
        return self._spaces[planet] % SECTORS


_LAYOUTS: Final[list[Layout | None]] = [None] * (2 * SECTORS**DISCS)


def layout(first: int, second: int, third: int, oumuamua: bool) -> Layout:
    """The layout for the offsets of the three discs, with or without the 'Oumuamua tile."""
    index = 2 * (SECTORS * (SECTORS * first + second) + third) + oumuamua
    found = _LAYOUTS[index]
    if found is None:
        found = _LAYOUTS[index] = Layout((first, second, third, 0), oumuamua)
    return found


def _visible(space: int, offsets: tuple[int, ...], oumuamua: bool) -> tuple[Body, int]:
    for layer, cells in enumerate(LAYERS):
        index = turned(space, -offsets[layer])
        if oumuamua and layer == OUMUAMUA_LAYER and index == OUMUAMUA_CELL:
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
