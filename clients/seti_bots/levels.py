"""The built-in bots `easy` and `medium`, which are opponents for people. `hard` is `search`."""

from collections.abc import Sequence
from random import Random

from seti_bots.bot import BuiltInBot
from seti_bots.playouts.policy import Policy
from seti_engine import Action, FastState, View, action_of

_BEGINNERS_NOISE = 14.0


class MediumBot(BuiltInBot):
    """Plays by the quick policy."""

    def __init__(self) -> None:
        self._rng = Random(0)
        self._policy = Policy(None)

    def on_start(self, seat: int, seed: int) -> None:
        self._rng.seed(seed)

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        if len(actions) == 1:
            return actions[0]
        return action_of(self._policy.choose(FastState.sample(view, self._rng)))


class EasyBot(MediumBot):
    """Often takes a lesser one of the actions that make sense, and overlooks most free actions."""

    def __init__(self) -> None:
        super().__init__()
        self._policy = Policy(self._rng.random, _BEGINNERS_NOISE, beginner=True)
