"""Tuning the evaluation's weights by self-play: `python -m seti_bots.tuning`. It needs numpy."""
