"""A saved step names a script and a place in it, so a released script's operations never change."""

from pathlib import Path

from seti.v1.state_pb2 import PromptKind
from seti.v1.steps_pb2 import ScriptKind
from seti_engine.game.core import Quantity
from seti_engine.game.decisions import Decision
from seti_engine.game.rulesets import NEWEST

# The points of a tech's top space, which no saved step has ever named.
NEVER_SAVED = {"computer 0.0: 2x5"}


def outline():
    def name(operation):
        if isinstance(operation, Decision):
            return PromptKind.Name(operation.prompt).removeprefix("PROMPT_KIND_").lower() + "?"
        return (
            f"{operation.count}x{operation.resource}" if isinstance(operation, Quantity) else "do"
        )

    for script in (each for kind in NEWEST.scripts for parts in kind for each in parts.values()):
        kind = ScriptKind.Name(script.kind).removeprefix("SCRIPT_KIND_").lower()
        yield " ".join([f"{kind} {script.subject}.{script.part}:", *map(name, script.operations)])


def test_the_scripts_are_those_that_were_released_and_no_others():
    samples = Path(__file__).parent.glob("scripts-*.txt")
    released = {line for sample in samples for line in sample.read_text("utf-8").splitlines()}
    assert set(outline()) == released - NEVER_SAVED, (
        'see "Correcting a rule" in docs/contributing.md'
    )
