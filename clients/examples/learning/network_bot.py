"""A bot that plays by the network in weights.npz, beside this file. It needs no PyTorch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

import seti_learn
from seti_bots import Bot
from seti_engine import Action, View, action_id

WEIGHTS = dict(np.load(Path(__file__).with_name("weights.npz")))
if WEIGHTS["observation_version"] != seti_learn.OBSERVATION_VERSION:
    raise ValueError("this network was trained on another version of the observation")


class NetworkBot(Bot):
    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        hidden = seti_learn.observe(view)[WEIGHTS["cells"]]
        for layer in ("first", "second"):
            hidden = np.maximum(WEIGHTS[f"{layer}.weight"] @ hidden + WEIGHTS[f"{layer}.bias"], 0)
        hidden, head = np.append(hidden, 1), WEIGHTS["head"]

        def logit(action: Action) -> float:
            row = action_id(action)
            # A later version may have actions that the network has no output for.
            return float(head[row] @ hidden) if row < len(head) else -np.inf

        return max(actions, key=logit)
