"""`seti watch`: follow a live game as a spectator."""

import asyncio
from typing import Annotated

import typer

from seti_cli import options
from seti_cli.drawing.screen import Screen
from seti_cli.terminal.watching import watch_game
from seti_client import Client

app = typer.Typer()


@app.command()
def watch(
    game: Annotated[
        str, typer.Argument(metavar="CODE", help="The game's code. `seti games` lists them.")
    ],
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
) -> None:
    """Follow a live game as a spectator, who sees no hands. Ctrl-C stops watching."""

    async def follow() -> None:
        async with Client(server, tls=tls, ca=ca) as client:
            await watch_game(client, game, Screen())

    asyncio.run(follow())
