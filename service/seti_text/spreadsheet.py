"""CSV that a spreadsheet opens as it is meant."""

import csv
import io
from collections.abc import Iterable, Sequence


def csv_bytes(header: Sequence[str], lines: Iterable[Sequence[object]]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(header)
    writer.writerows([inert(c) if isinstance(c, str) else c for c in line] for line in lines)
    text = output.getvalue()
    # Without a byte order mark, Excel reads other scripts as garbage.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def inert(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@\t\r")) else text
