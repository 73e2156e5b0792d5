"""Data sets: the decisions of many games, as arrays on disk."""
