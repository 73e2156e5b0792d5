"""From the results of games to figures with honest intervals."""
