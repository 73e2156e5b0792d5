"""A folder of submissions as entrants. Only their names are read here."""

import os
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from seti_arena.errors import TournamentError
from seti_arena.hosting.own_files import is_clutter
from seti_arena.settings import Entrant, submission_spec
from seti_bots.spelling import unreadable
from seti_text.prose import printable


def with_submissions(
    given: Mapping[str, Any], stored: Sequence[Entrant] = (), *, admitting: bool = True
) -> Mapping[str, Any]:
    """Add to the given entrants the `stored` submissions, and the new ones if `admitting`."""
    folder: Path | None = given.get("submissions")
    submitted = [_found_in(folder, entrant) for entrant in stored if entrant.submission]
    if not (folder or submitted):
        return given
    entrants = [*given.get("entrants", (e for e in stored if not e.submission)), *submitted]
    if admitting:
        for each in [folder] if folder else dict.fromkeys(e.directory for e in submitted):
            entrants += _new_in(each, [*stored, *entrants])
    return {**given, "entrants": entrants}


def _found_in(folder: Path | None, entrant: Entrant) -> Entrant:
    """The folder may have moved."""
    is_there = folder and (folder / str(entrant.submission)).exists()
    return replace(entrant, directory=folder) if folder and is_there else entrant


def _new_in(folder: Path, entered: Sequence[Entrant]) -> list[Entrant]:
    try:
        paths = sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except OSError as error:
        raise TournamentError(f"--submissions {folder}: {unreadable(folder, error)}") from None
    if not paths:
        raise TournamentError(f"--submissions {folder}: the folder is empty.")
    specs = {entrant.bot for entrant in entered}
    names = {(entrant.name or entrant.bot).casefold() for entrant in entered}
    found = []
    for path in paths:
        if (spec := submission_spec(path.name)) not in specs:
            name = _free_name(path.name if os.path.isdir(path) else path.stem, names)  # noqa: PTH112
            names.add(name.casefold())
            found.append(Entrant(name, spec, {}, folder, f'submission "{name}"'))
    return found


def _free_name(wanted: str, taken: set[str]) -> str:
    name = stem = printable(unicodedata.normalize("NFC", " ".join(wanted.split())))[:190] or "_"
    copy = 1
    while name.casefold() in taken:
        copy += 1
        name = f"{stem}#{copy}"
    return name
