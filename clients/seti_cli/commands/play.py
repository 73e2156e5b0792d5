"""`seti play`: a game in the terminal, by hand or by script."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from seti_cli import options
from seti_cli.drawing.screen import Screen
from seti_cli.options import flag
from seti_cli.terminal.flags import Flags, plan_game
from seti_cli.terminal.seats import LeavingError

app = typer.Typer()

_INTERRUPTED = 130

_TABLE, _FILES, _SERVER = "The table", "Saves and scripts", "With --server"
_PLAYERS = flag("--players", "N", "Seats, 2 to 4. Alone, you get two bots.", _TABLE)
_BOTS = flag("--bots", "A,B,...", f"Your opponents. Each is {options.BOTS}.", _TABLE)
_HUMANS = flag("--humans", "N", "People at this keyboard. Default: 1.", _TABLE, min=1, max=4)
_SEAT = flag("--seat", "N", "Your place in turn order, from 0.", _TABLE, min=0)
_NAME = flag(
    "--name",
    "NAME",
    "Your name, or A,B for several people. A server registers it on first use. Default: your"
    " login name.",
    _TABLE,
    envvar="SETI_NAME",
)
_RESUME = flag("--resume", None, "Go on with your latest save, or your game on --server.", _FILES)
_SAVE = flag("--save", "FILE", "Save here, instead of in your own folder of games.", _FILES)
_RECORD = flag("--record", "FILE", "Write the finished game here, for `seti replay`.", _FILES)
_SCRIPT = flag("--script", "FILE", "Play the commands in this file; - is standard input.", _FILES)
_THEN = flag("--then", "BOT", "The bot that plays on when the script ends.", _FILES)
_MATCHMAKE = flag(
    "--matchmake", None, "Find opponents in the queue. The default, if you have no game.", _SERVER
)
_CREATE = flag("--create", None, "Make a game, and get a code for others to join by.", _SERVER)
_JOIN = flag("--join", "CODE", "Take a seat in this game, or go back to yours.", _SERVER)
_LISTED = flag("--listed", None, "Let `seti games` list the game that you create.", _SERVER)
_FILL = flag("--fill-after", "SECONDS", "Accept bots after so long in the queue.", _SERVER, min=0)
_CLOCK = options.clock_flag(_SERVER, "Default: 300+5 in the queue, and none with --create.")


@app.command()
def play(
    saved: Annotated[
        Path | None, typer.Argument(metavar="SAVE", help="A saved game to go on with.")
    ] = None,
    players: Annotated[int | None, _PLAYERS] = None,
    bots: Annotated[str | None, _BOTS] = None,
    humans: Annotated[int | None, _HUMANS] = None,
    seat: Annotated[int | None, _SEAT] = None,
    name: Annotated[str | None, _NAME] = None,
    rules: Annotated[str | None, options.rules_flag(_TABLE)] = None,
    species: Annotated[str | None, options.species_flag(_TABLE)] = None,
    seed: Annotated[int | None, options.seed_flag(_TABLE)] = None,
    resume: Annotated[bool, _RESUME] = False,
    save: Annotated[Path | None, _SAVE] = None,
    record: Annotated[Path | None, _RECORD] = None,
    script: Annotated[str | None, _SCRIPT] = None,
    then: Annotated[str | None, _THEN] = None,
    server: options.OptionalServer = None,
    matchmake: Annotated[bool, _MATCHMAKE] = False,
    create: Annotated[bool, _CREATE] = False,
    join: Annotated[str | None, _JOIN] = None,
    listed: Annotated[bool, _LISTED] = False,
    pool: Annotated[str | None, options.pool_flag(_SERVER)] = None,
    fill_after: Annotated[float | None, _FILL] = None,
    clock: Annotated[str | None, _CLOCK] = None,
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
