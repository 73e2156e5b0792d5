"""Ratings, the leaderboard and the history of each player."""
