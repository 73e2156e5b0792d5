"""Showing a bot's author where it failed."""

import sys
import traceback

from seti_bots import BotError
from seti_text.prose import printable


def print_traceback(error: BaseException) -> None:
    """A `BotError` gets none: it is raised about the bot, and not in it."""
    if not isinstance(error, BotError):
        lines = "".join(traceback.format_exception(error)).rstrip("\n").split("\n")
        print(*map(printable, lines), sep="\n", file=sys.stderr)
