"""The built-in bots count as those of the release when resuming, so they must keep its play."""

import subprocess
import sys

import pytest

from loadtest import release
from seti_arena.hosting.fingerprints import is_same_bot

_PLAY = """
import hashlib, sys
import seti_engine as engine
from seti_arena.hosting.fingerprints import fingerprint
from seti_bots import load_bot, play_game

pinned = ",revision=1" if engine.RULES_REVISION > 1 else ""
name, games = sys.argv[1], int(sys.argv[2])
print(fingerprint(name, set()))
make = load_bot(name, {"positions": 200} if name == "search" else {})
for seed in range(games):
    species = [1 + seed % 5, 1 + (seed + 2) % 5]
    rules = ("house", "publisher")[seed % 2] + pinned
    game = play_game([make() for _ in range(2 + seed % 3)], seed=seed, rules=rules, species=species)
    actions = b"".join(action.SerializeToString() for action in game.actions)
    print(hashlib.sha256(actions).hexdigest())
"""


@pytest.mark.slow
@pytest.mark.parametrize(("name", "games"), [("random", 2), ("greedy", 10), ("search", 1)])
def test_a_built_in_bot_plays_the_same_games_as_in_the_release(name, games):
    command = [sys.executable, "-P", "-c", _PLAY, name, str(games)]
    current, *ours = subprocess.check_output(command, text=True).split()
    stored, *theirs = subprocess.check_output(command, text=True, env=release.environment()).split()
    assert is_same_bot(name, stored, current)
    assert ours == theirs
    assert len(set(ours)) == games
