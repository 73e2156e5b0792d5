"""The public names, arguments and flags, a line each. Run it to add the new ones to the list."""

import importlib
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from seti_cli.main import COMMANDS, seti
from seti_engine.fast_state import FastState

RELEASED = Path(__file__).parents[1] / "tests" / "release" / "interface.txt"
PACKAGES = (
    "seti_engine",
    "seti_text",
    "seti_records",
    "seti_bots",
    "seti_learn",
    "seti_client",
    "seti_server",
)
# Users get the other classes from the library, and never make one.
CONSTRUCTED = ("Admin", "BuiltIn", "Client", "FastState", "GymnasiumEnv", "SyncClient")


def released() -> set[str]:
    return set(RELEASED.read_text("utf-8").splitlines())


def current() -> set[str]:
    lines = set[str]()
    for name in PACKAGES:
        package = importlib.import_module(name)
        for public in package.__all__:
            # From its source, since a compiled class doesn't show its arguments.
            thing = FastState if public == "FastState" else getattr(package, public)
            lines.update(_python(f"{name}.{public}", thing))
    for name in COMMANDS:
        command = seti.get_command(click.Context(seti), name)
        assert command
        lines.update(_flags(f"seti {name}", command))
    return lines


def _python(name: str, thing: object) -> Iterator[str]:
    yield name
    if inspect.isfunction(thing):
        yield from _arguments(name, thing)
    elif inspect.isclass(thing) and thing.__module__.startswith("seti_"):
        fields = getattr(thing, "__dataclass_fields__", {})
        yield from (f"{name}.{field}" for field in fields if fields[field].repr)
        if thing.__name__ in CONSTRUCTED:
            yield from _arguments(name, thing.__init__)
        for member, value in inspect.getmembers(thing):
            ours = getattr(getattr(value, "fget", value), "__module__", "") or ""
            if ours.startswith("seti_") and not member.startswith("_"):
                yield from _python(f"{name}.{member}", value)


def _arguments(name: str, function: Callable[..., object]) -> Iterator[str]:
    """An argument's place matters only where it can be given by position."""
    parameters = list(inspect.signature(function).parameters.values())
    for place, each in enumerate(parameters):
        by_position = f" at {place}" * (each.kind == each.POSITIONAL_OR_KEYWORD)
        if each.name != "self":
            yield f"{name} takes {each.name}{by_position}"
        if each.default is not each.empty:
            yield f"{name} needs no {each.name}"


def _flags(name: str, command: click.Command) -> Iterator[str]:
    yield name
    for parameter in command.params:
        options = (*parameter.opts, *parameter.secondary_opts)
        yield from (f"{name} {option}" for option in options if option.startswith("-"))
    for verb, inner in getattr(command, "commands", {}).items():
        yield from _flags(f"{name} {verb}", inner)


if __name__ == "__main__":
    RELEASED.write_text("\n".join(sorted(released() | current())) + "\n", "utf-8")
