"""TOML that users wrote: its tokens, and parsing it within limits that `tomllib` doesn't have."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from seti_engine import SetiError

DEEPEST = 32
_MOST_KEYS = 100_000
_LONGEST_WORD = 1000
_TOO_DEEP = f"tables and lists are nested more than {DEEPEST} deep."

# One that is not closed ends with its line or with the text, so nothing is scanned twice.
STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    ]
)
_TOKEN = re.compile(rf"""{STRING_OR_COMMENT}|[^\s#"'.,=\[\]{{}}]+|\S|\n\s*""")


class TomlLimitError(SetiError):
    """The text is past one of the limits. `line` counts from 1, and is None for the whole."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Token(NamedTuple):
    text: str
    line: int
    end: int


def tokens(text: str, start: int = 0) -> Iterator[Token]:
    """Each string, comment, bare word, mark and run of line ends. It takes any text."""
    line = 1
    for found in _TOKEN.finditer(text, start):
        yield Token(found[0], line, found.end())
        line += found[0].count("\n")


def parse_toml(text: str) -> dict[str, Any]:
    """`tomllib` alone takes time quadratic in a key's parts, and can run out of stack."""
    _check_tokens(text)
    document = tomllib.loads(text)
    level: list[Any] = [document]
    for _ in range(DEEPEST + 1):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    if level:
        raise TomlLimitError(_TOO_DEEP)
    return document


def _check_tokens(text: str) -> None:
    depth = dots = keys = 0
    for token, line, _ in tokens(text):
        mark = token[0]
        if mark == ".":
            dots += 1
        elif mark in "=]},\n":
            keys += (dots + 1) * (mark in "=]}")
            depth -= mark in "]}"
            dots = 0
        elif mark in "[{":
            depth += 1
        elif len(token) > _LONGEST_WORD and mark not in "#\"'":
            raise TomlLimitError(f"a key or number is over {_LONGEST_WORD:,} characters.", line)
        if dots >= DEEPEST:
            raise TomlLimitError(f"a key has more than {DEEPEST} parts.", line)
        if depth > DEEPEST:
            raise TomlLimitError(_TOO_DEEP, line)
        if keys > _MOST_KEYS:
            raise TomlLimitError(f"there are more than {_MOST_KEYS:,} keys and lists.", line)
