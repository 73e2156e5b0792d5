"""Breaking lines by cells. Rich breaks only at spaces, and Thai has none between its words."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from rich.cells import cell_len, chop_cells
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text

if TYPE_CHECKING:
    from budoux import Parser

_RUN = re.compile(r"\s*\S+\s*")
# Before a consonant or a leading vowel, unless the vowel before it still waits for its consonant,
# as the leading ones, U+0E31 and U+0E37 do. So no vowel or tone mark is parted from its letter.
_THAI_GAP = re.compile("(?<=[ก-ะา-ฺๅ-๎])(?<![\u0e31\u0e37])(?<![\u0e31\u0e37][่-๋])(?=[ก-ฮเ-ไ])")
# A shorter run is likely to be one term, such as a planet's name, and stays whole.
_LONGEST_TERM = 16


class WrappingConsole(Console):
    """Wraps Thai between its words, in a table's cells too."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        options = options or self.options
        text = self.render_str(renderable) if isinstance(renderable, str) else renderable
        if isinstance(text, Text) and not options.no_wrap and _THAI_GAP.search(text.plain):
            lines = text.split(allow_blank=True)
            width = options.max_width
            renderable = text.blank_copy("\n").join(
                part for line in lines for part in line.divide(_breaks(line.plain, width))
            )
        return super().render(renderable, options)


def wrapped(line: str, width: int, indent: int) -> list[str]:
    """The line in parts of at most `width` cells, each but the first with an indent."""
    ends = [0, *_breaks(line, width, indent), len(line)]
    return [" " * (start and indent) + line[start:end].strip() for start, end in pairwise(ends)]


def _breaks(line: str, width: int, indent: int = 0) -> list[int]:
    breaks, offset, used = [], 0, 0
    for piece in _pieces(line, max(width - indent, 1)):
        if offset and used + cell_len(piece.rstrip()) > width:
            breaks.append(offset)
            used = indent
        offset += len(piece)
        used += cell_len(piece)
    return breaks


def _pieces(line: str, width: int) -> Iterator[str]:
    """What must stay on one line, with the spaces after it."""
    for run in _RUN.findall(line):
        for word in _words(run) if cell_len(run.strip()) > min(width, _LONGEST_TERM) else [run]:
            if cell_len(word.rstrip()) <= width:
                yield word
            else:
                for letters in _THAI_GAP.split(word):
                    fits = cell_len(letters.rstrip()) <= width
                    yield from [letters] if fits else chop_cells(letters, width)


def _words(run: str) -> list[str]:
    if not (gaps := {gap.start() for gap in _THAI_GAP.finditer(run)}):
        return [run]
    ends = sorted(gaps.intersection(accumulate(map(len, _thai_parser().parse(run)))))
    return [run[start:end] for start, end in pairwise([0, *ends, len(run)])]


@cache
def _thai_parser() -> "Parser":
    from budoux import load_default_thai_parser

    return load_default_thai_parser()
