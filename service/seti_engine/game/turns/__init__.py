"""The course of a game, above the shared rules and the species: actions, rounds and the end."""
