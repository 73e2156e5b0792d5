"""Write the newest sample: `python -m tests.formats.write_tournament`.

It is a tournament that was extended by a late entrant, and then stopped half-way.
"""

import shutil
import signal
import tempfile
from pathlib import Path

from tests.arena.running import journal, started, tournament, wait_until

SAMPLE = Path(__file__).with_name("tournament-2")
FLAGS = ("--out", "out", "--concurrency", 1, "--replays", 0)
REPORTS = shutil.ignore_patterns("*.csv", "*.html", "results.json", "__pycache__")
# A bot of the sample's own, since a resumed tournament refuses a built-in one that has changed.
BOT = '''\
"""The entrant of the sample tournament. A change here means writing the sample again."""

import os
import random
import time
from pathlib import Path


class Dice:
    def on_start(self, seat, seed):
        self.rng = random.Random(seed)
        if "STALL" in os.environ and len(list(Path("out/games").glob("*.seti"))) == 3:
            time.sleep(3600)

    def choose(self, view, actions):
        return actions[int(self.rng.random() * len(actions))]
'''


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "bot.py").write_text(BOT)
        tournament(folder, *FLAGS, "--bots", "Ada=bot.py,ดาว=bot.py", "--games", 2, "--seed", 1)
        command = ("tournament", *FLAGS, "--extend", "--bots", "Late=bot.py")
        with started(folder, *command, STALL="1") as director:
            wait_until(lambda: len(journal(folder / "out")) == 3)
            director.send_signal(signal.SIGKILL)
        shutil.rmtree(SAMPLE, ignore_errors=True)
        shutil.copytree(folder, SAMPLE, ignore=REPORTS)


if __name__ == "__main__":
    main()
