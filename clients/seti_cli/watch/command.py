"""`seti watch`: follow a live game as a spectator."""

import asyncio
from pathlib import Path

import click

from seti_cli.drawing.screen import Screen
from seti_cli.shared import options
from seti_cli.shared.command_line import Command, argument
from seti_cli.watch.spectator import watch_game
from seti_client import Client


@click.command(cls=Command)
@argument("game", "CODE", "The game's code. `seti games` lists them.")
@options.connection()
@options.language
def watch(game: str, server: str, tls: bool, ca: Path | None) -> None:
    """Follow a live game as a spectator, who sees no hands. Ctrl-C stops watching."""

    async def follow() -> None:
        async with Client(server, tls=tls, ca=ca) as client:
            await watch_game(client, game, Screen())

    asyncio.run(follow())
