"""From a spec (`greedy`, `my_bot.py:MyBot`, `package.module:MyBot`, `exec:COMMAND`) to bots."""

import difflib
import hashlib
import importlib
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from seti_bots.bot import Bot, BotSpecError, as_bot
from seti_bots.exec.bot import ExecBot, parse_command

BUILT_IN = {
    "random": "seti_bots.random_bot:RandomBot",
    "greedy": "seti_bots.greedy:GreedyBot",
    "search": "seti_bots.search:SearchBot",
}
_FORMS = "A bot is random, greedy, search, path/to/file.py:Class, module:Class or exec:COMMAND."
_neighbours: dict[str, Path] = {}
"""The modules that bots' files have imported from their own folders."""


def load_bot(spec: str, options: Mapping[str, Any] | None = None) -> Callable[[], Bot]:
    """Return a function that makes a fresh bot at each call, with `options` as its arguments.

    Python bots are imported now, so a faulty spec fails here and not in the middle of a game.
    """
    spec, options = spec.strip(), options or {}
    kind, colon, text = spec.partition(":")
    if colon and kind.strip().lower() == "exec":
        if options:
            raise BotSpecError("an exec: bot takes no options. Put them in its command.")
        command = parse_command(text.strip())
        return lambda: ExecBot(command)
    bot_class = load_class(spec)
    _check_options(bot_class, options)
    return lambda: as_bot(bot_class(**options))


def load_class(spec: str) -> type:
    source, _, class_name = BUILT_IN.get(spec.lower(), spec).rpartition(":")
    if spec.lower().endswith(".py"):
        source, class_name = spec, ""
    elif not source:
        raise BotSpecError(f'unknown bot "{spec}". {_hint(spec)}')
    source = source.strip()
    module = _import_file(source) if source.lower().endswith(".py") else _import_module(source)
    return _bot_class(module, source, class_name.strip())


def _hint(spec: str) -> str:
    if os.path.isfile(spec):  # noqa: PTH113
        return f'A program is named by its command, as in "exec:node {spec}".'
    if os.path.isfile(f"{spec}.py"):  # noqa: PTH113
        return f'Did you mean "{spec}.py"?'
    return did_you_mean(spec, BUILT_IN) or _FORMS


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A question that offers the closest choice, or nothing if none is close."""
    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return f'Did you mean "{by_folded[close[0]]}"?' if close else ""


def _check_options(bot_class: type, options: Mapping[str, Any]) -> None:
    if inspect.isabstract(bot_class):
        raise BotSpecError(f"{bot_class.__name__} has no method choose(self, view, actions).")
    try:
        signature = inspect.signature(bot_class)
    except ValueError:  # A class from an extension module may have none.
        return
    try:
        signature.bind(**options)
    except TypeError as error:
        unknown = [key for key in options if key not in signature.parameters]
        hint = did_you_mean(unknown[0], signature.parameters) if unknown else ""
        raise BotSpecError(
            f"{bot_class.__name__}() can't be made: {error}. {hint}".strip()
        ) from None


def _import_file(source: str) -> ModuleType:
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


def _import_module(source: str) -> ModuleType:
    # An installed command doesn't look in the current folder, but its user expects it to.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return importlib.import_module(source)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            raise BotSpecError(f'no Python module "{source}". {_FORMS}') from error
        raise _import_failure(source, error) from error


def _import_failure(source: str, error: BaseException) -> BotSpecError:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.name == "<module>"]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return BotSpecError(f'"{source}" failed to load: {type(error).__name__}: {error}{place}')


def _bot_class(module: ModuleType, source: str, name: str) -> type:
    bots = [
        key
        for key, value in vars(module).items()
        if isinstance(value, type) and value is not Bot and hasattr(value, "choose")
    ]
    own = [key for key in bots if getattr(module, key).__module__ == module.__name__]
    if not name and len(own) == 1:
        name = own[0]
    if name in bots:
        found: type = getattr(module, name)
        return found
    if not bots or (name and hasattr(module, name)):
        subject = f'"{name}" in "{source}" is not a' if name else f'"{source}" has no'
        raise BotSpecError(f"{subject} class with a method choose(self, view, actions).")
    if not name:
        raise BotSpecError(f'say which class of "{source}" is the bot, as in "{source}:{bots[0]}".')
    hint = did_you_mean(name, bots) or f"It has {', '.join(bots)}."
    raise BotSpecError(f'"{source}" has no bot "{name}". {hint}')
