"""tournament.json: the settings that a results folder's games are played under."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from pydantic import TypeAdapter

from seti_arena.entry import values
from seti_arena.entry.solo import check_solo
from seti_arena.errors import TournamentError
from seti_arena.hosting.fingerprints import is_same_bot
from seti_arena.settings import MOST_GAMES, Entrant, TournamentSettings
from seti_bots.specs import LONGEST_SPEC
from seti_engine import SetiError
from seti_records.limits import LONGEST_NAME
from seti_records.whole_files import write_whole

FORMAT_VERSION = 2
# Nothing else holds the seed, so the second file is a copy.
MANIFEST, _COPY = "tournament.json", ".tournament.json"
_MOST_BYTES = 16 << 20
# More than a tournament file can hold. Each value that is wrong takes memory for its error.
_MOST_COMMAS = 1 << 20


@dataclass(frozen=True)
class Manifest:
    settings: TournamentSettings
    fingerprints: tuple[str, ...]
    """A hash of each entrant's files, as it entered."""
    rules_revision: int
    format_version: int = FORMAT_VERSION

    def changed(self, fingerprints: Sequence[str]) -> dict[int, Entrant]:
        """By index, the entrants that are other bots now that they have these fingerprints."""
        return {
            index: entrant
            for index, entrant in enumerate(self.settings.entrants)
            if not is_same_bot(entrant.bot, self.fingerprints[index], fingerprints[index])
        }


_MANIFEST_JSON = TypeAdapter(Manifest)


def has_manifest(folder: Path) -> bool:
    return any((folder / name).exists() for name in (MANIFEST, _COPY))


def read_manifest(folder: Path) -> Manifest:
    manifest, _ = _first_sound(folder)
    entrants = tuple(
        replace(entrant, directory=folder / entrant.directory, origin=f'entrant "{entrant.name}"')
        for entrant in manifest.settings.entrants
    )
    settings = replace(
        manifest.settings,
        entrants=entrants,
        default_revision=manifest.rules_revision,
        first_release=manifest.settings.first_release or manifest.format_version == 1,
    )
    return replace(manifest, settings=settings)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    # Relative, so that the folder can move together with its bots.
    entrants = tuple(
        replace(e, directory=Path(os.path.relpath(e.directory.resolve(), folder.resolve())))
        for e in manifest.settings.entrants
    )
    stored = replace(manifest, settings=replace(manifest.settings, entrants=entrants))
    origins = {"settings": {"entrants": {"__all__": {"origin"}}}}
    _write_both(folder, _MANIFEST_JSON.dump_json(stored, indent=2, exclude=origins) + b"\n")


def mend_manifest(folder: Path) -> None:
    """Restore the file or its copy from the other."""
    _write_both(folder, _first_sound(folder)[1])


def _write_both(folder: Path, data: bytes) -> None:
    for name in (MANIFEST, _COPY):
        if _content(folder / name) != data:
            write_whole(folder / name, data)


def _content(file: Path) -> bytes:
    if not file.is_file():
        return b""
    with file.open("rb") as opened:
        return opened.read(_MOST_BYTES)


def _first_sound(folder: Path) -> tuple[Manifest, bytes]:
    if not has_manifest(folder):
        raise TournamentError(f"{folder} holds no tournament: it has no {MANIFEST}.")
    for file in (folder / MANIFEST, folder / _COPY):
        data = _content(file)
        if data.count(b",") > _MOST_COMMAS:
            continue
        try:
            version = json.loads(data)["format_version"]
            if version <= FORMAT_VERSION:
                return _checked(_MANIFEST_JSON.validate_json(data)), data
        except (ValueError, KeyError, TypeError, RecursionError, SetiError):
            continue
        raise TournamentError(
            f"{file} is in format {version}, and this seti reads up to {FORMAT_VERSION}."
            " Upgrade seti to open it."
        )
    raise TournamentError(
        f"{folder / MANIFEST} is damaged, and so the tournament's settings are lost. Restore the"
        " file from a backup."
    )


def _checked(manifest: Manifest) -> Manifest:
    """Hold the stored settings to the limits of those that are typed."""
    settings = manifest.settings
    stored = vars(settings) | (vars(settings.sprt) if settings.sprt else {})
    for key in ("players", "games", "rules", "species", "solo", "elo0", "elo1", "alpha", "beta"):
        if stored.get(key) is not None:
            values.READERS[key](stored[key])
    check_solo(settings)
    stages = settings.stages
    if not (
        manifest.rules_revision > 0
        and stages[0].entrants >= (1 if settings.solo else 2)
        and len(settings.title) <= LONGEST_NAME
        and all(
            len(e.name) <= LONGEST_NAME and len(e.bot) <= LONGEST_SPEC for e in settings.entrants
        )
        and len(manifest.fingerprints) == len(settings.entrants) <= values.MOST_ENTRANTS
        and all(0 < stage.played <= stage.games <= MOST_GAMES for stage in stages)
        and all(a.entrants <= b.entrants and a.played < b.played for a, b in pairwise(stages))
        and (not settings.sprt or settings.sprt.elo0 < settings.sprt.elo1)
    ):
        raise ValueError("the settings contradict each other")
    return manifest
