"""Games that were saved under another revision of the rules.

`python -m tests.engine.test_revisions` writes the outline of a new revision's scripts.
"""

from pathlib import Path

import pytest
from seti_engine.revisions import UPGRADES
from seti_engine.script import SCRIPTS, Decision

import seti_engine as engine
from seti.v1.state_pb2 import PromptKind
from seti.v1.steps_pb2 import ScriptKind
from tests.engine.given import given
from tests.engine.invariants import copy_of, refusal

OUTLINE = Path(__file__).with_name("scripts") / f"revision-{engine.RULES_REVISION}.txt"


def outline():
    """Each script's key and operations: all that gives a saved step its meaning."""

    def name(operation):
        if isinstance(operation, Decision):
            return PromptKind.Name(operation.prompt).removeprefix("PROMPT_KIND_").lower() + "?"
        return "{}x{}".format(*reversed(operation.gain)) if operation.gain else "do"

    lines = []
    for (kind, subject, part), script in sorted(SCRIPTS.items()):
        key = f"{ScriptKind.Name(kind).removeprefix('SCRIPT_KIND_').lower()} {subject}.{part}:"
        lines.append(" ".join([key, *map(name, script.operations)]))
    return lines


def test_the_scripts_are_those_of_this_revision():
    assert outline() == OUTLINE.read_text().splitlines(), 'see "Changing a rule" in docs/rules.md'


def test_every_earlier_revision_has_its_upgrade():
    assert sorted(UPGRADES) == list(range(1, engine.RULES_REVISION))


@pytest.fixture
def saved(monkeypatch):
    """A game as it is today, and under a revision in which its step stood one place earlier."""

    def upgrade(state):
        state.table.steps[0].position += 1

    monkeypatch.setitem(UPGRADES, engine.RULES_REVISION - 1, upgrade)
    current = given(credits=2).state
    older = copy_of(current)
    older.rules_revision -= 1
    older.table.steps[0].position -= 1
    return current, older


def test_an_older_game_reads_as_a_current_one_and_is_left_as_it_is(saved):
    current, older = saved
    before = copy_of(older)
    assert engine.legal_actions(older) == engine.legal_actions(current)
    assert engine.autopilot(older) == engine.autopilot(current)
    assert engine.view(older, 0) == engine.view(current, 0)
    assert "it needs" in refusal(older, engine.Action(scan={}))
    assert older == before


def test_an_older_game_becomes_a_current_one_with_its_next_action(saved):
    current, older = saved
    launch = engine.Action(launch={})
    assert engine.apply(older, launch) == engine.apply(current, launch)
    assert older == current


@pytest.mark.parametrize(
    ("revision", "message"), [(engine.RULES_REVISION + 1, "upgrade to go on"), (0, "never was")]
)
def test_a_game_of_an_unknown_revision_is_refused(revision, message):
    state = engine.new_game()
    action = engine.autopilot(state)
    state.rules_revision = revision
    for use in (engine.legal_actions, engine.autopilot, lambda state: engine.apply(state, action)):
        with pytest.raises(engine.UnknownRevisionError, match=message):
            use(state)


if __name__ == "__main__":
    # Never over an existing one: games of that revision may be running.
    with OUTLINE.open("x") as file:
        print(*outline(), sep="\n", file=file)
