"""The settings and entrants of a tournament file."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any

from seti_arena.entry import values
from seti_arena.entry.toml_file import TomlFile
from seti_arena.errors import TournamentError
from seti_arena.settings import Entrant
from seti_bots.specs import split_bots
from seti_bots.spelling import did_you_mean
from seti_engine import SetiError

_ENTRANT_LISTS = ("entrant", "entrants", "bots")
_MAY_BE_BLANK = ("title", "name", "species")
_SPRT_KEYS = ("elo0", "elo1", "alpha", "beta")
_ENTRANT_READERS: dict[str, Callable[[object], Any]] = {
    "bot": values.bot,
    "name": values.name,
    "options": values.options,
}


def read_tournament_file(path: Path) -> dict[str, Any]:
    """The settings that the file gives, by the names of `values.READERS`, and its `entrants`."""
    return _TournamentFile(path).read()


class _TournamentFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._toml = TomlFile(path)

    def read(self) -> dict[str, Any]:
        given: dict[str, Any] = {}
        entrants: list[Entrant] = []
        known = [*values.READERS, *_ENTRANT_LISTS]
        for key, value, place in self._items(self._toml.document, known, 1):
            if key in _ENTRANT_LISTS:
                items = _read(split_bots, value, place) if isinstance(value, str) else value
                items = items if isinstance(items, list) else [items]
                if len(entrants) + len(items) > values.MOST_ENTRANTS:
                    raise TournamentError(f"{place}: {values.MOST_ENTRANTS} entrants are the most.")
                line = self._toml.line_of(key, 1)
                for item in items:
                    entrants.append(self._entrant(item, len(entrants) + 1, line))
                    line = self._toml.next_table(key, line)
            elif key == "sprt" and isinstance(value, dict):
                given["sprt"] = True
                for part, bound, at in self._items(value, _SPRT_KEYS, self._toml.line_of(key, 1)):
                    given[part] = _read(values.READERS[part], bound, f"{at}: {part}")
            else:
                given[key] = _read(values.READERS[key], value, f"{place}: {key}")
        if "submissions" in given:
            given["submissions"] = self._path.parent / given["submissions"]
        if not given and not entrants:
            raise TournamentError(
                f'{self._path}: it is empty. Begin with bots = ["greedy", "random"].'
            )
        return given | ({"entrants": entrants} if entrants else {})

    def _entrant(self, item: object, number: int, line: int) -> Entrant:
        directory = self._path.parent
        if not isinstance(item, dict):
            origin = f"{self._toml.place(line)}, entrant {number}"
            entrant: Entrant = _read(lambda v: values.entrant(v, directory, origin), item, origin)
            return entrant
        parts, where = {}, f", entrant {number}"
        for key, value, place in self._items(item, _ENTRANT_READERS, line, where):
            parts[key] = _read(_ENTRANT_READERS[key], value, f"{place}: {key}")
        if "bot" not in parts:
            raise TournamentError(
                f'{self._toml.place(line)}{where}: it needs a bot, as in bot = "greedy".'
            )
        origin = self._toml.place(self._toml.line_of("bot", line)) + where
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
            place = self._toml.place(self._toml.line_of(spelt, start)) + where
            if key in seen:
                raise TournamentError(f'{place}: "{key}" is given twice. Remove one.')
            if key not in known:
                hint = did_you_mean(key, known) or f"The keys are {', '.join(known)}."
                if key in values.READERS:
                    hint = "It is a setting of the whole tournament: move it above the first [...]."
                raise TournamentError(f'{place}: unknown key "{spelt[:80]}". {hint}')
            seen.add(key)
            if value != "" or key not in _MAY_BE_BLANK:
                yield key, value, place


def _read(reader: Callable[[Any], Any], value: object, place: str) -> Any:
    try:
        return reader(value)
    except SetiError as error:
        raise TournamentError(f"{place}: {error}") from None
