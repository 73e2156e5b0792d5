"""`seti tournament`: bots against each other over gRPC, with statistics and reports."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from seti_arena.entry.defaults import read_flags
from seti_arena.entry.tournament_file import read_tournament_file
from seti_cli import options
from seti_cli.options import flag
from seti_cli.tournament_run import TournamentRun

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
_STARTUP = flag(
    "--startup-timeout", "SECONDS", "A local bot's time to get ready. Default: 60.", _RUN
)
_REMOTE = flag(
    "--remote-timeout", "SECONDS", "How long a remote entrant may stay away. Default: 120.", _RUN
)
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
    startup_timeout: Annotated[float | None, _STARTUP] = None,
    remote_timeout: Annotated[float | None, _REMOTE] = None,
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
        "startup-timeout": startup_timeout,
        "remote-timeout": remote_timeout,
        "replays": replays,
    }
    again = [*sys.argv[1:], *([] if resume else ["--resume"])]
    given = (read_tournament_file(file) if file else {}) | read_flags(flags, bots or ())
    run = TournamentRun(
        out, resume, accept_changes, dry_run, server, name, tls, ca, as_json, again=again
    )
    run.carry_out(given)
