"""The error of a tournament that can't start or go on."""

from seti_engine import SetiError


class TournamentError(SetiError):
    """The settings, the results folder or the server stand in the tournament's way."""
