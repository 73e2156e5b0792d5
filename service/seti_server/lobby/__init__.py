"""Lists of games: the public lobby, and the games and invitations of each player."""
