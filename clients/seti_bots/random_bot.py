"""The `random` bot: the floor that every other bot is measured from."""

import random
from collections.abc import Sequence

from seti_bots.bot import BuiltInBot
from seti_engine import Action, View


class RandomBot(BuiltInBot):
    """Picks any legal action, each as likely as the next."""

    def __init__(self) -> None:
        self._rng = random.Random()

    def on_start(self, seat: int, seed: int) -> None:
        self._rng.seed(seed)

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        return self._rng.choice(actions)
