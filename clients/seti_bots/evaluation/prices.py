"""Rough prices in points, which put rewards of different kinds on one scale.

They are guesses, and only size the terms: the tuned weights say how much each term counts.
"""

from collections.abc import Iterable
from functools import cache

from seti.v1 import catalog_pb2 as kinds
from seti_engine import pieces
from seti_engine.rules.hand import AnyCard
from seti_engine.script import Effect
from seti_engine.species.mascamites import SampleReward, StudySamples

# Each price is by round, from 1 to 5.
_RESOURCES = {
    pieces.POINT: (1.0, 1.0, 1.0, 1.0, 1.0),
    pieces.CREDIT: (4.6, 4.0, 3.4, 2.8, 2.0),
    pieces.ENERGY: (4.4, 3.8, 3.2, 2.7, 2.0),
    pieces.CARD: (3.4, 3.0, 2.6, 2.2, 1.4),
    pieces.PUBLICITY: (2.2, 1.9, 1.6, 1.3, 0.9),
    pieces.DATA: (2.6, 2.3, 2.0, 1.8, 1.3),
    pieces.MOVE: (3.2, 2.8, 2.4, 2.0, 1.4),
    pieces.EXOFOSSIL: (3.0, 3.0, 3.0, 3.0, 2.5),
}
_EFFECTS = {
    kinds.EFFECT_KIND_TUCK: (13.0, 9.0, 5.5, 2.6, 0.6),
    kinds.EFFECT_KIND_TRACE: (9.0, 9.0, 8.5, 8.0, 7.0),
    kinds.EFFECT_KIND_SIGNAL: (4.6, 4.3, 4.0, 3.6, 2.6),
    kinds.EFFECT_KIND_LAUNCH: (8.0, 7.0, 6.0, 5.0, 3.0),
    kinds.EFFECT_KIND_ALIEN_CARD: (5.0, 5.0, 4.5, 4.0, 2.5),
}
_SAMPLE = (7.0, 7.0, 6.5, 6.0, 5.0)


def price(resource: pieces.Resource, round_number: int) -> float:
    return _RESOURCES[resource][round_number - 1]


@cache
def effect_price(effect: Effect, round_number: int) -> float:
    if effect.gain:
        resource, count = effect.gain
        return count * price(resource, round_number)
    if isinstance(effect, AnyCard):
        return 1.2 * price(pieces.CARD, round_number)
    if isinstance(effect, SampleReward | StudySamples):
        return _SAMPLE[round_number - 1]
    if effect.kind not in _EFFECTS:
        return 0.0
    times: int = getattr(effect, "count", 1)
    return times * _EFFECTS[effect.kind][round_number - 1]


def reward_price(effects: Iterable[Effect], round_number: int) -> float:
    return sum(effect_price(effect, round_number) for effect in effects)
