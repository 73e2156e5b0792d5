"""Steps in a form that version 1.0's engine can run, so that its bots play newer games.

Such a bot looks ahead from a view's steps, and fails on a script that it doesn't know. The pause
before a research's rotation is one. Servers and the `exec:` protocol send Hayabusa's script for it,
which begins with the same pause. The bot misjudges what follows, but has the right legal actions.
"""

from seti.v1.state_pb2 import Table
from seti.v1.steps_pb2 import PROCEDURE_ROTATION, SCRIPT_KIND_CARD, SCRIPT_KIND_PROCEDURE

_HAYABUSA = 18


def with_stand_ins(table: Table) -> Table:
    """The table itself, or a copy if any of its steps needs a stand-in."""
    for depth, step in enumerate(table.steps):
        if step.subject == PROCEDURE_ROTATION and step.script == SCRIPT_KIND_PROCEDURE:
            table = Table.FromString(table.SerializeToString())
            stand_in = table.steps[depth]
            stand_in.script, stand_in.subject = SCRIPT_KIND_CARD, _HAYABUSA
            # A real card's step has no detail, so this both marks the step and keeps its card.
            stand_in.card, stand_in.detail = _HAYABUSA, step.card + 1
    return table


def restore_steps(table: Table) -> None:
    """Put back the true steps of a table that was sent. `sample_state` does so by itself."""
    for step in table.steps:
        if step.detail and step.script == SCRIPT_KIND_CARD:
            step.script, step.subject = SCRIPT_KIND_PROCEDURE, PROCEDURE_ROTATION
            step.card, step.detail = step.detail - 1, 0
