"""The rules in use, the turn, and the open decision."""

from typing import Final

from seti.v1.steps_pb2 import SCRIPT_KIND_PROCEDURE
from seti_engine import FastState
from seti_learn.encoding import layout as at
from seti_learn.encoding.cells import Cells

_PROCEDURE: Final[int] = SCRIPT_KIND_PROCEDURE


def write_turn(cells: Cells, state: FastState) -> None:
    table = state.table
    rules, turn = table.rules, table.turn
    cells.put(at.RULES, 1, int(rules.starting_probe))
    cells.put(at.RULES, 2, int(rules.venus_signal))
    cells.put(at.RULES, 3, int(rules.hand_signal_instead))
    cells.put(at.RULES, 4, int(rules.rotate_after_tech))
    cells.put(at.RULES, 5, int(rules.income_on_pass))
    cells.mark(at.SEAT, cells.observer)
    cells.mark(at.ROUND, table.round)
    cells.mark(at.STARTING_SEAT, cells.relative(table.starting_seat))
    cells.mark(at.TURN_SEAT, cells.relative(turn.seat))
    cells.put(at.TURN_NUMBER, 1, turn.number)
    cells.put(at.TURN_DECISIONS, 1, turn.decisions)
    cells.put(at.MOVE_POINTS, 1, turn.move_points)
    cells.put(at.MOVE_POINTS, 2, turn.expiring_move_points)
    cells.put(at.SECTOR_FILLED, 1, int(turn.sector_filled))
    for effect in turn.effects:
        cells.card(at.TURN_EFFECTS, effect.card)
        for body in effect.visited:
            cells.mark(at.TURN_VISITS, body)
    for step in table.steps:
        if step.script == _PROCEDURE:
            cells.mark(at.PROCEDURES, step.subject)
        cells.mark(at.EXCHANGE, step.resource)
        for part in step.scan_parts:
            cells.mark(at.SCAN_PARTS, part)
    if table.over:
        cells.mark(at.OVER, 1)
    else:
        _write_prompt(cells, state)


def _write_prompt(cells: Cells, state: FastState) -> None:
    prompt = state.table.prompt
    cause = prompt.cause
    cells.mark(at.PROMPT_SEAT, cells.relative(prompt.seat))
    cells.mark(at.PROMPT_KIND, prompt.kind)
    cells.put(at.FREE_ACTIONS, 1, int(prompt.free_actions))
    cells.put(at.REMAINING, 1, prompt.remaining)
    cells.put(at.PRICE, prompt.price.resource, prompt.price.count)
    cells.card(at.PROMPT_CARD, prompt.card)
    cells.card(at.PROMPT_CARD, cause.card)
    cells.mark(at.CAUSE_KIND, cause.kind)
    cells.mark(at.CAUSE_BODY, cause.body)
    cells.mark(at.CAUSE_MOON, cause.moon)
    cells.mark(at.CAUSE_TECH, cause.tech)
    cells.mark(at.CAUSE_STAR, cause.star)
    cells.mark(at.CAUSE_SPECIES, cause.species)
    cells.mark(at.CAUSE_COLOUR, cause.colour)
    cells.mark(at.CAUSE_SPACE, cause.space)
    cells.mark(at.CAUSE_SAMPLE, cause.sample)
