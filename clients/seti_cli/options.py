"""Flags that several commands share, so that they are spelt and checked alike."""

import getpass
import json
import shlex
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

import typer

from seti_engine import SetiError

DEFAULT_SERVER = "127.0.0.1:50051"

BOTS = (
    "random, greedy, search, FILE.py, FILE.py:CLASS or MODULE:CLASS, with any options as in"
    " search:positions=500; or exec:COMMAND"
)
"""The ways to name a bot."""
CONNECTION = "The connection"


def flag(name: str, metavar: str | None, about: str, group: str | None = None, **more: Any) -> Any:
    """A flag, which `--help` lists under `group`. One without a `metavar` takes no value."""
    return typer.Option(name, metavar=metavar, help=about, rich_help_panel=group, **more)


def name_flag(about: str) -> Any:
    return flag("--name", "NAME", about, CONNECTION, envvar="SETI_NAME")


def rules_flag(group: str | None = None) -> Any:
    about = (
        "house (the default) or publisher, with any switches, or an older revision: "
        "publisher,starting-probe=on,revision=1."
    )
    return flag("--rules", "RULES", about, group)


def species_flag(group: str | None = None) -> Any:
    return flag("--species", "LEFT,RIGHT", "The two species, instead of a random pair.", group)


def seed_flag(group: str | None = None) -> Any:
    return flag("--seed", "N", "The same seed gives the same deals.", group, min=0)


def clock_flag(group: str, more: str) -> Any:
    about = f"Each seat's time, and what a turn adds: 300+5 (seconds) or 10m+5s. {more}"
    return flag("--clock", "BANK+INCREMENT", about, group)


def pool_flag(group: str) -> Any:
    about = "Queue with the rules and clock of this rated pool. `seti pools` lists them."
    return flag("--pool", "NAME", about, group)


_SERVER = ("--server", "HOST:PORT", "The server, or several replicas with commas between.")
Server = Annotated[str, flag(*_SERVER, CONNECTION, envvar="SETI_SERVER")]
# For commands that start an embedded server when none is named. SETI_SERVER is not read, so
# that a variable left in the shell never sends a local game elsewhere.
OptionalServer = Annotated[str | None, flag(*_SERVER, CONNECTION)]
Tls = Annotated[bool, flag("--tls", None, "Connect with TLS.", CONNECTION, envvar="SETI_TLS")]
_CA = "Trust this PEM certificate authority instead of the usual ones. Implies --tls."
Ca = Annotated[Path | None, flag("--ca", "FILE", _CA, CONNECTION, envvar="SETI_CA")]
Json = Annotated[
    bool, flag("--json", None, "Print one JSON document on stdout, and all else on stderr.")
]


def player_name(name: str | None) -> str:
    """The value of --name, or the user's login name."""
    if name is not None:
        return name
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        raise SetiError("you have no login name to play under. Give --name.") from None


def check_bot_lists(arguments: Sequence[str]) -> None:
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
            raise typer.BadParameter(f"a command with spaces needs quotes: --bots {whole}")
        second = without_options(rest[0].split(",")[0])
        if first.endswith(",") or looks_like_bot(second.rpartition("=")[2]):
            whole = shlex.quote(",".join(filter(None, (e.strip(",") for e in [first, *rest]))))
            raise typer.BadParameter(f"bots take commas between them, not spaces: --bots {whole}")


def print_json(document: object) -> None:
    """Print the one document that --json promises."""
    print(json.dumps(document, indent=2))
