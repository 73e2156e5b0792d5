"""Reading one setting, from a flag or the file alike. A bad value raises `SetiError`."""

import math
import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import seti_engine as engine
from seti.v1.components_pb2 import Species
from seti_arena.settings import MOST_GAMES, Entrant, Format, TimeControl
from seti_bots.loading import BUILT_IN
from seti_bots.specs import LONGEST_SPEC, as_json, without_options
from seti_bots.spelling import did_you_mean
from seti_client.clocks import parse_clock
from seti_engine import SetiError
from seti_text.prose import printable

MOST_ENTRANTS = 128
_LONGEST_NAME = 200
# Normalising takes time quadratic in a run of accents, so text is measured first.
_LONGEST_TEXT = 1000
_NAMED = re.compile(r"([^=:/]+)=(.*)", re.DOTALL)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def plain_word(word: str) -> str:
    """One spelling for `Round Robin`, `round_robin` and `round-robin`."""
    return re.sub(r"[\s_-]+", "-", _narrow(word.strip()[:_LONGEST_NAME]).strip()).casefold()


def _narrow(keywords: str) -> str:
    """East Asian keyboards type full-width letters, which mean the same in a keyword."""
    return unicodedata.normalize("NFKC", keywords)


def without_invisible(pasted: str) -> str:
    """Text from a web page has no-break spaces, and files that were joined have stray marks."""
    return pasted.replace("\ufeff", "").replace("\xa0", " ")


def text(value: object, longest: int = _LONGEST_TEXT) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise SetiError("it must be text in quotes.")
    result = without_invisible(str(value)).strip()
    if not result:
        raise SetiError("it is empty.")
    if len(result) > longest:
        raise SetiError(f"it is longer than {longest:,} characters.")
    return result


def name(value: object) -> str:
    """Text that people will read: one line in any script, with nothing that drives a terminal."""
    result = unicodedata.normalize("NFC", " ".join(text(value).split()))
    if printable(result) != result:
        raise SetiError(f"{result!a} has a control character in it.")
    if len(result) > _LONGEST_NAME:
        raise SetiError(f"it is longer than {_LONGEST_NAME} characters.")
    return result


def _shown(value: object) -> str:
    return str(value).strip()[:80] or '""'


def whole_number(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        digits = re.fullmatch(r"\+?(\d{1,30})(\.0*)?", without_invisible(str(value)).strip())
        if not digits or not low <= int(digits[1]) <= high:
            raise SetiError(f"{_shown(value)} is not a whole number from {low} to {high:,}.")
        return int(digits[1])

    return read


def players(value: object) -> int:
    """1 goes only with the solo game, which is checked when all settings are known."""
    return 1 if str(value).strip() == "1" else whole_number(2, 4)(value)


def number(low: float, high: float) -> Callable[[object], float]:
    def read(value: object) -> float:
        try:
            result = float(str(value))
        except ValueError:
            result = math.nan
        if not low < result < high:
            raise SetiError(f"{_shown(value)} is not a number above {low:g} and below {high:g}.")
        return result

    return read


def truth(value: object) -> bool:
    if plain_word(str(value)) not in _TRUTHS:
        raise SetiError(f"{_shown(value)} is neither true nor false.")
    return _TRUTHS[plain_word(str(value))]


def tournament_format(value: object) -> Format:
    for known in Format:
        if plain_word(text(value)).replace("-", "") == known.replace("-", ""):
            return known
    hint = did_you_mean(text(value), Format) or f"The formats are {', '.join(Format)}."
    raise SetiError(f'unknown format "{text(value)}". {hint}')


def rules(value: object) -> str:
    return engine.rules_name(engine.parse_rules(_joined(value)))


def species(value: object) -> str:
    names = (Species.Name(one) for one in engine.parse_species(_joined(value)))
    return ",".join(one.removeprefix("SPECIES_").lower() for one in names)


def _joined(value: object) -> str:
    return _narrow(text(",".join(map(text, value)) if isinstance(value, list) else value))


def clock(value: object) -> TimeControl:
    control = parse_clock(_narrow(text(value)))
    if control is None:
        raise SetiError("without a clock, a bot that hangs would stop it all. Give a long one: 1h.")
    return TimeControl(*control)


def bot(value: object) -> str:
    """One spelling for a spec, as far as letter case and spaces mean nothing in it."""
    spec = text(value, LONGEST_SPEC)
    kind, colon, rest = spec.partition(":")
    kind = kind.strip().lower()
    if colon and kind == "remote":
        return f"remote:{name(rest)}"
    if colon and kind == "exec":
        return f"exec:{rest.strip()}"
    bare = without_options(spec)
    parts = [plain_word(bare)] if plain_word(bare) in BUILT_IN else bare.split(":")
    return ":".join(part.strip() for part in parts) + spec.removeprefix(bare)


def options(value: object) -> dict[str, Any]:
    result = as_json(value)
    if not isinstance(result, dict):
        raise SetiError("it must be a table of text, numbers and lists, as in {depth = 3}.")
    return result


def entrant(value: object, directory: Path, origin: str) -> Entrant:
    """Read `BOT` or `NAME=BOT`. Its name and options are settled when all entrants are known."""
    typed = text(value, LONGEST_SPEC)
    # Parameter sweeps make paths like lr=0.1/bot.py.
    is_path = os.path.isfile(directory / typed.partition(":")[0].strip())  # noqa: PTH113
    named = None if is_path else _NAMED.fullmatch(typed)
    given, spec = (name(named[1]), named[2]) if named else ("", value)
    return Entrant(given, bot(spec), {}, directory, origin)


READERS: dict[str, Callable[[object], Any]] = {
    "title": name,
    "format": tournament_format,
    "players": players,
    "solo": whole_number(1, 5),
    "games": whole_number(1, MOST_GAMES),
    "seed": whole_number(0, 2**64 - 1),
    "rules": rules,
    "species": species,
    "clock": clock,
    "sprt": truth,
    "elo0": number(-1000, 1000),
    "elo1": number(-1000, 1000),
    "alpha": number(0, 0.5),
    "beta": number(0, 0.5),
    "submissions": lambda value: Path(text(value, LONGEST_SPEC)),
    "sandbox": truth,
    "sandbox-memory": whole_number(128, 1 << 20),
    "sandbox-processes": whole_number(4, 4096),
    "sandbox-disk": whole_number(1, 1 << 20),
    "concurrency": whole_number(1, 256),
    "startup-timeout": number(0, 3000),
    "remote-timeout": number(0, 3000),
    "replays": whole_number(0, MOST_GAMES),
}
