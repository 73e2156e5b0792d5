"""The wording of the game, built from the engine's typed facts."""
