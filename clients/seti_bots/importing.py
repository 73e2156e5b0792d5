"""Importing a user's bot, from a file or as a module."""

import importlib
import sys
import traceback
from contextlib import nullcontext
from pathlib import Path
from types import ModuleType

from seti_bots.bot import BotSpecError
from seti_bots.files import module_name
from seti_bots.neighbours import Neighbours, provides
from seti_bots.spelling import did_you_mean

Imported = tuple[ModuleType | None, Neighbours | None]
"""The module, if there is one, and the user's modules beside it, unless it is installed."""


def import_file(source: str) -> Imported:
    path = Path(source).expanduser().resolve()
    if not path.is_file():
        siblings = [str(Path(source).with_name(file.name)) for file in path.parent.glob("*.py")]
        raise BotSpecError(f'no bot file "{source}". {did_you_mean(source, siblings)}'.strip())
    try:
        return importlib.import_module(module_name(path)), Neighbours.of(path.parent)
    except (Exception, SystemExit) as error:
        raise _import_failure(source, error) from error


def import_module(source: str) -> Imported:
    # An installed command doesn't look in the current folder, but its user expects it to.
    here = Path.cwd()
    is_users = provides(here, source) and not source.startswith("seti_bots.")
    neighbours = Neighbours.of(here) if is_users else None
    if str(here) not in sys.path:
        sys.path.append(str(here))
    try:
        with neighbours or nullcontext():
            return importlib.import_module(source), neighbours
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            return None, None
        raise _import_failure(source, error) from error


def _import_failure(source: str, error: BaseException) -> BotSpecError:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.name == "<module>"]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return BotSpecError(f'"{source}" failed to load: {type(error).__name__}: {error}{place}')
