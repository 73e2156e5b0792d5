"""All that is checked before the first game, for a new tournament or a resumed one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import seti_engine as engine
from seti_arena.entry.defaults import changes, complete_settings, name_entrants
from seti_arena.errors import TournamentError
from seti_arena.folder import Manifest, ResultsFolder, check_unused, make_fresh, read_manifest
from seti_arena.hosting.fingerprints import is_same_bot
from seti_arena.hosting.launcher import Launcher
from seti_arena.hosting.process import ForfeitError
from seti_arena.settings import RunOptions, Settings

_RESULTS = Path("results")
_WAY_OUT = "Put that back, or start anew with another --out."


def settle(given: Mapping[str, Any], out: Path | None, *, resume: bool) -> Settings:
    """The settings to play under: those given, or those that the tournament began with."""
    if not resume:
        settings = complete_settings(given)
        if out:
            check_unused(out)
        return settings
    if not out:
        raise TournamentError("--resume needs the tournament's folder as --out.")
    manifest = read_manifest(out)
    if manifest.rules_revision > engine.RULES_REVISION:
        raise TournamentError(
            f"{out} began under revision {manifest.rules_revision} of the rules, and this seti"
            f" knows 1 to {engine.RULES_REVISION}. Upgrade seti to resume it."
        )
    stored = replace(manifest.settings, default_revision=manifest.rules_revision)
    if changed := changes(stored, given):
        raise TournamentError(f"{out} can't be resumed: {'; '.join(changed)}. {_WAY_OUT}")
    if "entrants" in given:
        # They are the same bots, but only these know where they are if the folder has moved.
        return replace(stored, entrants=name_entrants(given["entrants"]))
    return stored


async def check_entrants(
    launcher: Launcher, settings: Settings, options: RunOptions
) -> tuple[str, ...]:
    """Load each local bot once, in a process of its own. Returns the hashes of their files."""
    fingerprints = []
    for entrant in settings.entrants:
        if entrant.remote:
            fingerprints.append("")
            continue
        async with launcher.launch(entrant) as process:
            try:
                fingerprints.append(await process.load(options.startup_timeout, fingerprint=True))
            except ForfeitError as error:
                # There is no folder yet to keep its log in.
                said = process.log.text().strip().rpartition("\n")[2][-200:]
                words = f" (its last output: {said})" if said else ""
                raise TournamentError(f"{entrant.origin}: {error}{words}") from None
    return tuple(fingerprints)


def check_unchanged(out: Path, fingerprints: Sequence[str]) -> None:
    """Refuse to mix the games of two versions of a bot."""
    stored = read_manifest(out)
    for index, entrant in enumerate(stored.settings.entrants):
        if not is_same_bot(entrant.bot, stored.fingerprints[index], fingerprints[index]):
            raise TournamentError(
                f'{out} can\'t be resumed: a file of entrant "{entrant.name}" has changed.'
                f" {_WAY_OUT} If the bot still plays the same, add --accept-changes."
            )


def open_folder(
    out: Path | None, settings: Settings, fingerprints: tuple[str, ...], *, resume: bool
) -> ResultsFolder:
    manifest = Manifest(settings, fingerprints, settings.revision)
    try:
        return ResultsFolder(out or make_fresh(_RESULTS), manifest, new=not resume)
    except OSError as error:
        raise TournamentError(
            f"results can't be written to {out or _RESULTS}: {error.strerror}."
            " Give a folder that you can write to as --out."
        ) from None
