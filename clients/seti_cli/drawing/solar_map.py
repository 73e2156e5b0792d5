"""The solar system as a picture: four orbits of eight spaces, ringed by the stars."""

import math
from functools import cache

from rich.cells import split_graphemes
from rich.console import Group
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from seti.v1.components_pb2 import Body
from seti_cli.drawing.boards import data_slots, star_colour, star_title
from seti_cli.drawing.scene import Scene, marker, sector_colour, trace_colour
from seti_cli.drawing.screen import BRAILLE, FAINT, WIDTH, faint, flow, heading
from seti_text.language import _, ngettext, pgettext
from seti_text.names import colour_name, shortest_body_name, space_text, trace_name
from seti_text.rewards import short_amount

# Half the width and height of each orbit, in characters, which are about twice as tall as wide.
_ORBITS = ((8.9, 3.2), (15.9, 5.2), (22.9, 7.2), (29.9, 9.2))
# Where the spaces of the upper right quarter lie, by ring: those of the sector beside the Sun, and
# those of the sector above it. Each has a row to itself in that quarter's half, so labels can grow.
_BESIDE = ((8, 1), (14, 2), (20, 3), (26, 4))
_ABOVE = ((4, 3), (6, 5), (8, 7), (10, 9))
_TOP = 10
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
# For each sector: whether it is above or below the Sun, and the signs of its x and y.
_SECTORS = (
    (False, 1, 1),
    (True, 1, 1),
    (True, -1, 1),
    (False, -1, 1),
    (False, -1, -1),
    (True, -1, -1),
    (True, 1, -1),
    (False, 1, -1),
)
_STYLES = {
    Body.BODY_EARTH: "bold bright_blue",
    Body.BODY_COMET: "",
    Body.BODY_ASTEROIDS: "",
    Body.BODY_EMPTY: FAINT,
}
_WORDS = {Body.BODY_ASTEROIDS: ":::"}


