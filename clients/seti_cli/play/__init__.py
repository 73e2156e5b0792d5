"""`seti play`: who takes a seat, and the games that they sit in."""
