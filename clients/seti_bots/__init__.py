"""Bots: the interface, loading one by name, playing games in this process, and tools for search."""

from importlib import import_module
from typing import TYPE_CHECKING

from seti_bots.bot import Bot, BotError, BotSpecError
from seti_bots.loading import load_bot
from seti_bots.play import PlayedGame, play_game

if TYPE_CHECKING:
    from seti_bots.searching import (
        CandidateTurn,
        candidate_turns,
        evaluate,
        quick_action,
        quick_playout,
    )
else:

    def __getattr__(name):
        # Their tables take a while to build, so only those who use them wait for that.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module("seti_bots.searching"), name))


__all__ = [
    "Bot",
    "BotError",
    "BotSpecError",
    "CandidateTurn",
    "PlayedGame",
    "candidate_turns",
    "evaluate",
    "load_bot",
    "play_game",
    "quick_action",
    "quick_playout",
]
