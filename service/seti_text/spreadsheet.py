"""CSV that a spreadsheet opens as it is meant."""

import codecs
import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from tempfile import SpooledTemporaryFile

_CHUNK = 1 << 20


def csv_bytes(header: Sequence[str], lines: Iterable[Sequence[object]]) -> bytes:
    return b"".join(csv_chunks(header, lines))


def csv_chunks(header: Sequence[str], lines: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """The same, for more lines than memory should hold."""
    with SpooledTemporaryFile(16 * _CHUNK, "w+", encoding="utf-8", newline="") as text:
        writer, is_ascii = csv.writer(text), True
        for line in chain([header], lines):
            writer.writerow([inert(cell) if isinstance(cell, str) else cell for cell in line])
            is_ascii = is_ascii and all(cell.isascii() for cell in line if isinstance(cell, str))
        # Without a byte order mark, Excel reads other scripts as garbage.
        yield b"" if is_ascii else codecs.BOM_UTF8
        text.seek(0)
        while chunk := text.read(_CHUNK):
            yield chunk.encode()


def inert(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@\t\r")) else text
