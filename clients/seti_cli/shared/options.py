"""Flags that several commands share, so that they are spelt and checked alike."""

import getpass
import json
import shlex
from collections.abc import Callable, Sequence
from functools import wraps
from itertools import takewhile
from typing import Any

import click
from click.core import ParameterSource

from seti_cli.shared.command_line import (
    CONNECTION,
    FROM_ZERO,
    INTEGER,
    PATH,
    Command,
    Decorator,
    flag,
    together,
)
from seti_engine import SetiError
from seti_text.language import (
    ENGLISH,
    UnknownLanguageError,
    find_language,
    languages,
    locale_language,
    using,
)

DEFAULT_SERVER = "127.0.0.1:50051"

BOTS = (
    "easy, medium, hard, random, greedy, search, FILE.py, FILE.py:CLASS or MODULE:CLASS, with any"
    " options as in search:positions=500; or exec:COMMAND"
)
"""The ways to name a bot."""


def name(about: str) -> Decorator:
    return flag("--name NAME", about, CONNECTION, envvar="SETI_NAME")


def rules(section: str) -> Decorator:
    about = (
        "The preset house (the default) or publisher, and then any switches or an older revision,"
        " as in publisher,starting-probe=on,revision=1."
    )
    return flag("--rules RULES", about, section)


def solo(section: str) -> Decorator:
    about = "Play the solo game against the rival, at a difficulty of 1 to 5 stars."
    return flag("--solo STARS", about, section, type=INTEGER)


def species(section: str) -> Decorator:
    return flag("--species LEFT,RIGHT", "The two species, instead of a random pair.", section)


def seed(section: str) -> Decorator:
    return flag("--seed N", "The same seed gives the same deals.", section, type=FROM_ZERO)


def clock(section: str, more: str) -> Decorator:
    about = f"Each seat's time, and what a turn adds: 300+5 (seconds) or 10m+5s. {more}"
    return flag("--clock BANK+INCREMENT", about, section)


def pool(section: str) -> Decorator:
    about = "Queue with the rules and clock of this rated pool. `seti pools` lists them."
    return flag("--pool NAME", about, section)


def connection(*, optional: bool = False) -> Decorator:
    """--server, --tls and --ca. They are `optional` for a command that has an embedded server.

    That one doesn't read SETI_SERVER, so that a variable left in the shell never sends a local
    game elsewhere.
    """
    usual: dict[str, Any] = {} if optional else {"default": DEFAULT_SERVER, "envvar": "SETI_SERVER"}
    servers = "The server, or several replicas separated by commas."
    authority = "Trust this PEM certificate authority instead of the usual ones. Implies --tls."
    return together(
        flag("--server HOST:PORT", servers, CONNECTION, **usual),
        flag("--tls", "Connect with TLS.", CONNECTION, envvar="SETI_TLS"),
        flag("--ca FILE", authority, CONNECTION, type=PATH, envvar="SETI_CA"),
    )


def as_json() -> Decorator:
    return flag(
        "--json", "Print one JSON document on stdout, and everything else on stderr.", to="as_json"
    )


def language(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --lang, and run it in that language."""

    @flag(
        "--lang CODE",
        f"The language: {', '.join(languages())}. Default: your locale's.",
        envvar="SETI_LANG",
        callback=_known_language,
    )
    @wraps(command)
    def in_language(lang: str | None, **given: Any) -> None:
        # What a program reads must not change with the machine that it runs on.
        with using(lang or (ENGLISH if given.get("as_json") else locale_language())):
            command(**given)

    return in_language


def _known_language(context: click.Context, _: click.Parameter, tag: str | None) -> str | None:
    try:
        return None if tag is None else find_language(tag)
    except UnknownLanguageError as error:
        by_flag = context.get_parameter_source("lang") == ParameterSource.COMMANDLINE
        raise click.UsageError(f"{'--lang' if by_flag else 'SETI_LANG'}: {error}") from None


def player_name(name: str | None) -> str:
    """The value of --name, or the user's login name."""
    if name is not None:
        return name
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        raise SetiError("you have no login name to play under. Give --name.") from None


class CommandWithBots(Command):
    """A command that takes --bots."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _check_bot_lists(args)
        return super().parse_args(ctx, args)


def _check_bot_lists(arguments: Sequence[str]) -> None:
    """Catch `--bots a b`, whose second bot would be taken for a file or a stray argument."""
    for index, word in enumerate(arguments):
        if word != "--bots" or index + 2 >= len(arguments):
            continue
        from seti_bots.loading import looks_like_bot  # Slow, and few commands get here.
        from seti_bots.specs import without_options

        first = arguments[index + 1]
        rest = list(takewhile(lambda each: not each.startswith("-"), arguments[index + 2 :]))
        if not rest or rest[0].lower().endswith((".toml", ".json")):
            continue
        if "exec:" in first.rpartition(",")[2] and not looks_like_bot(rest[0].removesuffix(".py")):
            whole = shlex.quote(" ".join([first, *rest]))
            raise click.UsageError(f"a command with spaces needs quotes: --bots {whole}")
        second = without_options(rest[0].split(",")[0])
        if first.endswith(",") or looks_like_bot(second.rpartition("=")[2]):
            whole = shlex.quote(",".join(filter(None, (e.strip(",") for e in [first, *rest]))))
            raise click.UsageError(f"bots take commas between them, not spaces: --bots {whole}")


def print_json(document: object) -> None:
    """Print the one document that --json promises."""
    print(json.dumps(document, indent=2))
