"""How the built-in bots try out turns on an imagined state."""
