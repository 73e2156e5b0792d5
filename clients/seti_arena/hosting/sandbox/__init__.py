"""Confining a bot's process with bubblewrap. docs/sandbox.md says what holds, and what doesn't."""
