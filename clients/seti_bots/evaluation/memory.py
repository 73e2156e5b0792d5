"""What one seat's evaluations of one round have worked out, so that the next need not."""

from typing import Any, TypeAlias

from seti_bots.evaluation.sites import Site, Trip
from seti_bots.evaluation.terms import Sums

# A function that lists terms, and then its arguments after the game. They include all that can
# change its answer, so that the whole serves as the key under which the answer is remembered.
Part: TypeAlias = tuple[Any, ...]


class Memory:
    def __init__(self, seat: int, round_number: int) -> None:
        self.seat = seat
        self.round = round_number
        self.sums: dict[Part, Sums] = {}
        self.traces: dict[Part, tuple[int, ...]] = {}
        self.sites: dict[Part, list[Site]] = {}
        self.trips: dict[Part, list[Trip]] = {}
        self._numbers: dict[Part, int] = {}

    def number_for(self, pieces: Part) -> int:
        """A short key in the place of a long one."""
        return self._numbers.setdefault(pieces, len(self._numbers))
