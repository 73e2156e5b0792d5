"""The parts of `seti play` and `seti watch`: who takes a seat, and the games that they sit in."""
