"""`seti bot`: finding games, and playing them."""
