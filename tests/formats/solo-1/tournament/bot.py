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
