"""Flags that several commands share, so that they are spelt and checked alike."""

import getpass
import json
from pathlib import Path
from typing import Annotated

import typer

from seti_engine import SetiError

DEFAULT_SERVER = "127.0.0.1:50051"

_SERVER = typer.Option(
    "--server",
    envvar="SETI_SERVER",
    metavar="HOST:PORT[,...]",
    help="The server's address, or those of several replicas.",
)
Server = Annotated[str, _SERVER]
# For commands that start an embedded server when none is named. SETI_SERVER is not read, so
# that a variable left in the shell never sends a local game elsewhere.
OptionalServer = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="HOST:PORT[,...]",
        help="A server's address, or those of several replicas.",
    ),
]
Name = Annotated[
    str | None,
    typer.Option(
        "--name",
        envvar="SETI_NAME",
        metavar="NAME",
        help="Your player's name, registered on first use. Your login name by default.",
    ),
]
Tls = Annotated[bool, typer.Option("--tls", envvar="SETI_TLS", help="Connect with TLS.")]
Ca = Annotated[
    Path | None,
    typer.Option(
        "--ca",
        envvar="SETI_CA",
        metavar="FILE",
        help="Trust this PEM certificate authority instead of the usual ones. Implies --tls.",
    ),
]
Rules = Annotated[
    str,
    typer.Option(
        "--rules",
        metavar="RULES",
        help="house or publisher, with any switches: publisher,starting-probe=on.",
    ),
]
Species = Annotated[
    str | None,
    typer.Option(
        "--species", metavar="LEFT,RIGHT", help="The two species, instead of a random pair."
    ),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", min=0, metavar="N", help="The same seed gives the same deals."),
]
Json = Annotated[
    bool, typer.Option("--json", help="Print one JSON document on stdout; the rest on stderr.")
]
Clock = Annotated[
    str | None,
    typer.Option(
        "--clock",
        metavar="BANK+GAIN",
        help="Each seat's time bank and the gain per turn: 300+5 (seconds), 10m+5s, or none.",
    ),
]


def player_name(name: str | None) -> str:
    """The value of --name, or the user's login name."""
    if name is not None:
        return name
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        raise SetiError("you have no login name to play under. Give --name.") from None


def print_json(document: object) -> None:
    """Print the one document that --json promises."""
    print(json.dumps(document, indent=2))
