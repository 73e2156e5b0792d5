"""The files that belong to a bot. They are only listed and hashed here, and no link is followed."""

import hashlib
import os
import shlex
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from seti_arena.hosting.sandbox.runtime import holder_of
from seti_arena.settings import submission_name
from seti_bots import BotSpecError
from seti_bots.loading import BUILT_IN

_MOST_FILES = 20_000
_MOST_GIB = 4


def own_paths(spec: str, directory: Path) -> list[Path]:
    """A submission; or else the bot's file or package, or the files on its command line."""
    directory = directory.resolve()
    if name := submission_name(spec):
        return [directory / name]
    if spec.startswith("exec:"):
        words = []
        with suppress(ValueError):  # Loading it says what is wrong.
            words = shlex.split(spec.removeprefix("exec:"))
        files = [_joined(directory, word) for word in words if os.path.isfile(directory / word)]  # noqa: PTH113
        return [file for file in files if not holder_of(file)]
    if spec in BUILT_IN or spec.startswith("remote:"):
        return []
    source = spec if spec.lower().endswith(".py") else spec.rpartition(":")[0]
    top = source.partition(".")[0]
    names = [source] if source.lower().endswith(".py") else [top, f"{top}.py"] if top else []
    return [_joined(directory, name) for name in names if os.path.lexists(directory / name)]


def _joined(directory: Path, name: str) -> Path:
    return Path(os.path.normpath(directory / name))


def walk(top: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Its files and folders, in a fixed order. `BotSpecError` if they can't be given to a bot."""
    waiting, count, size = [top], 0, 0
    while waiting:
        path = waiting.pop()
        try:
            status = path.lstat()
            if stat.S_ISDIR(status.st_mode):
                waiting += sorted(path.iterdir())
        except OSError as error:
            raise BotSpecError(f"{path} can't be read: {error.strerror}.") from None
        count, size = count + 1, size + status.st_size
        if count + len(waiting) > _MOST_FILES or size > _MOST_GIB << 30:
            raise BotSpecError(f"{top} holds over {_MOST_FILES:,} files or {_MOST_GIB} GiB.")
        if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
            yield path, status
        elif not stat.S_ISLNK(status.st_mode):
            raise BotSpecError(f"{path} is a pipe, a socket or a device. Remove it.")
        elif path == top:
            raise BotSpecError(f"{path} is a symbolic link. Put a copy in its place.")


def digest(spec: str, directory: Path) -> str:
    """A fingerprint for which none of the bot's code is run."""
    whole = hashlib.sha256()
    with suppress(BotSpecError, OSError):  # Loading it says what is wrong.
        for top in own_paths(spec, directory):
            for path, status in walk(top):
                name = path.relative_to(top)
                if stat.S_ISREG(status.st_mode) and not any(map(is_clutter, name.parts)):
                    with os.fdopen(os.open(path, os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                        whole.update(bytes(name) + hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


def is_clutter(name: str) -> bool:
    """What Python, editors and archivers leave in a folder."""
    return name.startswith(".") or name in ("__pycache__", "__MACOSX")
