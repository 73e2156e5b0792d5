"""The rules that every game shares: one module for each part of the game."""
