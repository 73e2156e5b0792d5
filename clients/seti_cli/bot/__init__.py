"""The parts of `seti bot`: finding games, and playing them."""
