"""The flags that `seti tournament` and `seti simulate` share. Each command adds its own."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_type_hints

import typer

from seti_arena.entry import values
from seti_arena.entry.defaults import read_flags
from seti_arena.entry.tournament_file import read_tournament_file
from seti_cli import options
from seti_cli.options import flag

GAMES, _TEST, RUN = "The games", "Testing the first bot", "The run"
_FILE = typer.Argument(metavar="FILE", help="Settings and entrants in TOML. Flags override them.")
_BOTS = flag("--bots", "A,B,...", f"Each is {options.BOTS}. NAME=BOT names one.", GAMES)
_FORMAT = flag("--format", "FORMAT", "round-robin (the default), gauntlet or swiss.", GAMES)
_PLAYERS = flag("--players", "N", "Seats at a table, 2 to 4. Default: one for each bot.", GAMES)
_COUNT = flag("--games", "N", "Games in all; with --sprt, the most. Default: about 24.", GAMES)
_CLOCK = options.clock_flag(GAMES, "Default: 60+2 in a tournament, and none in a simulation.")
_SPRT = flag("--sprt", None, "Run a sequential test, and stop at its verdict.", _TEST)
_ELO0 = flag("--elo0", "ELO", "A gain too small to care for. Default: 0.", _TEST)
_ELO1 = flag("--elo1", "ELO", "A gain not to be missed. Default: 30.", _TEST)
_ALPHA = flag("--alpha", "P", 'The chance of a false "better". Default: 0.05.', _TEST)
_BETA = flag("--beta", "P", "The chance of missing a gain of --elo1. Default: 0.05.", _TEST)
_OUT = flag(
    "--out",
    "DIR",
    "The results folder. Default: a new one in results/ for a tournament, and none for a"
    " simulation.",
    RUN,
)
_RESUME = flag("--resume", None, "Play the games that --out still lacks.", RUN)
_EXTEND = flag(
    "--extend", None, "Add to the finished tournament in --out: more --games, or new --bots.", RUN
)
_ACCEPT = flag("--accept-changes", None, "Resume even if a bot's file has changed.", RUN)
_DRY_RUN = flag("--dry-run", None, "Only print the schedule.", RUN)
_AT_ONCE = flag(
    "--concurrency",
    "N",
    "Games at once. Default: one for each core in a tournament, and 1 in a simulation.",
    RUN,
)
_STARTUP = flag(
    "--startup-timeout", "SECONDS", "A local bot's time to get ready. Default: 60.", RUN
)
_REMOTE = flag(
    "--remote-timeout", "SECONDS", "How long a remote entrant may stay away. Default: 120.", RUN
)
_REPLAYS = flag("--replays", "N", "How many games get a replay page. Default: 100.", RUN)
_STRANGERS = "Strangers' bots"
_SUBMISSIONS = flag("--submissions", "DIR", "Enter each file or folder in DIR.", _STRANGERS)
_SANDBOX = flag("--sandbox", None, "Confine each bot, with bubblewrap.", _STRANGERS)
_MEMORY = flag("--sandbox-memory", "MIB", "A bot's memory. Default: 1024.", _STRANGERS)
_PROCESSES = flag("--sandbox-processes", "N", "Its processes and threads. Default: 64.", _STRANGERS)
_DISK = flag("--sandbox-disk", "MIB", "Its scratch folder. Default: 256.", _STRANGERS)


@dataclass(frozen=True)
class TournamentFlags:
    """A field that is named like a key of the tournament file overrides that key."""

    file: Annotated[Path | None, _FILE] = None
    bots: Annotated[list[str] | None, _BOTS] = None
    format: Annotated[str | None, _FORMAT] = None
    players: Annotated[int | None, _PLAYERS] = None
    games: Annotated[int | None, _COUNT] = None
    seed: Annotated[int | None, options.seed_flag(GAMES)] = None
    rules: Annotated[str | None, options.rules_flag(GAMES)] = None
    species: Annotated[str | None, options.species_flag(GAMES)] = None
    clock: Annotated[str | None, _CLOCK] = None
    sprt: Annotated[bool, _SPRT] = False
    elo0: Annotated[float | None, _ELO0] = None
    elo1: Annotated[float | None, _ELO1] = None
    alpha: Annotated[float | None, _ALPHA] = None
    beta: Annotated[float | None, _BETA] = None
    submissions: Annotated[str | None, _SUBMISSIONS] = None
    sandbox: Annotated[bool, _SANDBOX] = False
    sandbox_memory: Annotated[int | None, _MEMORY] = None
    sandbox_processes: Annotated[int | None, _PROCESSES] = None
    sandbox_disk: Annotated[int | None, _DISK] = None
    out: Annotated[Path | None, _OUT] = None
    resume: Annotated[bool, _RESUME] = False
    extend: Annotated[bool, _EXTEND] = False
    accept_changes: Annotated[bool, _ACCEPT] = False
    dry_run: Annotated[bool, _DRY_RUN] = False
    concurrency: Annotated[int | None, _AT_ONCE] = None
    startup_timeout: Annotated[float | None, _STARTUP] = None
    remote_timeout: Annotated[float | None, _REMOTE] = None
    replays: Annotated[int | None, _REPLAYS] = None
    as_json: options.Json = False

    @property
    def reopens(self) -> bool:
        """Whether --out holds a tournament already."""
        return self.resume or self.extend

    def given(self) -> dict[str, Any]:
        """The settings that the file and the flags give."""
        keys = {values.plain_word(name): value for name, value in vars(self).items()}
        flags = {
            k: value for k, value in keys.items() if k in values.READERS and value is not False
        }
        in_file = read_tournament_file(self.file) if self.file else {}
        return in_file | read_flags(flags, self.bots or ())


Flags = TypeVar("Flags", bound=TournamentFlags)


def taking(flags: type[Flags]) -> Callable[[Callable[[Flags], None]], Callable[..., None]]:
    """Show Typer the fields of `flags` as the parameters of a function that takes them as one."""

    def decorate(function: Callable[[Flags], None]) -> Callable[..., None]:
        @wraps(function)
        def command(**given: Any) -> None:
            function(flags(**given))

        command.__signature__ = inspect.signature(flags)  # type: ignore[attr-defined]
        command.__annotations__ = get_type_hints(flags, include_extras=True)
        return command

    return decorate
