"""One run of `seti tournament`: its processes, its signals and what it prints."""

import asyncio
import shlex
import signal
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer
import uvloop

from seti_arena.director import Director
from seti_arena.entry.defaults import complete_pace
from seti_arena.errors import TournamentError
from seti_arena.folder import ResultsFolder
from seti_arena.hosting.launcher import Launcher
from seti_arena.opening import check_entrants, check_unchanged, open_folder, settle
from seti_arena.referee import Referee
from seti_arena.reports.data import document, schedule_document
from seti_arena.reports.files import REPORT, write_replays, write_reports
from seti_arena.reports.summary import Summary, count, describe
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.table import Table
from seti_arena.settings import Pace, Settings
from seti_arena.venue import Venue
from seti_cli import options
from seti_cli.server_process import ServerProcess
from seti_cli.standings import LiveStandings, console, print_schedule, print_standings
from seti_client import Client


@dataclass(frozen=True)
class TournamentRun:
    out: Path | None
    resume: bool
    accept_changes: bool
    dry_run: bool
    server: str | None
    name: str | None
    tls: bool
    ca: Path | None
    as_json: bool
    again: Sequence[str]
    """The arguments that resume it, but for a folder that is still to be made."""

    def carry_out(self, given: Mapping[str, Any]) -> None:
        """Check all that can be checked, then play and report."""
        settings, pace = settle(given, self.out, resume=self.resume), complete_pace(given)
        tables = next(rounds(settings, {}))
        needs_own_server = not (self.server or self.dry_run)
        if needs_own_server and _has_remote(settings):
            raise TournamentError("remote entrants need --server, a server that they can reach.")

        with closing(Launcher(settings.entrants)) as launcher, ExitStack() as stack:
            # Started first, so that it gets ready while the bots are checked.
            embedded = stack.enter_context(closing(ServerProcess())) if needs_own_server else None
            launcher.wait_until_ready()
            fingerprints = uvloop.run(check_entrants(launcher, settings, pace))
            if self.resume and self.out and not self.accept_changes:
                check_unchanged(self.out, fingerprints)
            if self.dry_run:
                return _print_dry_run(settings, tables, self.as_json)
            address = embedded.address() if embedded else str(self.server)
            try:
                summary = uvloop.run(self._play(address, launcher, settings, pace, fingerprints))
            except asyncio.CancelledError:
                raise typer.Exit(128 + signal.SIGTERM) from None
        return _print_results(summary, self.as_json)

    async def _play(
        self,
        address: str,
        launcher: Launcher,
        settings: Settings,
        pace: Pace,
        fingerprints: tuple[str, ...],
    ) -> Summary:
        if self.server:
            organiser = options.player_name(self.name)
            client = Client(address, tls=self.tls, ca=self.ca)
        else:
            organiser, client = None, Client(address, patience=5)
        async with client:
            venue = await Venue.open(client, settings, organiser)
            folder = open_folder(self.out, settings, fingerprints, resume=self.resume)
            with closing(folder):
                if _has_remote(settings):
                    accept = shlex.join(["--accept-from", venue.organiser_name])
                    console(stderr=True).print(f"Remote entrants join by `seti bot BOT {accept}`.")
                again = ["seti", *self.again, *([] if self.out else ["--out", str(folder.path)])]
                director = Director(folder, Referee(venue, launcher, pace), pace)
                return await _direct(director, folder, pace, shlex.join(again))


def _has_remote(settings: Settings) -> bool:
    return any(entrant.remote for entrant in settings.entrants)


async def _direct(director: Director, folder: ResultsFolder, pace: Pace, again: str) -> Summary:
    log, settings = console(stderr=True), folder.settings
    log.print(describe(settings))
    if folder.results:
        log.print(f"Resuming after {count(len(folder.results), 'game')}.")
    else:
        # After kill -9 there is no chance to say so.
        log.print(f"If it stops: {again}", soft_wrap=True)
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    try:
        with LiveStandings(settings, list(folder.results.values())) as live:
            await director.run(live.add)
        with log.status("Drawing the replays"):
            await write_replays(folder, pace.replays)
    except BaseException:
        kept = count(len(folder.results), "game")
        log.print(f"\nStopped with {kept} saved. To go on:\n  {again}", soft_wrap=True)
        raise
    finally:
        summary = director.summary()
        write_reports(summary, folder)
    return summary


def _print_dry_run(settings: Settings, tables: list[Table], as_json: bool) -> None:
    if not as_json:
        return print_schedule(settings, tables, console())
    return options.print_json(schedule_document(settings, tables))


def _print_results(summary: Summary, as_json: bool) -> None:
    assert summary.folder
    if as_json:
        options.print_json(document(summary))
    else:
        print_standings(summary, console())
    console(stderr=as_json).print(f"\nReport: {summary.folder / REPORT}", soft_wrap=True)
