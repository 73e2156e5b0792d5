"""How commands name bots: `search:positions=500`, and lists of those with commas between.

An option follows a colon, since a class's name has no `=` and no shell needs a colon quoted.
"""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from seti_bots.bot import BotSpecError
from seti_bots.toml_text import TomlLimitError, depths, parse_toml

LONGEST_SPEC = 100_000
_MOST_OPTIONS = 100
_HERE = Path()
_OPENERS = ("[", "{", '"', "'")
_OPTION = re.compile(r":\s*+(?P<key>[^\W\d][\w-]*+)\s*+=\s*+")
_WHOLE = re.compile(r"\s*+(exec|remote)\s*+:", re.I)
_FILE_END = re.compile(r"\.py(?=\s*+(:|$))", re.I)
# Commas inside quotes belong to an exec: command. Elsewhere a quote is a letter, as in "Ada's".
_IN_A_LIST = re.compile(rf""",|\bexec\s*+:(?:'[^']*+'|"[^"]*+"|[^,])*+|{_OPTION.pattern}""", re.I)


class Spec(NamedTuple):
    bot: str
    options: dict[str, Any]


def parse_spec(text: str, directory: Path = _HERE) -> Spec:
    """A bot and its options. `directory` is where its path starts."""
    bot = without_options(text, directory)
    options: dict[str, Any] = {}
    option = _OPTION.match(text, len(bot))
    while option:
        key, start = option["key"], option.end()
        if key in options:
            raise BotSpecError(f'the option "{key}" is given twice. Remove one.')
        if len(options) == _MOST_OPTIONS:
            raise BotSpecError(f"at most {_MOST_OPTIONS} options may follow a bot.")
        option = _OPTION.search(text, _closed_at(text, option))
        options[key] = _value(key, text[start : option.start() if option else None].strip())
    return Spec(bot.strip(), options)


def without_options(text: str, directory: Path = _HERE) -> str:
    """The spec up to its first option. A command, a player's name or a real path is kept whole."""
    if len(text) > LONGEST_SPEC:
        raise BotSpecError(f"a bot is longer than {LONGEST_SPEC:,} characters.")
    if _WHOLE.match(text) or not has_options(text):
        return text
    file = _FILE_END.search(text)
    is_real = file and os.path.isfile(directory / text[: file.end()].strip())  # noqa: PTH113
    option = _OPTION.search(text, file.end() if file and is_real else 0)
    return text[: option.start()] if option else text


def has_options(text: str) -> bool:
    """Whether any of it has the form of an option."""
    return bool(_OPTION.search(text))


def split_bots(text: str) -> list[str]:
    """The items of `--bots`. A comma in an option's list or quotes is not one between items."""
    items, start, position = [], 0, 0
    while found := _IN_A_LIST.search(text, position):
        position = _closed_at(text, found) if found["key"] else found.end()
        if found[0] == ",":
            items.append(text[start : found.start()])
            start = position
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def toml_value(text: str) -> Any | None:
    """The number, truth, string, list or table that the text is in TOML, if it is one."""
    try:
        return as_json(parse_toml(f"value = {text}")["value"])
    except ValueError:
        return None
    except TomlLimitError as error:
        raise BotSpecError(f"in an option, {error}") from None


def as_json(value: object) -> Any | None:
    """Options are stored and sent as JSON, which has no dates and no infinity."""
    try:
        return json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError):
        return None


def _value(key: str, text: str) -> Any:
    value = toml_value(text.lower() if text.lower() in ("true", "false") else text)
    if value is None and text.startswith(_OPENERS):
        raise BotSpecError(
            f'the option "{key}" is not a value of TOML: {text[:80]}. Text in a list needs quotes'
            """ that the shell leaves alone, as in 'mine.py:names=["a","b"]'."""
        )
    return text if value is None else value


def _closed_at(text: str, option: re.Match[str]) -> int:
    """Where the brackets or quotes end with which an option's value begins, if it has any."""
    if not text.startswith(_OPENERS, option.end()):
        return option.end()
    for end, depth in depths(text, option.end()):
        if not depth:
            return end
    raise BotSpecError(f'the option "{option["key"][:80]}" has a bracket that is not closed.')
