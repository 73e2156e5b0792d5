"""What the PettingZoo and Gymnasium environments both declare and show."""

from typing import Any

import numpy as np
from gymnasium import logger
from gymnasium.spaces import Box, Space

from seti_engine import FastState, SetupError
from seti_learn.observation import SCALES, scaled
from seti_text import position_text

RENDER_MODES = ("ansi", "human")


def observation_space() -> Space[Any]:
    highest = scaled(np.where(SCALES == 1, 1, 255).astype(np.uint8))
    return Box(np.zeros_like(highest), highest)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise SetupError(f'the render mode is "ansi", "human" or None, not {mode!r}')
    return mode


def render(mode: str | None, state: FastState, seat: int) -> str | None:
    if mode is None:
        logger.warn('Nothing is rendered without a render mode. Give render_mode="ansi".')
        return None
    text = position_text(state.view(seat))
    if mode == "ansi":
        return text
    print(text)
    return None
