"""How the built-in bots try out turns on an imagined state."""

from seti_bots.compiled import prefer_compiled

prefer_compiled(__name__, __path__)
