"""Whole games as text, so that a change of the rules shows as a diff.

After a change that is meant, rewrite them with `python -m loadtest.soak.playthroughs`.
"""

from pathlib import Path

import seti_engine as engine
from loadtest.soak.playouts import Playout, SoloPlayout, decisions
from seti_records import action_text, event_text

FOLDER = Path(__file__).parents[2] / "tests" / "engine" / "playthroughs"
NAMES = ["Red", "Blue", "Green", "White"]
GAMES = {
    "mascamites-anomalies-publisher": Playout(1),
    "oumuamua-exertians-house": Playout(48),
    "plain-start-centaurians-house": Playout(134),
    "solo-mascamites-exertians-house": SoloPlayout(34),
    "solo-oumuamua-centaurians-publisher": SoloPlayout(277),
}


def playthrough(playout: Playout) -> str:
    state = playout.start()
    names = [NAMES[0], "Rival"] if state.table.rules.solo else NAMES
    lines = []
    for actions, action in decisions(state, playout.number):
        lines.append(f"{NAMES[engine.to_act(state)]}: {action_text(action)}  (of {len(actions)})")
        told = (event_text(e, names) for e in engine.events_for(engine.apply(state, action), None))
        lines += [f"    {sentence}" for sentence in told if sentence]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, playout in GAMES.items():
        (FOLDER / f"{name}.txt").write_text(playthrough(playout), "utf-8")
