"""Taking the bots' files to another machine."""

import os
import shlex
from collections.abc import Iterable, Iterator
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path

from seti_arena.errors import TournamentError
from seti_arena.manifest import MANIFEST
from seti_arena.settings import Entrant
from seti_arena.simulation.engine_referee import Job
from seti_bots.exec.bot import parse_command
from seti_bots.loading import BUILT_IN

_MOST_BYTES = 256 << 20
_MOST_ENTRIES = 20_000
# By these, a folder is known for a virtual environment or a results folder.
_MARKS = ("pyvenv.cfg", "conda-meta", MANIFEST)


@dataclass(frozen=True)
class Shipment:
    """A job and its files. They keep their whole paths, so that relative ones still hold."""

    job: Job
    files: dict[Path, bytes]
    programs: frozenset[Path]
    """The files that may be run."""

    @classmethod
    def pack(cls, job: Job, more: Iterable[Path]) -> "Shipment":
        """Takes the folder of each bot's file, and `more`."""
        sources = {path.resolve(strict=True) for path in more}
        entrants = []
        for entrant in job.settings.entrants:
            bot, own = _portable(entrant)
            entrants.append(replace(entrant, bot=bot, directory=entrant.directory.resolve()))
            sources.update(own)
        files = _files_in(sorted(sources))
        return cls(
            _with_entrants(job, entrants),
            {file: file.read_bytes() for file in files},
            frozenset(file for file in files if os.access(file, os.X_OK)),
        )

    def unpack(self, root: Path) -> Job:
        """Write the files under `root`, and return the job for them."""

        def moved(path: Path) -> Path:
            return root / path.relative_to(path.anchor)

        for file, content in self.files.items():
            moved(file).parent.mkdir(parents=True, exist_ok=True)
            moved(file).write_bytes(content)
            moved(file).chmod(0o700 if file in self.programs else 0o600)
        entrants = [replace(e, directory=moved(e.directory)) for e in self.job.settings.entrants]
        for entrant in entrants:
            entrant.directory.mkdir(parents=True, exist_ok=True)
        return _with_entrants(self.job, entrants)


def _with_entrants(job: Job, entrants: Iterable[Entrant]) -> Job:
    return replace(job, settings=replace(job.settings, entrants=tuple(entrants)))


def _portable(entrant: Entrant) -> tuple[str, list[Path]]:
    """Its bot, with every path relative to where it runs, and the files and folders to ship."""
    if entrant.bot in BUILT_IN:
        return entrant.bot, []
    with chdir(entrant.directory):
        if entrant.bot.startswith("exec:"):
            return _portable_command(parse_command(entrant.bot.removeprefix("exec:")))
        is_bare = entrant.bot.lower().endswith(".py")
        source = entrant.bot if is_bare else entrant.bot.rpartition(":")[0]
        if source.lower().endswith(".py"):
            file = Path(source).expanduser().resolve()
            return _relative(file) + entrant.bot.removeprefix(source), [file, file.parent]
        package = source.partition(".")[0]
        is_here = Path(package).is_dir() or Path(f"{package}.py").is_file()
        return entrant.bot, [Path.cwd()] if is_here else []


def _portable_command(words: list[str]) -> tuple[str, list[Path]]:
    program = Path(words[0])
    # An interpreter is of no use without its installation, so each machine needs its own.
    is_own = "/" in words[0] and not (program.is_absolute() or program.is_symlink())
    files = {
        index: Path(word).resolve()
        for index, word in enumerate(words)
        if (index or is_own) and os.path.isfile(word)  # noqa: PTH113
    }
    command = (_relative(files[i]) if i in files else word for i, word in enumerate(words))
    folder = [files[min(files)].parent] if files else []
    return f"exec:{shlex.join(command)}", [*files.values(), *folder]


def _relative(file: Path) -> str:
    return f"./{os.path.relpath(file)}"


def _files_in(sources: Iterable[Path]) -> list[Path]:
    sizes: dict[Path, int] = {}
    total = 0
    for source in sources:
        for entries, path in enumerate(_walk(source)):
            if path not in sizes and path.is_file():
                sizes[path] = path.stat().st_size
                total += sizes[path]
            if total > _MOST_BYTES or max(entries, len(sizes)) > _MOST_ENTRIES:
                raise TournamentError(
                    f"with {source}, there is over {_MOST_BYTES >> 20} MiB or {_MOST_ENTRIES:,}"
                    " files to ship. Give each bot a folder of its own, and keep large data where"
                    " the workers can read it."
                )
    return list(sizes)


def _walk(path: Path) -> Iterator[Path]:
    yield path
    for inner in sorted(path.iterdir()) if path.is_dir() else ():
        is_marked = inner.is_dir() and any((inner / mark).exists() for mark in _MARKS)
        if not (inner.name.startswith(".") or inner.name == "__pycache__" or is_marked):
            yield from _walk(inner)
