"""A tournament file as TOML, as editors and people really save one, and the lines of its keys."""

import codecs
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from seti_arena.entry.values import without_invisible
from seti_arena.errors import TournamentError
from seti_bots.spelling import unreadable
from seti_bots.toml_text import STRING_OR_COMMENT, TomlLimitError, keys_in, parse_toml
from seti_records.whole_files import read_limited

_LARGEST = 1 << 20
_BOTS_FLAG = "Without a TOML file, name the bots as in --bots greedy,random."
# What can't wait until after parsing: these spaces and `= TRUE` are not TOML, and to TOML
# [[Entrant]] and [[entrant]] are two lists, which would lose the entrants' order.
_INVISIBLE = "[\ufeff\xa0]+"
_HEADER = r"^[ \t]*+\[\[?[a-z \t]++(?=[.\]])"
_TRUTH = r"=[ \t]*+(?:true|false)\b"


class TomlFile:
    """Lines count from 1."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = _tidy(_decode(path))
        self.document = self._parse()
        self._keys: dict[str, list[int]] = defaultdict(list)
        self._tables: dict[str, list[int]] = defaultdict(list)
        for key, line, is_header in keys_in(self._text):
            self._keys[_folded(key)].append(line)
            if is_header:
                self._tables[_folded(key)].append(line)

    def place(self, line: int | None) -> str:
        return f"{self._path}, line {line}" if line else str(self._path)

    def line_of(self, key: str, start: int) -> int:
        """Where a key is first set, from line `start` on."""
        return _first(self._keys[_folded(key)], start) or start

    def next_table(self, key: str, line: int) -> int:
        """The line of the next `[[key]]`, or this one if there is none."""
        return _first(self._tables[key], line + 1) or line

    def _parse(self) -> dict[str, Any]:
        try:
            return parse_toml(self._text)
        except TomlLimitError as error:
            raise TournamentError(f"{self.place(error.line)}: {error}") from None
        except ValueError as error:
            lines = self._text.split("\n")
            found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
            reason, line = (found[1], int(found[2])) if found else (str(error), len(lines))
            source = lines[line - 1].strip()
            raise TournamentError(
                f"{self.place(line)}: not valid TOML ({reason[:200]}): {source[:80]}"
                + _syntax_hint(source, reason)
            ) from None


def _folded(key: str) -> str:
    return key.strip("\"' ").casefold()


def _first(lines: list[int], start: int) -> int | None:
    return lines[bisect_left(lines, start)] if lines and lines[-1] >= start else None


def _decode(path: Path) -> str:
    if path.suffix == ".py":
        raise TournamentError(f"{path}: this is no tournament file. {_BOTS_FLAG}")
    too_large = TournamentError(f"{path}: this is over 1 MB, too large to be a tournament file.")
    try:
        data = read_limited(path, _LARGEST, too_large)
    except IsADirectoryError:
        raise TournamentError(
            f"{path} is a folder, not a tournament file. To go on with the tournament in one, give"
            " it as --out, with --resume."
        ) from None
    except OSError as error:
        raise TournamentError(f"{path}: {unreadable(path, error)} {_BOTS_FLAG}") from None
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise TournamentError(f"{path}, line {line}: this is not UTF-8. Save it so.") from None
    if "\0" in text:
        raise TournamentError(f"{path}: this is not UTF-8 text. Save it so.")
    return re.sub(r"\r+\n?", "\n", text)


def _tidy(text: str) -> str:
    """Strings are the user's own, and stay exactly as they are."""
    for wrong, mend in ((_INVISIBLE, without_invisible), (f"{_HEADER}|{_TRUTH}", str.lower)):
        pattern = re.compile(f"({STRING_OR_COMMENT})|{wrong}", re.I | re.M | re.A)
        text = pattern.sub(partial(_unless_string, mend), text)
    return text


def _unless_string(mend: Callable[[str], str], found: re.Match[str]) -> str:
    return found[1] or mend(found[0])


def _syntax_hint(source: str, reason: str) -> str:
    if re.search("[\u201c\u201d\u2018\u2019]", source):
        return ' Use straight quotes (").'
    if source.startswith("```"):
        return " Remove the lines of backticks."
    if "\\" in source:
        return " Write paths with / or in single quotes."
    if "twice" in reason and source.startswith("["):
        return " Each entrant begins with [[entrant]], in double brackets."
    if "=" in source and '"' not in source and "overwrite" not in reason:
        return " Text goes in quotes, and numbers have no commas."
    return ""
