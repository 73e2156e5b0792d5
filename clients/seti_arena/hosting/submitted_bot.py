"""Finding the bot in a submission, from the bot's own process."""

import os
import shlex
from pathlib import Path

from seti_arena.hosting.own_files import is_clutter, walk
from seti_bots import BotSpecError

_INTERPRETERS = {".sh": "sh", ".js": "node", ".mjs": "node"}
_MAIN_FILES = ("bot.py", "bot.js", "bot.mjs", "run.sh", "run")


def enter(submission: Path) -> str:
    """Go to the folder in which it runs, and return its spec."""
    next(walk(submission))
    file = _main_file(submission) if submission.is_dir() else submission
    os.chdir(file.parent)
    path, suffix = f"./{file.name}", file.suffix.lower()
    if suffix == ".py":
        return path
    if suffix in _INTERPRETERS:
        return f"exec:{_INTERPRETERS[suffix]} {shlex.quote(path)}"
    if os.access(file, os.X_OK):
        return f"exec:{shlex.quote(path)}"
    raise BotSpecError(
        f'"{file.name}" is no bot: neither a file .py, {", ".join(_INTERPRETERS)} nor executable.'
    )


def _main_file(folder: Path) -> Path:
    entries = [path for path in folder.iterdir() if not is_clutter(path.name)]
    found = [folder / name for name in _MAIN_FILES if (folder / name).is_file()][:1]
    found = found or [path for path in entries if path.suffix.lower() == ".py" and path.is_file()]
    if len(found) == 1:
        return found[0]
    # As unpacking an archive leaves it.
    if len(entries) == 1 and entries[0].is_dir() and not entries[0].is_symlink():
        return _main_file(entries[0])
    raise BotSpecError(
        f'"{folder.name}" needs exactly one Python file, or one of {", ".join(_MAIN_FILES)}.'
    )
