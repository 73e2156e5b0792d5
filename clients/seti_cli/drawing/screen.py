"""Writing to the terminal, and the few shapes that every drawing is made of."""

import os
import sys
from collections.abc import Iterable, Sequence
from string import Formatter
from typing import TextIO

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from seti_cli.drawing.wrapping import WrappingConsole
from seti_text.language import _

WIDTH = 80
FAINT = "bright_black"

BRAILLE = 0x2800
_PLAIN_GLYPHS = str.maketrans("─·●○✓←→…", "-.*o+<>~") | dict.fromkeys(range(BRAILLE, 0x2900), ".")


class Screen:
    """Standard output, 80 columns wide: styled on a terminal, plain in a pipe or with NO_COLOR."""

    def __init__(self, file: TextIO | None = None) -> None:
        self._file = file or sys.stdout
        self._console = WrappingConsole(
            file=self._file,
            width=WIDTH,
            height=25,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            markup=False,
            emoji=False,
            highlight=False,
        )

    @property
    def is_terminal(self) -> bool:
        return self._file.isatty() and not self._console.is_dumb_terminal

    @property
    def height(self) -> int | None:
        """The lines that are in sight at once. None for a pipe."""
        try:
            return os.get_terminal_size(self._file.fileno()).lines or None
        except (OSError, ValueError):
            return None

    def lines_of(self, *drawings: RenderableType) -> int:
        return self._rendered(drawings).count("\n")

    def show(self, *drawings: RenderableType) -> None:
        """Print each drawing. A string is plain text, never markup."""
        text = self._rendered(drawings)
        if not self._console.encoding.startswith("utf"):
            text = text.translate(_PLAIN_GLYPHS)
        self.write(text)

    def clear(self) -> None:
        """Wipe the terminal and what has scrolled off it, so that no hand is left to be read."""
        self.write("\x1b[H\x1b[2J\x1b[3J" if self.is_terminal else "\n")

    def write(self, text: str) -> None:
        """Write text as it is, with no line break after it."""
        self._file.write(text)
        self._file.flush()

    def _rendered(self, drawings: Iterable[RenderableType]) -> str:
        with self._console.capture() as capture:
            for drawing in drawings:
                self._console.print(drawing)
        return "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())


def heading(title: Text | str, note: str = "") -> Text:
    """A rule across the screen that names what follows."""
    line = Text.assemble(("── ", FAINT), Text(title, "bold") if isinstance(title, str) else title)
    line.append(f" · {note} " if note else " ", FAINT)
    line.append("─" * (WIDTH - line.cell_len), FAINT)
    return line


def columns(rows: Iterable[Sequence[Text | str]], *, right: Sequence[int] = ()) -> Table:
    """Rows in aligned columns, of which only the last one wraps. `right` lists numeric ones."""
    listed = list(rows)
    grid = Table.grid(padding=(0, 2, 0, 0))
    count = max(map(len, listed), default=0)
    for column in range(count):
        grid.add_column(
            justify="right" if column in right else "left",
            no_wrap=column < count - 1,
            overflow="fold",
        )
    for row in listed:
        grid.add_row(*row)
    return grid


def flow(items: Iterable[Text | str], width: int, gap: str = "  ") -> Text:
    """Items side by side, with line breaks between items and never inside one that fits."""
    lines = [Text()]
    for item in items:
        piece = Text(item) if isinstance(item, str) else item
        if lines[-1] and lines[-1].cell_len + len(gap) + piece.cell_len > width:
            lines.append(Text())
        if lines[-1]:
            lines[-1].append(gap)
        lines[-1].append_text(piece)
    return Text("\n").join(lines)


def faint(text: str) -> Text:
    return Text.assemble((text, FAINT))


def padded(text: Text | str, width: int) -> Text:
    """The text, with spaces after it up to `width` cells."""
    whole = Text.assemble(text)
    return whole + " " * (width - whole.cell_len)


def styled(message: str, **values: Text | str) -> Text:
    """Like `_` for a message marked with `N_`, but the values keep their styles."""
    text = Text()
    for words, name, *_format in Formatter().parse(_(message)):
        text.append(words).append(values[name] if name else "")
    return text


def tiled(items: Sequence[Text]) -> Text:
    """Items in as many aligned columns as fit, read row by row."""
    count = len(items)
    while True:
        widths = [max(item.cell_len for item in items[column::count]) for column in range(count)]
        if count == 1 or sum(widths) <= WIDTH:
            break
        count -= 1
    cells = [padded(item, widths[at % count]) for at, item in enumerate(items)]
    lines = [Text().join(cells[start : start + count]) for start in range(0, len(items), count)]
    return Text("\n").join(lines)
