"""All that is checked before the first game, for a new tournament or a resumed one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, dropwhile
from pathlib import Path
from typing import Any

import seti_engine as engine
from seti_arena.entry.defaults import changes, complete_settings, name_entrants
from seti_arena.errors import TournamentError
from seti_arena.extension import extended, retested, split_off_additions
from seti_arena.folder import ResultsFolder, check_unused, make_fresh
from seti_arena.hosting.launcher import Launcher
from seti_arena.hosting.own_files import digest
from seti_arena.hosting.process import ForfeitError
from seti_arena.hosting.sandbox.checks import check_working
from seti_arena.journal import reading_journal
from seti_arena.manifest import Manifest, read_manifest
from seti_arena.results import GameResult
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import RunOptions, TournamentSettings
from seti_arena.submissions import with_submissions
from seti_bots.loading import BUILT_IN
from seti_text.prose import printable

RESULTS = Path("results")
_ADVICE = "Put that back, or start anew with another --out."


def resolve_settings(
    given: Mapping[str, Any], out: Path | None, *, resume: bool, extend: bool = False
) -> TournamentSettings:
    """The settings to play under: those given, or the folder's with any extension."""
    if not resume:
        settings = complete_settings(with_submissions(given))
        if out:
            check_unused(out)
        return settings
    if not out:
        flag = "--extend" if extend else "--resume"
        raise TournamentError(f"{flag} needs the tournament's folder as --out.")
    manifest = read_manifest(out)
    if manifest.rules_revision > engine.RULES_REVISION:
        raise TournamentError(
            f"{out} began under revision {manifest.rules_revision} of the rules, and this seti"
            f" knows 1 to {engine.RULES_REVISION}. Upgrade seti to resume it."
        )
    stored = manifest.settings
    given = with_submissions(given, stored.entrants, admitting=extend)
    same, late, games = split_off_additions(stored, given)
    adds = bool(late or games)
    if extend or (stored.earlier and not adds):
        given = same
    if changed := changes(stored, given):
        hint = " --extend adds games and entrants." if adds and not extend else ""
        raise TournamentError(f"{out} can't be resumed: {'; '.join(changed)}. {_ADVICE}{hint}")
    if "entrants" in given:
        # They are the same bots, but only these know where they are if the folder has moved.
        stored = replace(stored, entrants=name_entrants(given["entrants"]))
    if extend and not (adds or stored.earlier):
        raise TournamentError(
            "--extend needs a higher total as --games, a new submission, or an entrant with a new"
            " name. Enter a bot a second time as NAME=BOT."
        )
    if not (adds or (stored.first_release and stored.sprt)):
        return stored
    with reading_journal(out, stored) as results:
        return extended(stored, results, late, games) if adds else retested(stored, results)


async def check_entrants(
    launcher: Launcher,
    settings: TournamentSettings,
    options: RunOptions,
    warn: Callable[[str], None],
) -> tuple[str, ...]:
    """Load each local bot once, in a process of its own. Returns the hashes of their files.

    A submission that doesn't load is told to `warn`, and any other such bot is an error.
    """
    if settings.sandbox:
        await check_working(launcher)
    fingerprints = []
    for entrant in settings.entrants:
        if entrant.remote:
            fingerprints.append("")
            continue
        # An untrusted bot could say anything of itself, so its files are hashed from outside.
        is_trusted, told = not settings.is_untrusted(entrant), ""
        async with launcher.launch(entrant) as process:
            try:
                told = await process.load(options.startup_timeout, fingerprint=is_trusted)
            except ForfeitError as error:
                # There is no folder yet to keep its log in.
                said = process.log.last_line()
                words = f" (its last output: {said})" if said else ""
                if not entrant.submission:
                    raise TournamentError(f"{entrant.origin}: {error}{words}") from None
                cause = f"{error.failure.detail}{words}"
                warn(printable(f"{entrant.origin} doesn't load, and forfeits: {cause}"))
        fingerprints.append(told if is_trusted else digest(entrant.bot, entrant.directory))
    return tuple(fingerprints)


def check_unchanged(out: Path, fingerprints: Sequence[str]) -> None:
    """Refuse to mix the games of two versions of a user's bot."""
    for entrant in read_manifest(out).changed(fingerprints).values():
        if entrant.bot not in BUILT_IN:
            raise TournamentError(
                f'{out} can\'t be resumed: a file of entrant "{entrant.name}" has changed.'
                f" {_ADVICE} If the bot still plays the same, add --accept-changes."
            )


def planned_games(settings: TournamentSettings, out: Path | None) -> Iterator[ScheduledTable]:
    """The games that are known before play: those of the latest stage, or its first Swiss round."""
    with ExitStack() as stack:
        results: Mapping[int, GameResult] = {}
        if out and settings.earlier:
            results = stack.enter_context(reading_journal(out, settings))
        try:
            for tables in rounds(settings, results):
                added = dropwhile(lambda table: table.number <= settings.games_before, tables)
                if first := next(added, None):
                    yield from chain([first], added)
                    return
        except KeyError:
            raise TournamentError(f"{out} lacks games. Play them with --resume first.") from None


def open_folder(
    out: Path | None, settings: TournamentSettings, fingerprints: tuple[str, ...], *, resume: bool
) -> ResultsFolder:
    manifest = Manifest(settings, fingerprints, settings.revision)
    try:
        return ResultsFolder(out or make_fresh(RESULTS), manifest, new=not resume)
    except OSError as error:
        raise TournamentError(
            f"results can't be written to {error.filename or out or RESULTS}: {error.strerror}."
            " Give a folder that you can write to as --out."
        ) from None
