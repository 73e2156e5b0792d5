"""What defines a tournament. The same settings and bots give the same results."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import seti_engine as engine
from seti_bots.loading import BUILT_IN
from seti_text.names import RIVAL_NAME

REMOTE = "remote:"
MOST_GAMES = 1_000_000
RIVAL = -1
"""What results have for the entrant in the rival's seat: the last of the `competitors`."""
_SUBMISSION = "submission:"


def submission_spec(file_name: str) -> str:
    """Quoted, so that no part of a stranger's file name reads as an option."""
    parts = (c if c.isalnum() else quote(c, errors="surrogateescape") for c in file_name)
    return _SUBMISSION + "".join(parts)


def submission_name(spec: str) -> str | None:
    is_one = spec.startswith(_SUBMISSION)
    return unquote(spec.removeprefix(_SUBMISSION), errors="surrogateescape") if is_one else None


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    GAUNTLET = "gauntlet"
    SWISS = "swiss"


@dataclass(frozen=True)
class Entrant:
    name: str
    bot: str
    """A spec as `load_bot` takes it, `remote:PLAYER`, or `submission:FILE`."""
    options: dict[str, Any] = field(default_factory=dict)
    """Keyword arguments for a Python bot's class."""
    directory: Path = field(default=Path(), compare=False)
    """Where the bot runs, and where its paths start."""
    origin: str = field(default="", compare=False)
    """Where it was entered, for error messages."""

    @property
    def remote(self) -> str | None:
        """The player to invite, if the entrant is not run here."""
        return self.bot.removeprefix(REMOTE) if self.bot.startswith(REMOTE) else None

    @property
    def submission(self) -> str | None:
        """The name of its file or folder in `directory`, if it was submitted."""
        return submission_name(self.bot)


@dataclass(frozen=True)
class TimeControl:
    bank: float = 60
    increment: float = 2

    def __str__(self) -> str:
        return f"{self.bank:g}+{self.increment:g}"


@dataclass(frozen=True)
class Sprt:
    """Tests whether the first entrant is `elo1` stronger than its opponents, or only `elo0`."""

    elo0: float = 0
    elo1: float = 30
    alpha: float = 0.05
    beta: float = 0.05

    def __str__(self) -> str:
        return f"{self.elo0:g} to {self.elo1:g} Elo, alpha {self.alpha:g}, beta {self.beta:g}"


@dataclass(frozen=True)
class Stage:
    """A tournament's size as it began, or after an extension. All three count from its start."""

    entrants: int
    games: int
    played: int
    """Fewer than `games` if the SPRT's verdict ended the stage."""


@dataclass(frozen=True)
class Sandbox:
    """The limits of each confined bot. Sizes are in MiB."""

    memory: int = 1024
    processes: int = 64
    disk: int = 256

    def __str__(self) -> str:
        return f"{self.memory} MiB of memory, {self.processes} processes, {self.disk} MiB of disk"


@dataclass(frozen=True)
class TournamentSettings:
    entrants: tuple[Entrant, ...]
    players: int
    """The entrants at a table."""
    games: int
    seed: int
    format: Format = Format.ROUND_ROBIN
    rules: str = "house"
    species: str | None = None
    clock: TimeControl = TimeControl()
    sprt: Sprt | None = None
    title: str = "SETI tournament"
    timed: bool = True
    """Whether the clock runs. A simulation has none unless one is given."""
    earlier: tuple[Stage, ...] = ()
    """The stage that each extension followed."""
    first_release: bool = False
    """Whether version 1.0 began it. Its schedule stands, and any verdict that its SPRT reached."""
    retested_from: int = 0
    """If today's SPRT took over from that version's, the first game that can bring a verdict."""
    sandbox: Sandbox | None = None
    solo: int | None = None
    """The difficulty, if each entrant plays alone against the rival."""
    default_revision: int = field(default=engine.RULES_REVISION, compare=False)
    """Of the rules, unless `rules` names one: the newest as the tournament began."""

    @property
    def revision(self) -> int:
        return engine.parse_rules(self.rules).revision or self.default_revision

    @property
    def game_rules(self) -> engine.Rules:
        return engine.with_solo(engine.with_revision(self.rules, self.revision), self.solo)

    @property
    def competitors(self) -> tuple[Entrant, ...]:
        """All that have results: the entrants, and then the rival of a solo game."""
        return (*self.entrants, Entrant(RIVAL_NAME, RIVAL_NAME)) if self.solo else self.entrants

    @property
    def seats(self) -> int:
        """At a table, with the rival's."""
        return self.players + bool(self.solo)

    def seated(self, lineup: tuple[int, ...]) -> tuple[int, ...]:
        """The competitor in each seat of a table of these entrants."""
        return (*lineup, RIVAL) if self.solo else lineup

    def names(self, competitors: Iterable[int]) -> list[str]:
        return [self.competitors[each].name for each in competitors]

    @property
    def stages(self) -> tuple[Stage, ...]:
        return (*self.earlier, Stage(len(self.entrants), self.games, self.games))

    @property
    def games_before(self) -> int:
        """How many were played before the latest extension."""
        return self.earlier[-1].played if self.earlier else 0

    def at_stage(self, index: int) -> "TournamentSettings":
        stage = self.stages[index]
        entrants = self.entrants[: stage.entrants]
        return replace(self, entrants=entrants, games=stage.games, earlier=self.earlier[:index])

    def has_remote(self, competitors: Iterable[int]) -> bool:
        return any(self.competitors[each].remote for each in competitors)

    def is_untrusted(self, entrant: Entrant) -> bool:
        """Whether its code may be loaded only in a process of its own, by a `Launcher`."""
        is_ours = entrant.remote or entrant.bot in BUILT_IN
        return bool(entrant.submission or (self.sandbox and not is_ours))

    def deal_seed(self, deal: int) -> bytes:
        return self._derive(f"deal {deal}")

    def bot_seed(self, game: int, seat: int) -> int:
        """For a bot's own generator. It tells of the deal only if `seed` can be guessed."""
        return int.from_bytes(self._derive(f"bot {game} {seat}")[:4], "big")

    def _derive(self, purpose: str) -> bytes:
        return hashlib.blake2b(f"{self.seed} {purpose}".encode(), digest_size=32).digest()


@dataclass(frozen=True)
class RunOptions:
    """How a tournament is run. These may differ when it is resumed."""

    concurrency: int | None = None
    """Games at once. Each way of playing has its own default."""
    startup_timeout: float = 60
    """Seconds that a local bot has to get ready, off the clock."""
    remote_timeout: float = 120
    """Seconds that a remote entrant may stay away."""
    replays: int = 100
    """How many games get a replay page."""


def usable_cores() -> int:
    """Up to 16, which is more than one embedded server keeps busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 16)
