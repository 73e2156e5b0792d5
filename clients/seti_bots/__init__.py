"""Bots: the interface, loading one by name, and playing games in this process."""

from seti_bots.bot import Bot, BotError, BotSpecError
from seti_bots.loading import load_bot
from seti_bots.play import PlayedGame, play_game

__all__ = ["Bot", "BotError", "BotSpecError", "PlayedGame", "load_bot", "play_game"]