def draw_map(scene: Scene) -> Group:
    canvas = _orbits().copy()
    sun = Text(_("Sun"), "bold yellow")
    canvas.write(-sun.cell_len // 2, 0, sun)
    turning = scene.facts.turning_spaces
    for space in range(32):
        _draw_space(canvas, scene, space, space in turning)
    for sector in range(8):
        _draw_star(canvas, scene, sector)
    disc = scene.table.solar_system.next_disc
    note = ngettext(
        "next rotation: disc {count}, in (brackets), counter-clockwise",
        "next rotation: discs 1-{count}, in (brackets), counter-clockwise",
        disc,
    )
    title = heading(_("Solar system"), note)
    return Group(title, *canvas.lines(), _legend(scene))


def draw_grid(scene: Scene) -> Table:
    """The map unrolled into five lines: a column for each sector, and a row for each ring."""
    turning = scene.facts.turning_spaces
    colours = enumerate(scene.star(sector).colour for sector in range(8))
    titles = [faint(pgettext("column", "ring"))]
    titles += (sector_colour(each, f"{sector} {colour_name(each)}") for sector, each in colours)
    grid = Table.grid(
        *(Column(overflow="fold") for _title in titles), padding=(0, 1, 0, 0), expand=True
    )
    grid.add_row(*titles)
    for ring in range(4):
        spaces = range(8 * ring, 8 * ring + 8)
        cells = (_label(scene, space, space in turning) + _pieces(scene, space) for space in spaces)
        grid.add_row(faint(f"{ring + 1:>3}"), *cells)
    return grid


class _Canvas:
    """A grid of characters with the Sun at (0, 0), x to the right and y upwards."""

    def __init__(self) -> None:
        self._rows: list[list[tuple[str, str | Style]]] = [
            [(" ", "")] * WIDTH for _ in range(2 * _TOP + 1)
        ]

    def copy(self) -> "_Canvas":
        other = _Canvas()
        other._rows = [row.copy() for row in self._rows]
        return other

    def dot(self, x: float, y: float) -> None:
        """Add one of the eight dots of a braille character, which are fine enough for curves."""
        column, right = divmod(math.floor(2 * (WIDTH // 2 + x)), 2)
        row, down = divmod(math.floor(4 * (_TOP + 0.5 - y)), 4)
        dots = max(ord(self._rows[row][column][0]), BRAILLE) | _DOTS[down][right]
        self._rows[row][column] = (chr(dots), FAINT)

    def write(self, x: int, y: int, text: Text) -> None:
        styles = [text.style] * len(text)
        for span in text.spans:
            styles[span.start : span.end] = [span.style] * (span.end - span.start)
        letters, width = split_graphemes(text.plain)
        cells = []
        for first, end, size in letters:
            # A letter shares its cell with its marks, and a wide one leaves the next cell empty.
            cells += [(text.plain[first:end], styles[first]), *[("", "")] * (size - 1)]
        start = max(0, min(WIDTH // 2 + x, WIDTH - width))
        self._rows[_TOP - y][start : start + width] = cells

    def lines(self) -> list[Text]:
        lines = [Text() for _ in self._rows]
        for line, row in zip(lines, self._rows, strict=True):
            for glyph, style in row:
                line.append(glyph, style or None)
        return lines


@cache
def _orbits() -> _Canvas:
    canvas = _Canvas()
    for across, up in _ORBITS:
        steps = 24 * round(across)
        for step in range(steps):
            angle = math.tau * step / steps
            canvas.dot(across * math.cos(angle), up * math.sin(angle))
    return canvas


def _label(scene: Scene, space: int, turning: bool) -> Text:
    body = scene.view.spaces[space]
    word = (
        space_text(space)
        if body == Body.BODY_EMPTY
        else _WORDS.get(body) or shortest_body_name(body)
    )
    label = Text.assemble((word, _STYLES.get(body, "bold")))
    return Text.assemble(("(", FAINT), label, (")", FAINT)) if turning else label


def _draw_space(canvas: _Canvas, scene: Scene, space: int, turning: bool) -> None:
    label = _label(scene, space, turning)
    above, right, up = _SECTORS[space % 8]
    x, y = (_ABOVE if above else _BESIDE)[space // 8]
    # The label is centred on its orbit, and pieces stand on its outer side, where there is room.
    inner_edge = max(x - label.cell_len // 2, 1)
    pieces = _pieces(scene, space)
    label = Text.assemble(" ", *((label, pieces) if right > 0 else (pieces, label)), " ")
    canvas.write(inner_edge - 1 if right > 0 else 1 - inner_edge - label.cell_len, y * up, label)


def _pieces(scene: Scene, space: int) -> Text:
    pieces = Text()
    for seat, player in enumerate(scene.table.players):
        for probe in player.probes:
            if probe == space:
                pieces.append_text(marker(seat))
        for capsule in player.capsules:
            if capsule.space == space:
                pieces.append_text(marker(seat, capsule=True))
    for anomaly in scene.table.anomalies:
        if space == 24 + anomaly.sector:
            pieces.append_text(trace_colour(anomaly.colour, "!"))
    return pieces


def _draw_star(canvas: _Canvas, scene: Scene, sector: int) -> None:
    above, right, up = _SECTORS[sector]
    name = star_title(scene, sector)
    second = Text(" ").join([star_colour(scene, sector), data_slots(scene, sector)])
    if above:
        line = Text(" ").join([name, second])
        canvas.write(3 if right > 0 else -3 - line.cell_len, _TOP * up, line)
        return
    for y, line in zip((6, 5) if up > 0 else (-5, -6), (name, second), strict=True):
        canvas.write(WIDTH * right, y, Text(" ") + line if right > 0 else line + " ")


def _legend(scene: Scene) -> Text:
    items: list[Text | str] = [
        _("2.5 ring.sector"),
        _("::: asteroids"),
        _("● data"),
        _("A probe or signal"),
    ]
    if any(player.capsules for player in scene.table.players):
        items.append(pgettext("legend", "a capsule"))
    for anomaly in scene.table.anomalies:
        reward = short_amount(anomaly.reward)
        items.append(f"! 4.{anomaly.sector} {trace_name(anomaly.colour)}: {reward}")
    legend = flow(items, WIDTH, gap="   ")
    legend.style = FAINT
    return legend
