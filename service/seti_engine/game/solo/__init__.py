"""The solo game: the rival, and the player's objectives.

The rival takes its turns by the same scripts as a player, and choices.py answers each decision
that comes to it. Where its rules differ from a player's, the shared rules call hooks.py.
"""
