"""What a model is given: a seat's observation, and the mask over action ids."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

import seti_engine as engine
from seti_engine import Action, FastState, GameState, SetiError, View
from seti_learn.encoding import FIELDS, SIZE, encode

OBSERVATION_VERSION = 1
OBSERVATION_SIZE = SIZE
LAYOUT = MappingProxyType(FIELDS)
"""The observation's fields by name, in their order."""

SCALES = np.concatenate(
    [np.full(field.shape, field.scale, np.float32).ravel() for field in FIELDS.values()]
)
_FACTORS = 1 / SCALES

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]


def observe(source: FastState | View, seat: SupportsIndex | None = None) -> Observation:
    """What a seat may know, as a new array. By default it is the view's seat, or the one to act."""
    if isinstance(source, FastState):
        seat = source.to_act() if seat is None else seat
        source.secrets(seat)  # Refuses what is no seat of this game.
        counts = encode(source, int(seat))
    else:
        counts = encode(_state_of(source, seat), source.seat)
    return scaled(np.frombuffer(counts, np.uint8))


def action_mask(source: FastState | Iterable[Action]) -> Mask:
    """1 at the id of each legal action. It takes a state, or the actions that a bot is given."""
    if isinstance(source, FastState):
        ids = source.legal_ids()
    elif isinstance(source, Iterable):
        ids = [engine.action_id(action) for action in source]
    else:
        raise SetiError(f"expected a FastState or the legal actions, not {type(source).__name__}")
    mask = bytearray(engine.ACTION_COUNT)
    for action_id in ids:
        mask[action_id] = 1
    return np.frombuffer(mask, np.int8)


def split(observations: Observation) -> dict[str, Observation]:
    """Each field by its name and in its shape, without copying. Leading axes are kept."""
    if observations.shape[-1:] != (SIZE,):
        raise SetiError(f"an observation has {SIZE} cells, and this has shape {observations.shape}")
    leading = observations.shape[:-1]
    return {
        name: observations[..., field.slice].reshape(*leading, *field.shape)
        for name, field in FIELDS.items()
    }


def scaled(counts: NDArray[np.uint8]) -> Observation:
    observations = counts.astype(np.float32)
    observations *= _FACTORS
    return observations


def _state_of(view: View, seat: SupportsIndex | None) -> FastState:
    """A state that holds nothing but the view."""
    if not isinstance(view, View):
        raise SetiError(f"expected a FastState or a View, not {type(view).__name__}")
    if not view.HasField("seat"):
        raise SetiError("a spectator's view has no observation. Give the view of a seat.")
    if seat not in (None, view.seat):
        raise SetiError(f"this is the view of seat {view.seat}, not of seat {seat}")
    state = GameState(rules_revision=engine.revision_of(view), table=view.table)
    for _ in view.table.players:
        state.secrets.add()
    state.secrets[view.seat].CopyFrom(view.secrets)
    return FastState(state)
