"""The flags that `seti tournament` and `seti simulate` share. Each command adds its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from seti_arena.entry import values
from seti_arena.entry.defaults import read_flags
from seti_arena.entry.tournament_file import read_tournament_file
from seti_cli.shared import options
from seti_cli.shared.command_line import INTEGER, PATH, REAL, Decorator, argument, flag, together

GAMES, RUN = "The games", "The run"
_TEST, _UNTRUSTED = "Testing the first bot", "Other people's bots"


def tournament_flags() -> Decorator:
    """The arguments of `TournamentFlags`."""
    return together(
        argument(
            "file", "[FILE]", "Settings and entrants in TOML. Flags override them.", type=PATH
        ),
        flag(
            "--bots A,B,...", f"Each is {options.BOTS}. NAME=BOT names one.", GAMES, multiple=True
        ),
        flag("--format FORMAT", "round-robin (the default), gauntlet or swiss.", GAMES),
        flag(
            "--players N",
            "Seats at a table, 2 to 4. Default: one for each bot.",
            GAMES,
            type=INTEGER,
        ),
        flag(
            "--games N",
            "The total number of games, or with --sprt the most. Default: about 24; solo, 24 each.",
            GAMES,
            type=INTEGER,
        ),
        options.solo(GAMES),
        options.seed(GAMES),
        options.rules(GAMES),
        options.species(GAMES),
        options.clock(GAMES, "Default: 60+2 in a tournament, and none in a simulation."),
        flag("--sprt", "Run a sequential test, and stop at its verdict.", _TEST),
        flag(
            "--elo0 ELO", "An Elo gain that is too small to matter. Default: 0.", _TEST, type=REAL
        ),
        flag(
            "--elo1 ELO",
            "An Elo gain that the test should not miss. Default: 30.",
            _TEST,
            type=REAL,
        ),
        flag("--alpha P", 'The chance of a false "better". Default: 0.05.', _TEST, type=REAL),
        flag(
            "--beta P", "The chance of missing a gain of --elo1. Default: 0.05.", _TEST, type=REAL
        ),
        flag("--submissions DIR", "Enter each file or folder in DIR.", _UNTRUSTED),
        flag("--sandbox", "Confine each bot, with bubblewrap.", _UNTRUSTED),
        flag("--sandbox-memory MIB", "A bot's memory. Default: 1024.", _UNTRUSTED, type=INTEGER),
        flag(
            "--sandbox-processes N",
            "Its processes and threads. Default: 64.",
            _UNTRUSTED,
            type=INTEGER,
        ),
        flag("--sandbox-disk MIB", "Its scratch folder. Default: 256.", _UNTRUSTED, type=INTEGER),
        flag(
            "--out DIR",
            "The results folder. Default: a new one in results/ for a tournament, and none for a"
            " simulation.",
            RUN,
            type=PATH,
        ),
        flag("--resume", "Play the games that --out still lacks.", RUN),
        flag(
            "--extend", "Add to the finished tournament in --out: more --games, or new --bots.", RUN
        ),
        flag("--accept-changes", "Resume even if a bot's file has changed.", RUN),
        flag("--dry-run", "Only print the schedule.", RUN),
        flag(
            "--concurrency N",
            "Games at once. Default: one for each core in a tournament, and 1 in a simulation.",
            RUN,
            type=INTEGER,
        ),
        flag(
            "--startup-timeout SECONDS",
            "A local bot's time to get ready. Default: 60.",
            RUN,
            type=REAL,
        ),
        flag(
            "--remote-timeout SECONDS",
            "How long a remote entrant may stay away. Default: 120.",
            RUN,
            type=REAL,
        ),
        flag("--replays N", "How many games get a replay page. Default: 100.", RUN, type=INTEGER),
        options.as_json(),
    )


class TournamentFlags:
    """What was given. Each flag in `keys` overrides the tournament file's key of that name."""

    def __init__(
        self,
        file: Path | None,
        bots: Sequence[str],
        out: Path | None,
        resume: bool,
        extend: bool,
        accept_changes: bool,
        dry_run: bool,
        as_json: bool,
        **keys: object,
    ) -> None:
        self.file = file
        self.bots = bots
        self.out = out
        self.reopens = resume or extend
        """Whether --out holds a tournament already."""
        self.extend = extend
        self.accept_changes = accept_changes
        self.dry_run = dry_run
        self.as_json = as_json
        self._keys = {
            values.plain_word(k): value for k, value in keys.items() if value is not False
        }

    def given(self) -> dict[str, Any]:
        """The settings that the file and the flags give."""
        in_file = read_tournament_file(self.file) if self.file else {}
        return in_file | read_flags(self._keys, self.bots)
