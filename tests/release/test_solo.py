"""The first release refuses to play a solo game, and can watch one."""

import pickle
import subprocess
from pathlib import Path

import pytest

import seti_engine as engine
from loadtest import release
from loadtest.soak.playouts import SoloPlayout, decisions
from seti.v1.game_service_pb2 import Update
from seti.v1.state_pb2 import PROMPT_KIND_TASK

pytestmark = pytest.mark.slow
SPECTATOR = Path(__file__).with_name("solo_spectator.py")


@pytest.mark.parametrize("number", [37, 49, 58])
def test_the_release_refuses_the_state_and_tells_and_draws_the_game(number):
    state, updates, asked = SoloPlayout(number).start(), [], 0
    start = state.SerializeToString()
    for _, action in decisions(state, number):
        events = engine.events_for(engine.apply(state, action), None)
        update = Update(view=engine.view(state, None), events=events)
        is_task = state.table.prompt.kind == PROMPT_KIND_TASK
        asked += is_task
        updates.append((update.SerializeToString(), is_task or len(updates) % 25 == 0))
    shown = subprocess.run(
        [release.python(), "-P", SPECTATOR],
        input=pickle.dumps((start, updates)),
        capture_output=True,
    )
    assert shown.returncode == 0, shown.stderr.decode()
    assert asked
    assert b"saved under rules revision 2" in shown.stdout
    assert "Ada {}, Rival {}".format(*engine.scores(state)) in " ".join(
        shown.stdout.decode().split()
    )
