"""`seti tournament`: bots against each other over gRPC, with statistics and reports."""

import asyncio
import shlex
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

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
from seti_cli.options import flag
from seti_cli.server_process import ServerProcess
from seti_cli.standings import LiveStandings, console, print_schedule, print_standings
from seti_client import Client

app = typer.Typer()

_GAMES, _TEST, _RUN = "The games", "Testing the first bot", "The run"
_FILE = typer.Argument(metavar="FILE", help="Settings and entrants in TOML. Flags override them.")
_BOTS = flag(
    "--bots",
    "A,B,...",
    f"Each is {options.BOTS}; or remote:PLAYER, a player of --server. NAME=BOT names one.",
    _GAMES,
)
_FORMAT = flag("--format", "FORMAT", "round-robin (the default), gauntlet or swiss.", _GAMES)
_PLAYERS = flag("--players", "N", "Seats at a table, 2 to 4. Default: one for each bot.", _GAMES)
_COUNT = flag("--games", "N", "Games in all; with --sprt, the most. Default: about 24.", _GAMES)
_SPRT = flag("--sprt", None, "Run a sequential test, and stop at its verdict.", _TEST)
_ELO0 = flag("--elo0", "ELO", "A gain too small to care for. Default: 0.", _TEST)
_ELO1 = flag("--elo1", "ELO", "A gain not to be missed. Default: 30.", _TEST)
_ALPHA = flag("--alpha", "P", 'The chance of a false "better". Default: 0.05.', _TEST)
_BETA = flag("--beta", "P", "The chance of missing a gain of --elo1. Default: 0.05.", _TEST)
_OUT = flag("--out", "DIR", "The results folder. Default: a new one in results/.", _RUN)
_RESUME = flag("--resume", None, "Play the games that --out still lacks.", _RUN)
_ACCEPT = flag("--accept-changes", None, "Resume even if a bot's file has changed.", _RUN)
_DRY_RUN = flag("--dry-run", None, "Only print the schedule.", _RUN)
_AT_ONCE = flag("--concurrency", "N", "Games at once. Default: one for each core.", _RUN)
_STARTUP = flag("--startup", "SECONDS", "A local bot's time to get ready. Default: 60.", _RUN)
_WAIT = flag("--wait", "SECONDS", "How long a remote entrant may stay away. Default: 120.", _RUN)
_REPLAYS = flag("--replays", "N", "How many games get a replay page. Default: 100.", _RUN)
_NAME = options.name_flag(
    "The organiser on --server, registered on first use. Default: your login name."
)


@app.command()
def tournament(
    file: Annotated[Path | None, _FILE] = None,
    bots: Annotated[list[str] | None, _BOTS] = None,
    format: Annotated[str | None, _FORMAT] = None,
    players: Annotated[int | None, _PLAYERS] = None,
    games: Annotated[int | None, _COUNT] = None,
    seed: Annotated[int | None, options.seed_flag(_GAMES)] = None,
    rules: Annotated[str | None, options.rules_flag(_GAMES)] = None,
    species: Annotated[str | None, options.species_flag(_GAMES)] = None,
    clock: Annotated[str | None, options.clock_flag(_GAMES, "Default: 60+2.")] = None,
    sprt: Annotated[bool, _SPRT] = False,
    elo0: Annotated[float | None, _ELO0] = None,
    elo1: Annotated[float | None, _ELO1] = None,
    alpha: Annotated[float | None, _ALPHA] = None,
    beta: Annotated[float | None, _BETA] = None,
    out: Annotated[Path | None, _OUT] = None,
    resume: Annotated[bool, _RESUME] = False,
    accept_changes: Annotated[bool, _ACCEPT] = False,
    dry_run: Annotated[bool, _DRY_RUN] = False,
    concurrency: Annotated[int | None, _AT_ONCE] = None,
    startup: Annotated[float | None, _STARTUP] = None,
    wait: Annotated[float | None, _WAIT] = None,
    replays: Annotated[int | None, _REPLAYS] = None,
    server: options.OptionalServer = None,
    name: Annotated[str | None, _NAME] = None,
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
