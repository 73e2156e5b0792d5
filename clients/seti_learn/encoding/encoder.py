"""Writing a whole observation."""

from seti_engine import FastState
from seti_learn.encoding.board import write_board
from seti_learn.encoding.cells import Cells
from seti_learn.encoding.players import write_players
from seti_learn.encoding.solo import write_solo
from seti_learn.encoding.species import write_species
from seti_learn.encoding.turn import write_turn


def encode(state: FastState, seat: int) -> bytearray:
    """The counts, not yet scaled. Only the table and this seat's own secrets are read."""
    cells = Cells(seat, len(state.table.players))
    write_turn(cells, state)
    write_players(cells, state)
    write_board(cells, state)
    write_species(cells, state)
    if state.table.rules.solo:
        write_solo(cells, state)
    return cells.counts
