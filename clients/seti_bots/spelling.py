"""Suggestions for a misspelt word."""

import difflib
from collections.abc import Iterable
from pathlib import Path


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A question that offers the closest choice, or nothing if none is close."""
    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return f'Did you mean "{by_folded[close[0]]}"?' if close else ""


def unreadable(path: Path, error: OSError) -> str:
    """Why a file can't be read, in sentences. A missing one gets its nearest neighbour offered."""
    try:
        files = [*path.parent.iterdir()] if isinstance(error, FileNotFoundError) else []
    except OSError:
        files = []
    names = [file.name for file in files if file.name != path.name]
    close = difflib.get_close_matches(path.name, names, n=1, cutoff=0.8)
    hint = f' Did you mean "{path.with_name(close[0])}"?' if close else ""
    return f"{error.strerror}.{hint}"
