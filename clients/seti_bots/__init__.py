"""Bots: the interface, loading one by name, and playing games in this process."""

from seti_bots.bot import Bot, BotError, BotSpecError, as_bot
from seti_bots.loading import load_bot
from seti_bots.play import PlayedGame, play_game

__all__ = ["Bot", "BotError", "BotSpecError", "PlayedGame", "as_bot", "load_bot", "play_game"]
