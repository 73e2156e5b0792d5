"""Observations, environments and data sets, to train a bot. See docs/learning.md.

Importing it registers both environments. Importing `seti_learn.openspiel` registers that game.
"""

import gymnasium
import pettingzoo

from seti_learn.datasets.files import DatasetError, Decisions, read_dataset
from seti_learn.encoding import Field
from seti_learn.episode import MOST_DECISIONS
from seti_learn.gymnasium_env import GymnasiumEnv
from seti_learn.observation import (
    LAYOUT,
    OBSERVATION_SIZE,
    OBSERVATION_VERSION,
    action_mask,
    observe,
    split,
)
from seti_learn.pettingzoo_env import env

__all__ = [
    "LAYOUT",
    "OBSERVATION_SIZE",
    "OBSERVATION_VERSION",
    "DatasetError",
    "Decisions",
    "Field",
    "GymnasiumEnv",
    "action_mask",
    "env",
    "observe",
    "read_dataset",
    "split",
]

_ID = f"Seti-v{OBSERVATION_VERSION}"
gymnasium.register(_ID, "seti_learn:GymnasiumEnv", max_episode_steps=MOST_DECISIONS)
pettingzoo.register("aec", _ID, "seti_learn:env")
