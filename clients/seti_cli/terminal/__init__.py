"""The game in a terminal: drawing a view in 80 columns, and playing from the keyboard."""

from seti_cli.terminal.menu import draw_menu
from seti_cli.terminal.result import draw_result
from seti_cli.terminal.scene import Scene
from seti_cli.terminal.screen import Screen
from seti_cli.terminal.table import draw_table

__all__ = ["Scene", "Screen", "draw_menu", "draw_result", "draw_table"]
