"""The results folder: where each game is kept as it ends, and from where a tournament resumes."""

import fcntl
import itertools
import os
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from seti.v1.record_pb2 import SeatEnding
from seti_arena.errors import TournamentError
from seti_arena.finished_game import FinishedGame
from seti_arena.journal import JOURNAL, Journal
from seti_arena.manifest import Manifest, has_manifest, mend_manifest, read_manifest, write_manifest
from seti_arena.results import GameResult, SeatResult, Thinking, points_by_source
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import TournamentSettings
from seti_bots.loading import BUILT_IN
from seti_records import RECORD_SUFFIX, Record, RecordError, read_record
from seti_records.whole_files import write_whole


def check_unused(path: Path) -> None:
    if has_manifest(path):
        raise TournamentError(
            f"{path} already holds a tournament. Add --resume to go on with it or --extend to add"
            " to it, or choose another --out."
        )
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise TournamentError(f"{path} is in use. Choose a new or empty folder as --out.")


def make_fresh(parent: Path) -> Path:
    """Make a folder named by the time, which no other run can have."""
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    parent.mkdir(parents=True, exist_ok=True)
    for copy in itertools.count(1):
        path = parent / (stamp if copy == 1 else f"{stamp}-{copy}")
        try:
            path.mkdir()
        except FileExistsError:
            continue
        break
    return path


def locate_game(file: Path, record: Record) -> tuple[TournamentSettings, int] | None:
    """The tournament that a record lies in, and the game's number there."""
    real = Path(os.path.realpath(file))
    folder = real.parent.parent
    if not (real.stem.isdecimal() and real.is_file() and has_manifest(folder)):
        return None
    settings = read_manifest(folder).settings
    belongs = set(record.names) <= {entrant.name for entrant in settings.competitors}
    return (settings, int(real.stem)) if belongs else None


class GameFiles:
    """Where a results folder keeps the files of each game."""

    def __init__(self, path: Path, settings: TournamentSettings) -> None:
        self.path = path
        self.settings = settings
        # By the first total, so that an extension renames nothing.
        self._digits = max(4, len(str(settings.stages[0].games)))

    def record(self, number: int) -> Path:
        return self.path / f"games/{number:0{self._digits}}{RECORD_SUFFIX}"

    def replay(self, number: int) -> Path:
        return self.path / f"replays/{number:0{self._digits}}.html"

    def log(self, number: int, seat: int) -> Path:
        return self.path / f"logs/{number:0{self._digits}}-seat{seat}.log"


class ResultsFolder(GameFiles):
    """An open folder, which no other director can use until it is closed.

    A game counts once it has a sound record and a line in the journal, which is written last.
    """

    def __init__(self, path: Path, manifest: Manifest, *, new: bool) -> None:
        super().__init__(path, manifest.settings)
        self.damaged: list[int] = []
        """The games whose records turned out missing or damaged, and so are played again."""
        self.updated: list[int] = []
        """The entrants that are built-in bots, and entered in another version than this one."""
        path.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            lock = os.open(path, os.O_RDONLY)
            stack.callback(os.close, lock)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise TournamentError(f"another tournament is running in {path}.") from None
            if new:
                check_unused(path)
                write_manifest(path, manifest)
            else:
                self._update_manifest(manifest)
                changed = read_manifest(path).changed(manifest.fingerprints)
                self.updated = [index for index in changed if changed[index].bot in BUILT_IN]
            (path / "games").mkdir(exist_ok=True)
            self._journal_file = stack.enter_context((path / JOURNAL).open("a+b"))
            self.results = Journal(self.settings, self._journal_file)
            self._check_records()
            self.close = stack.pop_all().close

    def save(self, game: FinishedGame) -> None:
        number = game.result.number
        if os.path.lexists(self.record(number)):
            self._move(number, "replaced")
        for seat in range(self.settings.players):
            path = self.log(number, seat)
            if game.logs.get(seat):
                path.parent.mkdir(exist_ok=True)
                path.write_text(game.logs[seat], "utf-8", errors="backslashreplace")
            else:
                path.unlink(missing_ok=True)
        self.replay(number).unlink(missing_ok=True)
        write_whole(self.record(number), game.record)
        seats = (
            replace(seat, updated=True) if seat.entrant in self.updated else seat
            for seat in game.result.seats
        )
        self.results.add(replace(game.result, seats=tuple(seats)))
        os.fsync(self._journal_file.fileno())

    def recover(self, table: ScheduledTable) -> bool:
        """Count a game whose line the journal has lost, if its record tells all of the result."""
        seated = self.settings.seated(table.seats)
        record = self._sound_record(table.number, table.deal, seated)
        if not record or any(r.ending != SeatEnding.SEAT_ENDING_FINISHED for r in record.results):
            return False
        decisions = Counter(decision.seat for decision in record.decisions)
        thinking = {
            t.seat: Thinking(decisions[t.seat], t.seconds, t.longest_seconds)
            for t in record.thinking
        }
        seats = tuple(
            SeatResult(e, r.score, points_by_source(r.points), r.rank, None, thinking.get(r.seat))
            for e, r in zip(seated, record.results, strict=True)
        )
        self.results.add(GameResult(table.number, table.deal, len(record.decisions), seats))
        return True

    def set_aside(self, number: int) -> None:
        """Move out a game that ended after the SPRT's verdict, and so counts for nothing."""
        self._move(number, "uncounted")

    def _move(self, number: int, subfolder: str) -> None:
        logs = (self.log(number, seat) for seat in range(self.settings.players))
        for file in filter(os.path.lexists, (self.record(number), *logs)):
            (self.path / subfolder).mkdir(exist_ok=True)
            file.replace(self.path / subfolder / file.name)

    def _update_manifest(self, manifest: Manifest) -> None:
        stored, settings = read_manifest(self.path), manifest.settings
        if stored.settings == settings:
            return mend_manifest(self.path)
        planned = [(stage.entrants, stage.games) for stage in settings.stages]
        if any((stage.entrants, stage.games) not in planned for stage in stored.settings.stages):
            raise TournamentError(f"another run has just extended {self.path}. Try again.")
        late = manifest.fingerprints[len(stored.fingerprints) :]
        updated = Manifest(settings, stored.fingerprints + late, manifest.rules_revision)
        return write_manifest(self.path, updated)

    def _check_records(self) -> None:
        for number, game in self.results.items():
            record = self._sound_record(number, game.deal, [seat.entrant for seat in game.seats])
            scores = [seat.score for seat in game.seats]
            if not record or [result.score for result in record.results] != scores:
                self.results.forget(number)
                if not (self.path / "uncounted" / self.record(number).name).exists():
                    self.damaged.append(number)

    def _sound_record(self, number: int, deal: int, seats: Sequence[int]) -> Record | None:
        """The game's record, unless it is missing, damaged or that of another game."""
        settings = self.settings
        with suppress(RecordError):
            if self.record(number).is_file():
                record = read_record(self.record(number))
                names = settings.names(seats)
                same_deal = settings.has_remote(seats) or record.seed == settings.deal_seed(deal)
                if same_deal and record.names == names and len(record.results) == len(seats):
                    return record
        return None
