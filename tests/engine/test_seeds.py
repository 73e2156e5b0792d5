"""A seed gives the same game in any process."""

import os
import subprocess
import sys
from pathlib import Path

_DIGEST = """
import hashlib, random, seti_engine as engine
from loadtest.soak.playouts import Playout, decisions
digest = hashlib.sha256(engine.catalog().SerializeToString())
for number in range(0, 60, 6):
    state = Playout(number).start()
    for actions, action in decisions(state, number):
        digest.update(b"".join(actions.encoded))
        digest.update(b"".join(event.SerializeToString() for event in engine.apply(state, action)))
    sampled = engine.sample_state(engine.view(state, 0), random.Random(1))
    digest.update(state.SerializeToString() + sampled.SerializeToString())
print(digest.hexdigest())
"""


def test_a_seed_gives_the_same_game_under_any_hash_seed():
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", _DIGEST],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            cwd=Path(__file__).parents[2],
        )
        for hash_seed in ("0", "4242")
    }
    assert len(digests) == 1
