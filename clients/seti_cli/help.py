"""The text of `--help`. Typer's own shows Python's types, and gives each flag the type <bool>."""

import inspect
import shutil
import textwrap
from collections.abc import Iterable
from typing import Any

from seti_cli.options import CONNECTION

_WIDEST = 100
_INDENT = 27
_LAST_GROUPS = {None: 1, CONNECTION: 2}


def use_own_help(command: Any) -> None:
    """Make a command and its subcommands describe themselves by `help_text`."""
    command.format_help = lambda context, page: page.write(help_text(command, context.command_path))
    for inner in getattr(command, "commands", {}).values():
        use_own_help(inner)


def help_text(command: Any, program: str) -> str:
    width = max(60, min(shutil.get_terminal_size().columns, _WIDEST))
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    flags = [each for each in command.params if each.param_type_name == "option"]
    verbs = getattr(command, "commands", {})
    usage = [program, *["COMMAND"] * bool(verbs), "[OPTIONS]"]
    usage += [f"{flag.opts[0]} {flag.metavar}" for flag in flags if flag.required]
    usage += map(_argument, arguments)

    sections = {
        "Arguments": [(each.metavar, each.help) for each in arguments],
        "Commands": [(name, verb.help) for name, verb in verbs.items()],
    }
    for flag in sorted(flags, key=lambda flag: _LAST_GROUPS.get(flag.rich_help_panel, 0)):
        sections.setdefault(flag.rich_help_panel or "Options", []).append(_flag(flag))
    paragraphs = inspect.cleandoc(command.help).split("\n\n")
    parts = [f"Usage: {' '.join(usage)}", *(_fill(text, width) for text in paragraphs)]
    parts += [f"{title}:\n{_rows(rows, width)}" for title, rows in sections.items() if rows]
    return "\n\n".join(parts)


def _argument(argument: Any) -> str:
    word = argument.metavar if argument.required else f"[{argument.metavar}]"
    return f"{word}..." if argument.nargs < 0 and "..." not in word else word


def _flag(flag: Any) -> tuple[str, str]:
    notes = [flag.help]
    if not flag.is_flag and flag.default is not None:
        notes.append(f"Default: {flag.default}.")
    if flag.envvar:
        notes.append(f"Variable: {flag.envvar}.")
    return flag.opts[0] if flag.is_flag else f"{flag.opts[0]} {flag.metavar}", " ".join(notes)


def _rows(rows: Iterable[tuple[str, str]], width: int) -> str:
    rows = [(f"  {name}  ", about) for name, about in rows]
    indent = min(_INDENT, max(len(name) for name, _ in rows))
    lines = []
    for name, about in rows:
        if len(name) > indent:
            lines.append(name.rstrip())
        lines.append(_fill(about, width, name.ljust(indent) if len(name) <= indent else "", indent))
    return "\n".join(lines)


def _fill(text: str, width: int, first: str = "", indent: int = 0) -> str:
    return textwrap.fill(
        text,
        width,
        initial_indent=first or " " * indent,
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
