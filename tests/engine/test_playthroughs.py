"""Whole games as text, so that a change of the rules shows as a diff.

After a change that is meant, rewrite them with `python -m tests.engine.test_playthroughs`.
"""

from pathlib import Path

import pytest

import seti_engine as engine
from seti_records import action_text, event_text
from tests.engine.playouts import Playout, decisions

FOLDER = Path(__file__).parent / "playthroughs"
NAMES = ["Red", "Blue", "Green", "White"]
GAMES = {
    "mascamites-anomalies-publisher": 1,
    "oumuamua-exertians-house": 48,
    "plain-start-centaurians-house": 134,
}


def playthrough(number):
    state = Playout(number).start()
    lines = []
    for actions, action in decisions(state, number):
        lines.append(f"{NAMES[engine.to_act(state)]}: {action_text(action)}  (of {len(actions)})")
        told = (event_text(e, NAMES) for e in engine.events_for(engine.apply(state, action), None))
        lines += [f"    {sentence}" for sentence in told if sentence]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", GAMES)
def test_the_game_goes_as_written(name):
    written = (FOLDER / f"{name}.txt").read_text("utf-8")
    assert playthrough(GAMES[name]).splitlines() == written.splitlines()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, number in GAMES.items():
        (FOLDER / f"{name}.txt").write_text(playthrough(number), "utf-8")
