"""`seti watch`: following a live game as a spectator."""
