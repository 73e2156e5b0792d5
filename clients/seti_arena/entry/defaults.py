"""Completing the settings that were given, and checking them against each other."""

import logging
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from seti_arena.entry import values
from seti_arena.entry.solo import check_solo, with_solo_apart
from seti_arena.errors import TournamentError
from seti_arena.scheduling.formats import even_games, is_paired_by_results
from seti_arena.settings import REMOTE, Entrant, RunOptions, Sandbox, Sprt, TournamentSettings
from seti_bots.specs import has_options, parse_spec, split_bots
from seti_engine import SetiError
from seti_text.prose import folded, printable

_USUAL_GAMES = 24
_MOST_SPRT_GAMES = 20_000
_NOT_REMOTE = (
    "options don't reach a remote entrant, and all that follows remote: is its name. Its player"
    " gives them to `seti bot`."
)


def read_flags(flags: Mapping[str, object], bots: Sequence[str]) -> dict[str, Any]:
    """The settings that the flags give, in the form of `read_tournament_file`."""
    given: dict[str, Any] = {}
    key = ""
    try:
        for key, value in flags.items():
            if value is not None:
                given[key] = values.READERS[key](value)
        key = "bots"
        specs = [spec for flag in bots for spec in split_bots(flag)]
        if specs:
            given["entrants"] = [
                values.entrant(spec, Path(), f"--bots, entrant {number}")
                for number, spec in enumerate(specs, 1)
            ]
    except SetiError as error:
        raise TournamentError(f"--{key}: {error}") from None
    return given


def complete_settings(given: Mapping[str, Any]) -> TournamentSettings:
    given = with_solo_apart(given)
    entrants = name_entrants(given.get("entrants", ()))
    fewest, most_seated = (1, 1) if "solo" in given else (2, 4)
    if not fewest <= len(entrants) <= values.MOST_ENTRANTS:
        raise TournamentError(
            f"it takes {fewest} to {values.MOST_ENTRANTS} entrants, and there are {len(entrants)}."
            " Name them as in --bots greedy,random."
        )
    for entrant in entrants:
        # No error, since a player's name may look like this, and version 1.0 took such files.
        if entrant.remote and (entrant.options or has_options(entrant.remote)):
            logging.getLogger("seti_arena").warning(printable(f"{entrant.origin}: {_NOT_REMOTE}"))
    sandbox = sandbox_of(given)
    # A confined bot may have weeks to try seeds against its hand. 48 bits suit any JSON parser.
    seed = secrets.randbits(63) | 1 << 63 if sandbox else secrets.randbits(48)
    settings = TournamentSettings(entrants, min(len(entrants), most_seated), games=0, seed=seed)
    chosen = _those_of(TournamentSettings, given)
    chosen.update(entrants=entrants, sprt=_sprt(given), sandbox=sandbox)
    settings = replace(settings, **chosen)
    check_solo(settings)
    even = even_games(settings)
    if not settings.games:
        rounded = -(-_USUAL_GAMES // even) * even
        is_rounded = even <= 10 * _USUAL_GAMES and not settings.solo
        usual = rounded if is_rounded else _USUAL_GAMES * len(entrants)
        settings = replace(settings, games=_MOST_SPRT_GAMES if settings.sprt else usual)
    if settings.sprt and is_paired_by_results(settings):
        raise TournamentError("the SPRT needs fixed opponents. Use gauntlet, not swiss.")
    return settings


def complete_run_options(given: Mapping[str, Any]) -> RunOptions:
    return RunOptions(**_those_of(RunOptions, given))


def name_entrants(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """Name the nameless as typed (`greedy`, `greedy#2`), and move specs' options to `options`."""
    names: set[str] = set()
    players: set[str] = set()
    for entrant in entrants:
        name, player = entrant.name, entrant.remote or ""
        for word, key, taken in ((name, name.casefold(), names), (player, folded(player), players)):
            if word and key in taken:
                raise TournamentError(f'{entrant.origin}: "{word}" is entered twice.')
            taken.add(key)
    named = []
    for entrant in entrants:
        name = entrant.name
        if not name:
            name = stem = printable(entrant.bot).removeprefix(REMOTE)[-190:]
            copy = 1
            while name.casefold() in names:
                copy += 1
                name = f"{stem}#{copy}"
            names.add(name.casefold())
        named.append(_with_options(replace(entrant, name=name)))
    return tuple(named)


def _with_options(entrant: Entrant) -> Entrant:
    try:
        bot, options = parse_spec(entrant.bot, entrant.directory)
    except SetiError as error:
        raise TournamentError(f"{entrant.origin}: {error}") from None
    if twice := options.keys() & entrant.options.keys():
        raise TournamentError(f'{entrant.origin}: the option "{min(twice)}" is given twice.')
    return replace(entrant, bot=bot, options=options | entrant.options)


def _sprt(given: Mapping[str, Any]) -> Sprt | None:
    parts = _those_of(Sprt, given)
    if not given.get("sprt", bool(parts)):
        return None
    sprt = Sprt(**parts)
    if sprt.elo1 <= sprt.elo0:
        raise TournamentError(f"elo1 ({sprt.elo1:g}) must be above elo0 ({sprt.elo0:g}).")
    return sprt


def sandbox_of(given: Mapping[str, Any], before: Sandbox | None = None) -> Sandbox | None:
    limits = _those_of(Sandbox, given, "sandbox-")
    is_on = given.get("sandbox", limits or before)
    return replace(before or Sandbox(), **limits) if is_on else None


def _those_of(kind: type, given: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    keys = {field.name: prefix + values.plain_word(field.name) for field in fields(kind)}
    return {name: given[key] for name, key in keys.items() if key in given}


def changes(stored: TournamentSettings, given: Mapping[str, Any]) -> list[str]:
    """How the settings given for a resumed tournament differ from those that it began with."""
    given = with_solo_apart(given)
    before = vars(stored) | vars(stored.sprt or Sprt()) | {"sprt": stored.sprt is not None}
    found = [
        f"{key} was {before[key]} and is now {value}"
        for key, value in {**given, "sandbox": sandbox_of(given, stored.sandbox)}.items()
        if key in before and key != "entrants" and value != before[key]
    ]
    entrants = name_entrants(given.get("entrants", stored.entrants))
    if len(entrants) != len(stored.entrants):
        return [*found, f"there were {len(stored.entrants)} entrants, not {len(entrants)}"]
    for old, new in zip(stored.entrants, entrants, strict=True):
        for part in ("name", "bot", "options"):
            if getattr(old, part) != getattr(new, part):
                was, now = getattr(old, part), getattr(new, part)
                found.append(f'the {part} of entrant "{old.name}" was {was} and is now {now}')
    return found
