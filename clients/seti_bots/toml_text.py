"""TOML that users wrote: finding its keys, and parsing it within limits."""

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
_WORD = r"[^\s#\"'.,=\[\]{}]"
_LITERAL = re.compile(STRING_OR_COMMENT)
_BRACKET = re.compile(rf"{STRING_OR_COMMENT}|([\[{{])|([\]}}])")
_KEY = re.compile(rf"(\[[ \t]*+)?({STRING_OR_COMMENT}|{_WORD}++)[ \t]*+([=\].])?")
# These are for text without its strings. Each starts only where a word or a key does.
_LONG_WORD = re.compile(rf"(?<!{_WORD}){_WORD}{{{_LONGEST_WORD + 1}}}")
_LONG_KEY = re.compile(rf"(?<![^=\[{{,\n])(?:[^.=\[{{,\n]*+\.){{{DEEPEST}}}")
_DOT_IN_KEY = re.compile(r"\.(?=[^=\[\]{,\n]*+[=\]])")


class TomlLimitError(SetiError):
    """The text is past one of the limits. `line` counts from 1, and is None for the whole."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Key(NamedTuple):
    text: str
    """As written, with any quotes."""
    line: int
    is_header: bool


def keys_in(text: str) -> Iterator[Key]:
    """Each part of each key, since `tomllib` keeps no positions. Some numbers pass for one."""
    line, counted = 1, 0
    for found in _KEY.finditer(text):
        if found[3]:
            line += text.count("\n", counted, found.start())
            counted = found.start()
            yield Key(found[2], line, bool(found[1]) and found[3] == "]")


def depths(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """Where each bracket, string and comment ends, and how many brackets are open there."""
    depth = 0
    for found in _BRACKET.finditer(text, start):
        depth += bool(found[1]) - bool(found[2])
        yield found.end(), depth


def parse_toml(text: str) -> dict[str, Any]:
    """`tomllib` alone takes time quadratic in a key's parts, and can run out of stack."""
    _check_outline(text)
    document = tomllib.loads(text)
    level: list[Any] = [document]
    for _ in range(DEEPEST + 1):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    if level:
        raise TomlLimitError(_TOO_DEEP)
    return document


def _check_outline(text: str) -> None:
    outline = _LITERAL.sub(lambda found: "\n" * found[0].count("\n"), text)

    def refusal(message: str, position: int) -> TomlLimitError:
        return TomlLimitError(message, outline.count("\n", 0, position) + 1)

    if found := _LONG_WORD.search(outline):
        raise refusal(f"a key or number is over {_LONGEST_WORD:,} characters.", found.start())
    if found := _LONG_KEY.search(outline):
        raise refusal(f"a key has more than {DEEPEST} parts.", found.start())
    if sum(map(outline.count, "=[{")) + len(_DOT_IN_KEY.findall(outline)) > _MOST_KEYS:
        raise TomlLimitError(f"there are more than {_MOST_KEYS:,} keys, tables and lists.")
    for position, depth in depths(outline):
        if depth > DEEPEST:
            raise refusal(_TOO_DEEP, position)
