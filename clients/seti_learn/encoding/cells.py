"""The bytes of one observation, while they are written."""

from typing import Final

from seti_learn.encoding.layout import SIZE, Grid

_MOST: Final = 255
_MAIN_DECK: Final = 138
_ET: Final = 200


class Cells:
    """A number that a field has no column for is left out, such as the zero that means none."""

    def __init__(self, observer: int, seats: int) -> None:
        self.counts: Final = bytearray(SIZE)
        self.observer: Final = observer
        self._seats: Final = seats

    def relative(self, seat: int) -> int:
        """0 for the observer, 1 for the next seat in turn order, and so on."""
        return (seat - self.observer + self._seats) % self._seats

    def put(self, grid: Grid, number: int, count: int, row: int = 0) -> None:
        column = number - grid.first
        if count > 0 and 0 <= column < grid.width:
            self.counts[grid.start + row * grid.width + column] = min(count, _MOST)

    def add(self, grid: Grid, number: int, row: int = 0) -> None:
        column = number - grid.first
        if 0 <= column < grid.width:
            cell = grid.start + row * grid.width + column
            self.counts[cell] = min(self.counts[cell] + 1, _MOST)

    def mark(self, grid: Grid, number: int, row: int = 0) -> None:
        self.put(grid, number, 1, row)

    def card(self, grid: Grid, card: int, row: int = 0, count: int = 1) -> None:
        self.put(grid, card if card <= _MAIN_DECK else card - _ET + _MAIN_DECK, count, row)
