"""`seti tournament`: bots against each other over gRPC, with statistics and reports."""

import asyncio
import shlex
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Any

import typer
import uvloop

from seti_arena.director import Director
from seti_arena.entry.defaults import complete_pace, read_flags
from seti_arena.entry.tournament_file import read_tournament_file
from seti_arena.errors import TournamentError
from seti_arena.folder import MANIFEST, ResultsFolder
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

app = typer.Typer()


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


@app.command()
def tournament(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A TOML file. Flags override it.")
    ] = None,
    bots: Annotated[
        list[str] | None,
        _option(
            "A,B,...",
            "random, greedy, search, file.py:Class, module:Class, exec:COMMAND or remote:PLAYER."
            " NAME=BOT names one.",
        ),
    ] = None,
    format: Annotated[
        str | None, _option("FORMAT", "round-robin (default), gauntlet or swiss.")
    ] = None,
    players: Annotated[
        int | None, _option("N", "Seats at a table, 2 to 4. By default, one for each bot.")
    ] = None,
    games: Annotated[
        int | None, _option("N", "Games in all (default about 24). With --sprt, the most.")
    ] = None,
    seed: options.Seed = None,
    rules: Annotated[
        str | None, _option("PRESET", "house (default) or publisher, with any switches.")
    ] = None,
    species: options.Species = None,
    clock: Annotated[str | None, _option("BANK+INCREMENT", "In seconds (default 60+2).")] = None,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once it is known if the first bot is better.")
    ] = False,
    elo0: Annotated[
        float | None, _option("ELO", "SPRT: a gain too small to care for (default 0).")
    ] = None,
    elo1: Annotated[
        float | None, _option("ELO", "SPRT: a gain not to be missed (default 30).")
    ] = None,
    alpha: Annotated[
        float | None, _option("P", 'SPRT: the chance of a false "better" (default 0.05).')
    ] = None,
    beta: Annotated[
        float | None, _option("P", "SPRT: the chance of missing elo1 (default 0.05).")
    ] = None,
    out: Annotated[
        Path | None, _option("DIR", "The results folder. By default, a new one in results/.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Play the missing games.")] = False,
    accept_changes: Annotated[
        bool, typer.Option("--accept-changes", help="Resume even if a bot's file has changed.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only print the schedule.")] = False,
    concurrency: Annotated[
        int | None, _option("N", "Games at once. By default, one for each core.")
    ] = None,
    startup: Annotated[
        float | None, _option("SECONDS", "A bot's time to get ready (default 60).")
    ] = None,
    wait: Annotated[
        float | None, _option("SECONDS", "The wait for a remote entrant (default 120).")
    ] = None,
    replays: Annotated[
        int | None, _option("N", "Games that get a replay page (default 100).")
    ] = None,
    server: options.OptionalServer = None,
    name: options.Name = None,
    tls: options.Tls = False,
    ca: options.Ca = None,
    as_json: options.Json = False,
) -> None:
    """Run a tournament of bots over gRPC, on an embedded server unless --server names one."""
    flags = {
        "format": format,
        "players": players,
        "games": games,
        "seed": seed,
        "rules": rules,
        "species": species,
        "clock": clock,
        "sprt": sprt or None,
        "elo0": elo0,
        "elo1": elo1,
        "alpha": alpha,
        "beta": beta,
        "concurrency": concurrency,
        "startup": startup,
        "wait": wait,
        "replays": replays,
    }
    again = [*sys.argv[1:], *([] if resume else ["--resume"])]
    if resume and file and not out and (file / MANIFEST).exists():
        file, out = None, file
    given = (read_tournament_file(file) if file else {}) | read_flags(flags, bots or ())
    settings, pace = settle(given, out, resume=resume), complete_pace(given)
    tables = next(rounds(settings, {}))
    has_remote = any(entrant.remote for entrant in settings.entrants)
    if has_remote and not (server or dry_run):
        raise TournamentError("remote entrants need --server, a server that they can reach.")

    with closing(Launcher(settings.entrants)) as launcher, ExitStack() as stack:
        # Started first, so that it gets ready while the bots are checked.
        embedded = None if server or dry_run else stack.enter_context(closing(ServerProcess()))
        launcher.wait_until_ready()
        fingerprints = uvloop.run(check_entrants(launcher, settings, pace))
        if resume and out:
            check_unchanged(out, None if accept_changes else fingerprints)
        if dry_run:
            return _print_dry_run(settings, tables, as_json)
        address = embedded.address() if embedded else str(server)

        async def run() -> Summary:
            client = Client(address, tls=tls, ca=ca) if server else Client(address, patience=5)
            async with client:
                organiser = options.player_name(name) if server else None
                venue = await Venue.open(client, settings, organiser)
                folder = open_folder(out, settings, fingerprints, resume=resume)
                stack.callback(folder.close)
                if has_remote:
                    accept = shlex.join(["--accept-from", venue.organiser_name])
                    console(stderr=True).print(f"Remote entrants join by `seti bot BOT {accept}`.")
                arguments = again if out else [*again, "--out", str(folder.path)]
                director = Director(folder, Referee(venue, launcher, pace), pace)
                return await _direct(director, folder, pace, shlex.join(["seti", *arguments]))

        try:
            summary = uvloop.run(run())
        except asyncio.CancelledError:
            raise typer.Exit(128 + signal.SIGTERM) from None
    return _print_results(summary, as_json)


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
