"""What the operator's commands share: the connection, the token and the printing."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, NamedTuple

import click

from seti_cli.shared import options
from seti_cli.shared.command_line import CONNECTION, PATH, Command, Decorator, argument, flag
from seti_client import Admin, AuthenticationError, Client
from seti_engine import SetiError
from seti_records.whole_files import read_limited

# An operator is waiting at the keyboard, and wants to hear of an outage.
_PATIENCE = 5.0
_LONGEST_TOKEN = 4096


class CommandResult(NamedTuple):
    document: object
    text: str
    aside: str = ""
    """For stderr, so that a script can capture `text` alone."""


_AdminRequest = Callable[Concatenate[Admin, ...], Awaitable[CommandResult]]


def player_name() -> Decorator:
    return argument("name", "NAME", "The player's name.")


def subcommand(request: _AdminRequest) -> click.Command:
    """Make a request a command, which has the flags of them all besides its own."""

    @click.command(cls=Command)
    @flag("--token-file FILE", "Read the operator's token from this file.", CONNECTION, type=PATH)
    @options.connection()
    @options.as_json()
    @wraps(request)
    def run(
        server: str, tls: bool, ca: Path | None, token_file: Path | None, as_json: bool, **own: Any
    ) -> None:
        client = Client(server, _token(token_file), tls=tls, ca=ca, patience=_PATIENCE)

        async def ask() -> CommandResult:
            async with client:
                return await request(Admin(client), **own)

        try:
            _print(asyncio.run(ask()), as_json)
        except AuthenticationError:
            source = token_file or "SETI_ADMIN_TOKEN"
            raise SetiError(f"the token in {source} is not this server's admin token.") from None

    return run


def _token(file: Path | None) -> str:
    token = os.environ.get("SETI_ADMIN_TOKEN", "")
    if file:
        too_long = SetiError(f"{file} is too long to be a token. Give a file with nothing else.")
        token = read_limited(file, _LONGEST_TOKEN, too_long).decode("utf-8-sig", "replace")
    if not token.strip():
        raise SetiError("the operator's token is needed, in SETI_ADMIN_TOKEN or a --token-file.")
    return token.strip()


def _print(reply: CommandResult, as_json: bool) -> None:
    if as_json:
        options.print_json(reply.document)
        return
    if reply.aside:
        click.echo(reply.aside, err=True)
    print(reply.text)
