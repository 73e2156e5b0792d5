"""Lists and sentences in the language in use, and users' text made safe to print."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

from seti_text.language import pgettext

# Overrides and embeddings, which would reorder the text around them.
_REORDERING = {"LRE", "RLE", "PDF", "LRO", "RLO", "LRI", "RLI", "FSI", "PDI"}


def listed(items: Iterable[str], last: Literal["and", "or"] = "and") -> str:
    """Join as in a sentence: "a, b and c"."""
    *others, final = list(items) or [""]
    if not others:
        return final
    if last == "or":
        return pgettext("list", "{others} or {last}", others=joined(others), last=final)
    return pgettext("list", "{others} and {last}", others=joined(others), last=final)


def joined(items: Iterable[str]) -> str:
    """Join with no word before the last: "a, b, c"."""
    return pgettext("between items", ", ").join(items)


def joined_clauses(clauses: Iterable[str]) -> str:
    """Join those that are not empty, where they may have commas of their own: "a, b; c"."""
    return pgettext("between clauses", "; ").join(filter(None, clauses))


def in_order(clauses: Iterable[str]) -> str:
    """Join things to do, one after the other."""
    return pgettext("between steps", "; ").join(clauses)


def joined_sentences(sentences: Iterable[str]) -> str:
    return pgettext("between sentences", " ").join(filter(None, sentences))


def sentence(clause: str) -> str:
    return pgettext("sentence", "{clause}.", clause=clause)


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
