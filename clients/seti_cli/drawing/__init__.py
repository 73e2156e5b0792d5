"""Drawing a view of the game in 80 columns."""
