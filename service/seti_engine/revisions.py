"""The revision of the rules, and how a game that was saved under an older one goes on."""

from collections.abc import Callable

from seti.v1.state_pb2 import GameState
from seti_engine.errors import UnknownRevisionError

RULES_REVISION = 1
"""Rises with any change that shifts the meaning of a saved step, or the course of a game."""

UPGRADES: dict[int, Callable[[GameState], None]] = {}
"""For each earlier revision, what turns a running game into one of the next revision."""


def upgraded(state: GameState) -> GameState:
    """A copy of a running game, at the same decision under the present revision."""
    current = GameState()
    current.CopyFrom(state)
    while current.rules_revision != RULES_REVISION:
        upgrade = UPGRADES.get(current.rules_revision)
        if upgrade is None:
            newer = state.rules_revision > RULES_REVISION
            raise UnknownRevisionError(
                f"the game was saved under rules revision {state.rules_revision}, and this "
                f"version plays revision {RULES_REVISION}: "
                + ("upgrade to go on with it" if newer else "there never was such a revision")
            )
        upgrade(current)
        current.rules_revision += 1
    return current
