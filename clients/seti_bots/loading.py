"""From a spec (`greedy`, `my_bot.py:MyBot`, `package.module:MyBot`, `exec:COMMAND`) to bots."""

import inspect
import os
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from seti_bots.bot import Bot, BotSpecError, as_bot
from seti_bots.exec.bot import ExecBot, parse_command
from seti_bots.importing import import_file, import_module
from seti_bots.specs import parse_spec, without_options
from seti_bots.spelling import did_you_mean
from seti_engine import SetiError

BUILT_IN = {
    "random": "seti_bots.random_bot:RandomBot",
    "greedy": "seti_bots.greedy:GreedyBot",
    "search": "seti_bots.search:SearchBot",
    "easy": "seti_bots.levels:EasyBot",
    "medium": "seti_bots.levels:MediumBot",
    "hard": "seti_bots.search:SearchBot",
}
_FORMS = (
    f"A bot is {', '.join(BUILT_IN)}, path/to/file.py:Class, module:Class or exec:COMMAND."
    " Each option follows a colon, as in search:positions=500."
)


def load_bot(spec: str, options: Mapping[str, Any] | None = None) -> Callable[[], Bot]:
    """Return a function that makes a fresh bot at each call, with `options` as its arguments.

    They override those of the spec, as in `search:positions=500`.
    Python bots are imported now, so a faulty spec fails here and not in the middle of a game.
    """
    spec, in_spec = parse_spec(spec)
    options = {**in_spec, **(options or {})}
    kind, colon, text = spec.partition(":")
    if colon and kind.strip().lower() == "exec":
        if options:
            raise BotSpecError("an exec: bot takes no options. Put them in its command.")
        command = parse_command(text.strip())
        return lambda: ExecBot(command)
    bot_class = load_class(spec)
    _check_options(spec, bot_class, options)
    if options and is_built_in(spec):
        # Making one costs nothing, and a wrong value would otherwise forfeit every game.
        try:
            bot_class(**options)
        except SetiError as error:
            raise BotSpecError(f"{spec}: {error}.") from None
    return lambda: as_bot(bot_class(**options))


def is_built_in(spec: str) -> bool:
    """Whether it names a built-in bot, with any options. Such a spec runs nobody else's code."""
    return without_options(spec).strip().lower() in BUILT_IN


def looks_like_bot(text: str) -> bool:
    """Whether it has the form of a spec. Nothing is loaded."""
    spec = text.strip().lower()
    return spec in BUILT_IN or spec.endswith(".py") or ":" in spec


def load_class(spec: str) -> type:
    source, _, class_name = BUILT_IN.get(spec.lower(), spec).rpartition(":")
    if spec.lower().endswith(".py"):
        source, class_name = spec, ""
    elif not source:
        raise BotSpecError(f'unknown bot "{spec[:200]}". {_hint(spec)}')
    source = source.strip()
    module, neighbours = (import_file if source.lower().endswith(".py") else import_module)(source)
    if module is None:
        raise BotSpecError(f'no Python module "{source}". {_FORMS}')
    bot_class = _bot_class(module, source, class_name.strip())
    if neighbours:
        neighbours.surround_calls(bot_class, module)
    return bot_class


def _hint(spec: str) -> str:
    if os.path.isfile(spec):  # noqa: PTH113
        return f'A program is named by its command, as in "exec:node {spec}".'
    if os.path.isfile(f"{spec}.py"):  # noqa: PTH113
        return f'Did you mean "{spec}.py"?'
    return did_you_mean(spec, BUILT_IN) or _FORMS


def _check_options(spec: str, bot_class: type, options: Mapping[str, Any]) -> None:
    if inspect.isabstract(bot_class):
        raise BotSpecError(f"{bot_class.__name__} has no method choose(self, view, actions).")
    try:
        signature = inspect.signature(bot_class)
    except ValueError:  # A class from an extension module may have none.
        return
    try:
        signature.bind(**options)
    except TypeError as error:
        parameters = signature.parameters.values()
        real = [p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
        takes_any = any(p.kind == p.VAR_KEYWORD for p in parameters)
        unknown = [] if takes_any else [key for key in options if key not in real]
        fault = f"{bot_class.__name__}() can't be made: {error}."
        if unknown:
            fault = f'"{spec}" has no option "{unknown[0][:80]}". {did_you_mean(unknown[0], real)}'
        offer = f"Its options are: {', '.join(real)}." if real else "It takes none."
        raise BotSpecError(f"{fault.strip()} {offer}") from None


def _bot_class(module: ModuleType, source: str, name: str) -> type:
    bots = [
        key
        for key, value in vars(module).items()
        if isinstance(value, type) and value is not Bot and hasattr(value, "choose")
    ]
    own = [key for key in bots if getattr(module, key).__module__ == module.__name__]
    bases = {base for key in own for base in getattr(module, key).__mro__[1:]}
    own = [key for key in own if getattr(module, key) not in bases]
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
