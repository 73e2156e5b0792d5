"""Rough prices in points, which put rewards of different kinds on one scale.

They are guesses, and only size the terms: the tuned weights say how much each term counts.
"""

from collections.abc import Iterable
from typing import Final, TypeAlias

from seti.v1 import catalog_pb2 as kinds
from seti.v1 import components_pb2 as pb

Prices: TypeAlias = dict[int, float]
"""By round."""

# Each price is by round, from 1 to 5.
_RESOURCES: Final = {
    pb.RESOURCE_POINT: (1.0, 1.0, 1.0, 1.0, 1.0),
    pb.RESOURCE_CREDIT: (4.6, 4.0, 3.4, 2.8, 2.0),
    pb.RESOURCE_ENERGY: (4.4, 3.8, 3.2, 2.7, 2.0),
    pb.RESOURCE_CARD: (3.4, 3.0, 2.6, 2.2, 1.4),
    pb.RESOURCE_PUBLICITY: (2.2, 1.9, 1.6, 1.3, 0.9),
    pb.RESOURCE_DATA: (2.6, 2.3, 2.0, 1.8, 1.3),
    pb.RESOURCE_MOVE: (3.2, 2.8, 2.4, 2.0, 1.4),
    pb.RESOURCE_EXOFOSSIL: (3.0, 3.0, 3.0, 3.0, 2.5),
}
_EFFECTS: Final = {
    kinds.EFFECT_KIND_TUCK: (13.0, 9.0, 5.5, 2.6, 0.6),
    kinds.EFFECT_KIND_TRACE: (9.0, 9.0, 8.5, 8.0, 7.0),
    kinds.EFFECT_KIND_SIGNAL: (4.6, 4.3, 4.0, 3.6, 2.6),
    kinds.EFFECT_KIND_LAUNCH: (8.0, 7.0, 6.0, 5.0, 3.0),
    kinds.EFFECT_KIND_ALIEN_CARD: (5.0, 5.0, 4.5, 4.0, 2.5),
}
_SAMPLE: Final = [7.0, 7.0, 6.5, 6.0, 5.0]


def price(resource: pb.Resource.ValueType, round_number: int) -> float:
    return _RESOURCES[resource][round_number - 1]


def priced(effects: Iterable[kinds.Effect]) -> Prices:
    listed, rounds = list(effects), range(1, len(_SAMPLE) + 1)
    return {now: sum(_effect_price(effect, now) for effect in listed) for now in rounds}


def _effect_price(effect: kinds.Effect, now: int) -> float:
    if effect.gain.resource == pb.RESOURCE_ANY_CARD:
        return 1.2 * price(pb.RESOURCE_CARD, now)
    if effect.gain.resource:
        return effect.gain.count * price(effect.gain.resource, now)
    if effect.gaining.sample_rewards or effect.kind == kinds.EFFECT_KIND_STUDY_SAMPLES:
        return _SAMPLE[now - 1]
    if effect.kind not in _EFFECTS:
        return 0.0
    return (effect.signal.count or 1) * _EFFECTS[effect.kind][now - 1]
