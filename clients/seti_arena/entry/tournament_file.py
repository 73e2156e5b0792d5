"""Reading a tournament file, as editors and people really save one."""

import codecs
import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any

from seti_arena.entry import values
from seti_arena.errors import TournamentError
from seti_arena.settings import Entrant
from seti_bots.spelling import did_you_mean, unreadable
from seti_engine import SetiError

_LARGEST = 1 << 20
_BOTS_FLAG = "Without a TOML file, name the bots as in --bots greedy,random."
_ENTRANT_LISTS = ("entrant", "entrants", "bots")
_MAY_BE_BLANK = ("title", "name", "species")
_SPRT_KEYS = ("elo0", "elo1", "alpha", "beta")
_ENTRANT_READERS: dict[str, Callable[[object], Any]] = {
    "bot": values.bot,
    "name": values.name,
    "options": values.options,
}
_HEADER = re.compile(r"^([ \t]*\[\[?)([A-Za-z \t]+)(?=(\.[^\]\n]+)?\]\]?[ \t]*(#.*)?$)", re.M)
_TRUTH = re.compile(r"(=[ \t]*)(true|false)(?=[ \t]*(#.*)?$)", re.M | re.I)


def read_tournament_file(path: Path) -> dict[str, Any]:
    """The settings that the file gives, by the names of `values.READERS`, and its `entrants`."""
    return _File(path).read()


class _File:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = _decode(path)
        self._lines = self._text.split("\n")

    def read(self) -> dict[str, Any]:
        given: dict[str, Any] = {}
        entrants: list[Entrant] = []
        for key, value, place in self._items(self._parse(), [*values.READERS, *_ENTRANT_LISTS], 0):
            if key in _ENTRANT_LISTS:
                items = values.split_bots(value) if isinstance(value, str) else value
                items = items if isinstance(items, list) else [items]
                line = self._line_of(key, 0)
                for item in items:
                    entrants.append(self._entrant(item, len(entrants) + 1, line))
                    line = self._next_entrant(key, line)
            elif key == "sprt" and isinstance(value, dict):
                given["sprt"] = True
                for part, bound, at in self._items(value, _SPRT_KEYS, self._line_of(key, 0)):
                    given[part] = _read(values.READERS[part], bound, f"{at}: {part}")
            else:
                given[key] = _read(values.READERS[key], value, f"{place}: {key}")
        if not given and not entrants:
            raise TournamentError(
                f'{self._path}: it is empty. Begin with bots = ["greedy", "random"].'
            )
        return given | ({"entrants": entrants} if entrants else {})

    def _parse(self) -> dict[str, Any]:
        # To TOML, [[Entrant]] and [[entrant]] are two lists, which would lose the entrants' order.
        text = _HEADER.sub(lambda found: found[1] + found[2].lower(), self._text)
        text = _TRUTH.sub(lambda found: found[0].lower(), text)
        try:
            return tomllib.loads(text)
        except RecursionError:
            raise TournamentError(f"{self._path}: this is no tournament file.") from None
        except ValueError as error:
            found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
            reason, line = (found[1], int(found[2])) if found else (error, len(self._lines))
            source = self._lines[line - 1].strip()
            raise TournamentError(
                f"{self._path}, line {line}: not valid TOML ({reason}): {source[:80]}"
                + _syntax_hint(source, str(reason))
            ) from None

    def _entrant(self, item: object, number: int, line: int) -> Entrant:
        directory = self._path.parent
        if not isinstance(item, dict):
            origin = f"{self._place(line)}, entrant {number}"
            entrant: Entrant = _read(lambda v: values.entrant(v, directory, origin), item, origin)
            return entrant
        parts, where = {}, f", entrant {number}"
        for key, value, place in self._items(item, _ENTRANT_READERS, line, where):
            parts[key] = _read(_ENTRANT_READERS[key], value, f"{place}: {key}")
        if "bot" not in parts:
            raise TournamentError(
                f'{self._place(line)}{where}: it needs a bot, as in bot = "greedy".'
            )
        origin = self._place(self._line_of("bot", line)) + where
        return Entrant(
            parts.get("name", ""), parts["bot"], parts.get("options", {}), directory, origin
        )

    def _items(
        self, table: dict[str, Any], known: Collection[str], start: int, where: str = ""
    ) -> Iterator[tuple[str, Any, str]]:
        """Each key in its plain spelling, with its value and its place."""
        seen = set()
        for spelt, value in table.items():
            key = values.plain_word(spelt)
            place = self._place(self._line_of(spelt, start)) + where
            if key in seen:
                raise TournamentError(f'{place}: "{key}" is given twice. Remove one.')
            if key not in known:
                hint = did_you_mean(key, known) or f"The keys are {', '.join(known)}."
                if key in values.READERS:
                    hint = "It is a setting of the whole tournament: move it above the first [...]."
                raise TournamentError(f'{place}: unknown key "{spelt}". {hint}')
            seen.add(key)
            if value != "" or key not in _MAY_BE_BLANK:
                yield key, value, place

    def _line_of(self, key: str, start: int) -> int:
        """Where a key is first set, from `start` on. tomllib keeps no positions."""
        pattern = re.compile(rf"""(^|[\[{{,.])\s*["']?\s*{re.escape(key)}\s*["']?\s*[=\].]""", re.I)
        for index, line in enumerate(self._lines[start:], start):
            if pattern.search(line) and not line.lstrip().startswith("#"):
                return index
        return start

    def _next_entrant(self, key: str, line: int) -> int:
        header = re.compile(rf"\s*\[\[\s*{key}\s*\]\]", re.I)
        later = range(line + 1, len(self._lines))
        return next((index for index in later if header.match(self._lines[index])), line)

    def _place(self, index: int) -> str:
        return f"{self._path}, line {index + 1}"


def _read(reader: Callable[[object], Any], value: object, place: str) -> Any:
    try:
        return reader(value)
    except SetiError as error:
        raise TournamentError(f"{place}: {error}") from None


def _decode(path: Path) -> str:
    if path.suffix == ".py":
        raise TournamentError(f"{path}: this is no tournament file. {_BOTS_FLAG}")
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except IsADirectoryError:
        raise TournamentError(
            f"{path} is a folder, not a tournament file. To go on with the tournament in one, give"
            " it as --out, with --resume."
        ) from None
    except OSError as error:
        raise TournamentError(f"{path}: {unreadable(path, error)} {_BOTS_FLAG}") from None
    if len(data) > _LARGEST:
        raise TournamentError(f"{path}: this is too large to be a tournament file.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise TournamentError(f"{path}, line {line}: this is not UTF-8. Save it so.") from None
    if "\0" in text:
        raise TournamentError(f"{path}: this is not UTF-8 text. Save it so.")
    return re.sub(r"\r+\n?", "\n", text.replace("\ufeff", "").replace("\xa0", " "))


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
