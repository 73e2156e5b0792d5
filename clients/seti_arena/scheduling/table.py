"""One scheduled game."""

from dataclasses import dataclass, field

Lineup = tuple[int, ...]
"""Entrants by their index in the settings. One may appear twice, at a table of few entrants."""


@dataclass(frozen=True, slots=True)
class ScheduledTable:
    number: int
    """From 1, in the order of the schedule."""
    deal: int
    """From 1. The tables that share a deal are a duplicate set, and count as one sample."""
    seats: Lineup
    set_games: range = field(default=range(0), compare=False)
    """The numbers of all the games in its set."""
