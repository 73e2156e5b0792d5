"""`seti play`: a game in the terminal, by hand or by script."""

import asyncio
from typing import Any

import click
from click.exceptions import Exit

from seti_cli.drawing.screen import Screen
from seti_cli.play.flags import PERSONS_CLOCK, Flags, plan_game
from seti_cli.play.seats import LeavingError
from seti_cli.shared import options
from seti_cli.shared.command_line import FROM_ZERO, INTEGER, PATH, SECONDS, Number, argument, flag

_INTERRUPTED = 130

_TABLE, _FILES, _SERVER = "The table", "Saves and scripts", "With --server"


@click.command(cls=options.CommandWithBots)
@argument("saved", "[SAVE]", "A saved game to go on with, or a record for --at.", type=PATH)
@flag("--players N", "Seats, 2 to 4. Alone, you get two medium bots.", _TABLE, type=INTEGER)
@flag("--bots A,B,...", f"Your opponents. Each is {options.BOTS}.", _TABLE)
@flag("--humans N", "People at this keyboard. Default: 1.", _TABLE, type=Number(int, 1, 4))
@flag("--seat N", "Your place in turn order, from 0.", _TABLE, type=FROM_ZERO)
@flag(
    "--name NAME",
    "Your name, or A,B for several people. A server registers it on first use. Default: your"
    " login name.",
    _TABLE,
    envvar="SETI_NAME",
)
@options.solo(_TABLE)
@options.rules(_TABLE)
@options.species(_TABLE)
@options.seed(_TABLE)
@flag("--resume", "Go on with your latest save, or your game on --server.", _FILES)
@flag(
    "--at N",
    "Go on from decision N of a record, as `seti replay` numbers them.",
    _FILES,
    type=INTEGER,
)
@flag("--save FILE", "Save here, instead of in your own folder of games.", _FILES, type=PATH)
@flag("--record FILE", "Write the finished game here, for `seti replay`.", _FILES, type=PATH)
@flag("--script FILE", "Play the commands in this file; - is standard input.", _FILES)
@flag("--then BOT", "The bot that plays on when the script ends.", _FILES)
@flag("--matchmake", "Find opponents in the queue. The default, if you have no game.", _SERVER)
@flag("--create", "Make a game, and get a code for others to join by.", _SERVER)
@flag("--join CODE", "Take a seat in this game, or go back to yours.", _SERVER)
@flag("--listed", "Let `seti games` list the game that you create.", _SERVER)
@options.pool(_SERVER)
@flag(
    "--fill-after SECONDS",
    "Let built-in bots fill the table after this wait.",
    _SERVER,
    type=SECONDS,
)
@options.clock(
    _SERVER, f"Default: {PERSONS_CLOCK} in the queue (300+5 for a script), and none with --create."
)
@options.connection(optional=True)
@options.language
def play(**flags: Any) -> None:
    """Play in the terminal: against bots, with friends at one keyboard, or on a server.

    Type `help` in the game. Ctrl-C leaves it, and says how to go on.
    """
    game = plan_game(Flags(**flags))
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
            raise Exit(_INTERRUPTED) from None
    finally:
        if way_back := game.way_back():
            screen.write(f"{way_back}\n")
