"""The rival's own pieces, and the player's objectives."""

from seti_engine import FastState
from seti_learn.encoding import layout as at
from seti_learn.encoding.cells import Cells


def write_solo(cells: Cells, state: FastState) -> None:
    cells.mark(at.DIFFICULTY, state.table.rules.solo)
    _write_rival(cells, state)
    _write_objectives(cells, state)
    for place, card in enumerate(state.table.row):
        cells.card(at.ROW_ORDER, card, count=place + 1)
    for place in state.table.solo.row_gaps:
        cells.mark(at.ROW_GAPS, place)


def _write_rival(cells: Cells, state: FastState) -> None:
    solo = state.table.solo
    cells.mark(at.RIVAL_PROGRESS, solo.progress)
    cells.put(at.RIVAL_COUNTS, 1, solo.deck_size)
    cells.put(at.RIVAL_COUNTS, 2, solo.new_cards)
    cells.put(at.RIVAL_COUNTS, 3, solo.reserve_size)
    cells.put(at.RIVAL_COUNTS, 4, solo.spare_messages)
    cells.mark(at.RIVAL_CARD, solo.last_card)
    cells.mark(at.RIVAL_ACTION, solo.last_action)
    cells.mark(at.RIVAL_ARROW, solo.arrow)
    for kind in solo.techs:
        cells.add(at.RIVAL_TECHS, kind)
    for card in solo.known_cards:
        cells.mark(at.RIVAL_KNOWN, card)
    for card in solo.played:
        cells.mark(at.RIVAL_PLAYED, card)


def _write_objectives(cells: Cells, state: FastState) -> None:
    solo = state.table.solo
    cells.put(at.OBJECTIVES_LEFT, 1, solo.stack_size)
    for face_up in solo.objectives:
        cells.mark(at.OBJECTIVES, face_up.objective)
        for task in face_up.marked:
            cells.mark(at.TASKS, task, face_up.objective - 1)
    for objective in solo.pile:
        cells.mark(at.OBJECTIVES, objective, 1)
    for objective in solo.spent:
        cells.mark(at.OBJECTIVES, objective, 2)
