"""Showing a bot's author where it failed."""

import sys
import traceback

from seti_bots import BotError
from seti_text.prose import printable


def print_traceback(error: BaseException) -> None:
    """A `BotError` gets none: it is raised about the bot, and not in it."""
    if not isinstance(error, BotError):
        print_lines("".join(traceback.format_exception(error)))


def print_lines(text: str) -> None:
    """Print a bot's text on standard error, with nothing in it that drives the terminal."""
    print(*map(printable, text.rstrip("\n").split("\n")), sep="\n", file=sys.stderr)
