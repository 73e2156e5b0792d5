"""What every command is declared with: Click's commands and flags, with help in sections."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

_Function = Callable[..., Any]
Decorator = Callable[[_Function], _Function]

CONNECTION = "The connection"
_UNGROUPED = "Options"
_LAST_SECTIONS = {_UNGROUPED: 1, CONNECTION: 2}


class Flag(click.Option):
    """An option that `--help` lists under `section`, with its default and variable in sentences."""

    def __init__(self, *names: Any, section: str = _UNGROUPED, **more: Any) -> None:
        super().__init__(*names, **more)
        self.section = section
        self._shown_default = more.get("default")

    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        notes = [self.help or ""]
        if self._shown_default is not None:
            notes.append(f"Default: {self._shown_default}.")
        if self.envvar:
            notes.append(f"Variable: {self.envvar}.")
        return f"{self.opts[0]} {self.metavar or ''}".strip(), " ".join(notes)


class Command(click.Command):
    """A command whose help has a section for each subject."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        flags = [each for each in self.params if isinstance(each, Flag)]
        sections = dict.fromkeys(each.section for each in flags)
        for section in sorted(sections, key=lambda name: _LAST_SECTIONS.get(name, 0)):
            with formatter.section(section):
                formatter.write_dl([f.get_help_record(ctx) for f in flags if f.section == section])


class Number(click.ParamType[float]):
    """Like Click's ranges, but refused in plain words instead of as "not in the range x>=1"."""

    def __init__(
        self, kind: type[float], least: float | None = None, most: float | None = None
    ) -> None:
        self.name = "whole number" if kind is int else "number"
        self._kind, self._least, self._most = kind, least, most

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            number = self._kind(value)
        except ValueError:
            self.fail(f'"{value}" is not a {self.name}', param, ctx)
        if self._least is not None and number < self._least:
            self.fail(f"it must be at least {self._least}, not {value}", param, ctx)
        if self._most is not None and number > self._most:
            self.fail(f"it must be at most {self._most}, not {value}", param, ctx)
        return number


PATH = click.Path(path_type=Path)
INTEGER, REAL = Number(int), Number(float)
FROM_ZERO, FROM_ONE, SECONDS = Number(int, 0), Number(int, 1), Number(float, 0)


def flag(
    spelling: str, about: str, section: str = _UNGROUPED, *, to: str = "", **more: Any
) -> Decorator:
    """`spelling` is as in the help: "--json", or "--seed N" for a flag that takes a value.

    `to` names the function's parameter, if that is not named like the flag.
    """
    name, _, value = spelling.partition(" ")
    more |= {"metavar": value} if value else {"is_flag": True}
    return click.option(name, *filter(None, [to]), cls=Flag, help=about, section=section, **more)


def argument(name: str, spelling: str, about: str, **more: Any) -> Decorator:
    """`spelling` is as in the usage: "CODE", "[CODE]" if optional, or "CODE..." for several."""
    count, required = -1 if spelling.endswith("...") else 1, not spelling.startswith("[")
    return click.argument(
        name, metavar=spelling, help=about, nargs=count, required=required, **more
    )


def together(*decorators: Decorator) -> Decorator:
    """Several flags as one decorator, in this order."""

    def decorate(function: _Function) -> _Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate
