"""A state as one seat's terms read it."""

from seti_engine import FastState


class Perspective:
    __slots__ = ("player", "seat", "state", "table")

    def __init__(self, state: FastState, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.table = table = state.table
        self.player = table.players[seat]
