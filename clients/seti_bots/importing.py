"""Importing a user's bot, from a file or as a module."""

import hashlib
import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

from seti_bots.bot import BotSpecError
from seti_bots.spelling import did_you_mean

_neighbours: dict[str, Path] = {}
"""The modules that bots' files have imported from their own folders."""


def import_file(source: str) -> ModuleType:
    path = Path(source).expanduser().resolve()
    if not path.is_file():
        siblings = [str(Path(source).with_name(file.name)) for file in path.parent.glob("*.py")]
        raise BotSpecError(f'no bot file "{source}". {did_you_mean(source, siblings)}'.strip())
    # Two versions of one bot often share a file name, so the module is named by its whole path.
    name = f"_seti_bot_{hashlib.blake2b(bytes(path), digest_size=6).hexdigest()}"
    if name in sys.modules:
        return sys.modules[name]
    module = ModuleType(name)
    module.__file__ = str(path)
    sys.modules[name] = module
    try:
        with _importing_from(path.parent):
            exec(compile(path.read_bytes(), str(path), "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise _import_failure(source, error) from error
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a bot's file import its own neighbours, and not another bot's of the same names."""
    for name in [name for name, home in _neighbours.items() if home != folder]:
        sys.modules.pop(name, None)
        del _neighbours[name]
    loaded = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        # At the end of the path it still serves later imports, and hides no installed module.
        with suppress(ValueError):
            sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        for name in set(sys.modules) - loaded:
            top = folder / name.partition(".")[0]
            if top.is_dir() or top.with_suffix(".py").is_file():
                _neighbours[name] = folder


def import_module(source: str) -> ModuleType | None:
    """None if there is no such module."""
    # An installed command doesn't look in the current folder, but its user expects it to.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return importlib.import_module(source)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            return None
        raise _import_failure(source, error) from error


def _import_failure(source: str, error: BaseException) -> BotSpecError:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.name == "<module>"]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return BotSpecError(f'"{source}" failed to load: {type(error).__name__}: {error}{place}')
