"""The results folder: where each game is kept as it ends, and from where a tournament resumes."""

import fcntl
import itertools
import json
import os
import time
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from seti_arena.errors import TournamentError
from seti_arena.finished_game import FinishedGame
from seti_arena.results import GameResult
from seti_arena.settings import Settings
from seti_records import RECORD_SUFFIX, Record
from seti_records.files import write_whole

FORMAT_VERSION = 1
MANIFEST = "tournament.json"
_JOURNAL = "journal.jsonl"


@dataclass(frozen=True)
class Manifest:
    settings: Settings
    fingerprints: tuple[str, ...]
    """A hash of each entrant's files."""
    rules_revision: int
    format_version: int = FORMAT_VERSION


_MANIFEST_JSON = TypeAdapter(Manifest)
_RESULT_JSON = TypeAdapter(GameResult)


def check_unused(path: Path) -> None:
    if (path / MANIFEST).exists():
        raise TournamentError(
            f"{path} already holds a tournament. Add --resume to go on with it, or choose another"
            " --out."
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


def read_manifest(path: Path) -> Manifest:
    file = path / MANIFEST
    try:
        data = file.read_bytes()
        version = json.loads(data)["format_version"]
        if version > FORMAT_VERSION:
            raise TournamentError(
                f"{file} is in format {version}, and this seti reads up to {FORMAT_VERSION}."
                " Upgrade seti to resume it."
            )
        manifest = _MANIFEST_JSON.validate_json(data)
    except (FileNotFoundError, NotADirectoryError):
        raise TournamentError(f"{path} holds no tournament to resume.") from None
    except (ValueError, KeyError, TypeError):
        raise TournamentError(f"{file} is damaged, so the tournament can't be resumed.") from None
    entrants = tuple(
        replace(entrant, directory=path / entrant.directory, origin=f'entrant "{entrant.name}"')
        for entrant in manifest.settings.entrants
    )
    return replace(manifest, settings=replace(manifest.settings, entrants=entrants))


def locate_game(file: Path, record: Record) -> tuple[Settings, int] | None:
    """The tournament that a record lies in, and the game's number there."""
    real = Path(os.path.realpath(file))
    folder = real.parent.parent
    if not (real.stem.isdecimal() and real.is_file() and (folder / MANIFEST).is_file()):
        return None
    settings = read_manifest(folder).settings
    belongs = set(record.names) <= {entrant.name for entrant in settings.entrants}
    return (settings, int(real.stem)) if belongs else None


class ResultsFolder:
    """An open folder, which no other director can use until it is closed.

    A game counts once its line is in the journal. That is written last, after its record.
    """

    def __init__(self, path: Path, manifest: Manifest, *, new: bool) -> None:
        self.path = path
        self.settings = manifest.settings
        self.results: dict[int, GameResult] = {}
        path.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if new:
                check_unused(path)
                self._write_manifest(manifest)
            (path / "games").mkdir(exist_ok=True)
            self._read_journal()
        except BaseException as error:
            self.close()
            if isinstance(error, BlockingIOError):
                raise TournamentError(f"another tournament is running in {path}.") from None
            raise

    def close(self) -> None:
        os.close(self._lock)

    def record_name(self, number: int) -> str:
        return f"games/{self._padded(number)}{RECORD_SUFFIX}"

    def replay_name(self, number: int) -> str:
        return f"replays/{self._padded(number)}.html"

    def log_name(self, number: int, seat: int) -> str:
        return f"logs/{self._padded(number)}-seat{seat}.log"

    def save(self, game: FinishedGame) -> None:
        result, logs = game.result, game.logs
        for seat in range(len(result.seats)):
            path = self.path / self.log_name(result.number, seat)
            if logs.get(seat):
                path.parent.mkdir(exist_ok=True)
                path.write_text(logs[seat], "utf-8", errors="backslashreplace")
            else:
                path.unlink(missing_ok=True)
        write_whole(self.path / self.record_name(result.number), game.record)
        with (self.path / _JOURNAL).open("ab") as journal:
            journal.write(_RESULT_JSON.dump_json(result, exclude_none=True) + b"\n")
            journal.flush()
            os.fsync(journal.fileno())

    def set_aside(self, number: int) -> None:
        """Move out a game that ended after the SPRT's verdict, and so counts for nothing."""
        logs = [self.log_name(number, seat) for seat in range(self.settings.players)]
        for file in (self.path / name for name in (self.record_name(number), *logs)):
            if file.exists():
                (self.path / "uncounted").mkdir(exist_ok=True)
                file.replace(self.path / "uncounted" / file.name)

    def _padded(self, number: int) -> str:
        return str(number).zfill(max(4, len(str(self.settings.games))))

    def _write_manifest(self, manifest: Manifest) -> None:
        # Relative, so that the folder can move together with its bots.
        entrants = tuple(
            replace(e, directory=Path(os.path.relpath(e.directory.resolve(), self.path.resolve())))
            for e in manifest.settings.entrants
        )
        stored = replace(manifest, settings=replace(manifest.settings, entrants=entrants))
        origins = {"settings": {"entrants": {"__all__": {"origin"}}}}
        data = _MANIFEST_JSON.dump_json(stored, indent=2, exclude=origins)
        write_whole(self.path / MANIFEST, data + b"\n")

    def _read_journal(self) -> None:
        """Whatever a crash left half-written is missing, and is played again."""
        with (self.path / _JOURNAL).open("a+b") as journal:
            journal.seek(0)
            line = b"\n"
            for line in journal:
                try:
                    result = _RESULT_JSON.validate_json(line)
                except ValidationError:
                    continue
                record = self.path / self.record_name(result.number)
                if record.exists() and record.stat().st_size:
                    self.results[result.number] = result
            if not line.endswith(b"\n"):
                journal.write(b"\n")
