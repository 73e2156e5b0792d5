"""What the operator's commands share: the connection, the token and the printing."""

import asyncio
import inspect
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any, Concatenate, NamedTuple

import typer

from seti_cli import options
from seti_client import Admin, AuthenticationError, Client
from seti_engine import SetiError

PlayerName = Annotated[str, typer.Argument(metavar="NAME", help="The player's name.")]
_TokenFile = Annotated[
    Path | None,
    typer.Option("--token-file", metavar="FILE", help="Read the operator's token from this file."),
]

# An operator is waiting at the keyboard, and wants to hear of an outage.
_PATIENCE = 5.0
_LONGEST_TOKEN = 4096


class Reply(NamedTuple):
    document: object
    text: str
    aside: str = ""
    """For stderr, so that a script can capture `text` alone."""


_Request = Callable[Concatenate[Admin, ...], Awaitable[Reply]]


def subcommand(app: typer.Typer) -> Callable[[_Request], None]:
    """Make a request a command, with its parameters after the first and the flags of them all."""

    def add(request: _Request) -> None:
        def run(
            *,
            server: options.Server = options.DEFAULT_SERVER,
            tls: options.Tls = False,
            ca: options.Ca = None,
            token_file: _TokenFile = None,
            as_json: options.Json = False,
            **own: Any,
        ) -> None:
            client = Client(server, _token(token_file), tls=tls, ca=ca, patience=_PATIENCE)

            async def ask() -> Reply:
                async with client:
                    return await request(Admin(client), **own)

            try:
                _print(asyncio.run(ask()), as_json)
            except AuthenticationError:
                source = token_file or "SETI_ADMIN_TOKEN"
                refusal = f"the token in {source} is not this server's admin token."
                raise SetiError(refusal) from None

        _, *its_own = inspect.signature(request).parameters.values()
        *shared, _ = inspect.signature(run).parameters.values()
        vars(run)["__signature__"] = inspect.Signature([*its_own, *shared])
        run.__annotations__ |= request.__annotations__
        app.command(request.__name__.replace("_", "-"), help=request.__doc__)(run)

    return add


def _token(file: Path | None) -> str:
    token = os.environ.get("SETI_ADMIN_TOKEN", "")
    if file:
        with file.open(encoding="utf-8-sig", errors="replace") as opened:
            token = opened.read(_LONGEST_TOKEN + 1)
        if len(token) > _LONGEST_TOKEN:
            raise SetiError(f"{file} is too long to be a token. Give a file with nothing else.")
    if not token.strip():
        raise SetiError("the operator's token is needed, in SETI_ADMIN_TOKEN or a --token-file.")
    return token.strip()


def _print(reply: Reply, as_json: bool) -> None:
    if as_json:
        options.print_json(reply.document)
        return
    if reply.aside:
        typer.echo(reply.aside, err=True)
    print(reply.text)
