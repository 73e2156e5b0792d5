"""Lists in sentences, and users' text made safe to print."""

import unicodedata
from collections.abc import Iterable

# Overrides and embeddings, which would reorder the text around them.
_REORDERING = {"LRE", "RLE", "PDF", "LRO", "RLO", "LRI", "RLI", "FSI", "PDI"}


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join as in a sentence: "a, b and c"."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def printable(text: str) -> str:
    """Escape whatever in a user's text could drive a terminal or break a line."""
    return "".join(c.encode("unicode_escape").decode() if _is_control(c) else c for c in text)


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing or how their letters are composed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _REORDERING
    )


def duration(seconds: float) -> str:
    """To three digits: "0.042 ms", "1.5 ms", "250 ms", "3.25 s"."""
    if seconds < 0.9995:
        return f"{round(seconds * 1000, 3):.3g} ms"
    return f"{seconds:.3g} s" if seconds < 999.5 else f"{seconds:,.0f} s"
