"""`seti play`: a game in the terminal, by hand or by script."""

import asyncio
from pathlib import Path
from typing import Annotated, Any

import typer

from seti_cli import options
from seti_cli.drawing.screen import Screen
from seti_cli.terminal.planning import Flags, plan_game
from seti_cli.terminal.seats import LeavingError

app = typer.Typer()

_INTERRUPTED = 130


def _flag(panel: str, name: str, about: str, metavar: str | None = None, **limits: Any) -> Any:
    return typer.Option(name, help=about, metavar=metavar, rich_help_panel=panel, **limits)


_TABLE, _FILES, _SERVER = "The table", "Saves and scripts", "On a server"
_PLAYERS = _flag(_TABLE, "--players", "Seats, 2 to 4. Alone, you get two bots.", "N")
_BOTS = _flag(_TABLE, "--bots", "Your opponents: random, greedy, search or your own.", "A,B")
_HUMANS = _flag(
    _TABLE, "--humans", "Friends at this terminal; name them by --name A,B.", "N", min=1, max=4
)
_SEAT = _flag(_TABLE, "--seat", "Your place in turn order, from 0.", "N", min=0)
_RULES = _flag(_TABLE, "--rules", "house (default) or publisher, with any switches.", "PRESET")
_RESUME = _flag(_FILES, "--resume", "Go on with SAVE, your latest save, or your game on --server.")
_SAVE = _flag(_FILES, "--save", "Save here, instead of in your own folder of games.", "FILE")
_RECORD = _flag(_FILES, "--record", "Write the finished game here, for `seti replay`.", "FILE")
_SCRIPT = _flag(_FILES, "--script", "Play the commands in this file; - is standard input.", "FILE")
_THEN = _flag(_FILES, "--then", "The bot that plays on when the script ends.", "BOT")
_QUEUE = _flag(_SERVER, "--queue", "Find opponents. The default, unless you have a game there.")
_CREATE = _flag(_SERVER, "--create", "Make a game, and get a code for others to join by.")
_JOIN = _flag(_SERVER, "--join", "Take a seat in this game, or go back to yours.", "CODE")
_PUBLIC = _flag(_SERVER, "--public", "Let `seti games` list the game that you create.")
_FILL = _flag(_SERVER, "--fill-after", "Accept bots after so long in the queue.", "SECONDS", min=0)


@app.command()
def play(
    saved: Annotated[
        Path | None, typer.Argument(metavar="SAVE", help="A saved game to go on with.")
    ] = None,
    players: Annotated[int | None, _PLAYERS] = None,
    bots: Annotated[str | None, _BOTS] = None,
    humans: Annotated[int | None, _HUMANS] = None,
    seat: Annotated[int | None, _SEAT] = None,
    name: options.Name = None,
    rules: Annotated[str | None, _RULES] = None,
    species: options.Species = None,
    seed: options.Seed = None,
    resume: Annotated[bool, _RESUME] = False,
    save: Annotated[Path | None, _SAVE] = None,
    record: Annotated[Path | None, _RECORD] = None,
    script: Annotated[str | None, _SCRIPT] = None,
    then: Annotated[str | None, _THEN] = None,
    server: options.OptionalServer = None,
    queue: Annotated[bool, _QUEUE] = False,
    create: Annotated[bool, _CREATE] = False,
    join: Annotated[str | None, _JOIN] = None,
    public: Annotated[bool, _PUBLIC] = False,
    fill_after: Annotated[float | None, _FILL] = None,
    clock: options.Clock = None,
    tls: options.Tls = False,
    ca: options.Ca = None,
) -> None:
    """Play in the terminal: against bots, with friends at one keyboard, or on a server.

    Type `help` in the game. Ctrl-C leaves it, and says how to go on.
    """
    game = plan_game(Flags(**locals()))
    screen = Screen()
    try:
        asyncio.run(game.play(screen))
    except KeyboardInterrupt:
        screen.write("\n")
        raise
    except LeavingError as leaving:
        if str(leaving):
            screen.show(str(leaving))
        if leaving.interrupted:
            raise typer.Exit(_INTERRUPTED) from None
    finally:
        if way_back := game.way_back():
            screen.write(f"{way_back}\n")
