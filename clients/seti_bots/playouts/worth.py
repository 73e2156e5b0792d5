"""What the things of the game are worth in points, by judgement. Each list is by round, from 0."""

from collections.abc import Iterable
from typing import Final

import seti_engine as engine
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as pb

CATALOG: Final = engine.catalog()
LAST_ROUND: Final[int] = CATALOG.figures.rounds - 1


def _sliding(first: float, last: float) -> list[float]:
    return [first + (last - first) * now / LAST_ROUND for now in range(LAST_ROUND + 1)]


NOTHING: Final = _sliding(0.0, 0.0)
CREDIT: Final = _sliding(4.0, 1.6)
ENERGY: Final = _sliding(4.0, 1.6)
CARD: Final = _sliding(3.0, 0.8)
PUBLICITY: Final = _sliding(2.2, 1.0)
DATA: Final = _sliding(2.8, 1.5)
MOVE: Final = _sliding(2.6, 1.0)
SIGNAL: Final = _sliding(5.6, 3.0)
TRACE: Final = _sliding(11.0, 7.0)
TUCK: Final = _sliding(13.0, 1.0)
TECH: Final = _sliding(16.0, 6.0)
LAUNCH: Final = _sliding(11.0, 5.0)
SCAN: Final = _sliding(12.0, 6.0)
LATER: Final = _sliding(0.7, 0.2)
"""The share of a mission's rewards that it is likely to bring."""
RESOURCES: Final[dict[int, list[float]]] = {
    pb.RESOURCE_POINT: _sliding(1.0, 1.0),
    pb.RESOURCE_CREDIT: CREDIT,
    pb.RESOURCE_ENERGY: ENERGY,
    pb.RESOURCE_CARD: CARD,
    pb.RESOURCE_ANY_CARD: CARD,
    pb.RESOURCE_PUBLICITY: PUBLICITY,
    pb.RESOURCE_DATA: DATA,
    pb.RESOURCE_MOVE: MOVE,
    pb.RESOURCE_EXOFOSSIL: DATA,
}
_EFFECTS: Final[dict[int, list[float]]] = {
    info.EFFECT_KIND_SIGNAL: SIGNAL,
    info.EFFECT_KIND_TRACE: TRACE,
    info.EFFECT_KIND_TUCK: TUCK,
    info.EFFECT_KIND_RESEARCH: TECH,
    info.EFFECT_KIND_LAUNCH: LAUNCH,
    info.EFFECT_KIND_SCAN: SCAN,
    info.EFFECT_KIND_ALIEN_CARD: SIGNAL,
    info.EFFECT_KIND_ROW_FOR_CORNERS: SIGNAL,
    info.EFFECT_KIND_TAKE_ROW: SIGNAL,
    info.EFFECT_KIND_DRAW_AND_CHOOSE: SIGNAL,
}


def worth_of(effects: Iterable[info.Effect], costs: Iterable[pb.Amount] = ()) -> list[float]:
    """Effects that depend on the position count for nothing."""
    parts = [(-cost.count, RESOURCES[cost.resource]) for cost in costs if cost.count]
    for effect in effects:
        if effect.gain.resource:
            parts.append((effect.gain.count, RESOURCES[effect.gain.resource]))
        elif effect.kind in _EFFECTS and not effect.signal.without_data:
            parts.append((effect.signal.count or 1, _EFFECTS[effect.kind]))
    return [
        sum([count * worth[now] for count, worth in parts], 0.0) for now in range(LAST_ROUND + 1)
    ]


def price_of(action: info.MainAction.ValueType) -> list[pb.Amount]:
    return next(list(each.cost) for each in CATALOG.main_actions if each.action == action)


def _needs_probe(effect: info.Effect) -> bool:
    places = (info.SIGNAL_PLACE_PROBE, info.SIGNAL_PLACE_AROUND_PROBE, info.SIGNAL_PLACE_ANY_PROBES)
    return effect.gain.resource == pb.RESOURCE_MOVE or effect.signal.place in places


class CardWorth:
    def __init__(self, card: info.CardInfo) -> None:
        effects = list(card.play.effects)
        launches = [each for each in effects if each.kind == info.EFFECT_KIND_LAUNCH]
        with_probe = [each for each in effects if _needs_probe(each)]
        plain = [each for each in effects if each not in launches + with_probe]
        later = [*card.reward.effects, *(e for space in card.spaces for e in space.reward.effects)]
        corner = card.corner.effects[-1].gain if card.corner.effects else pb.Amount()
        self.played: Final = worth_of(plain, [card.cost])
        """Less its price, and without what the fields below bring."""
        self.with_probe: Final = worth_of(with_probe)
        self.later: Final = worth_of(later)
        self.launches: Final = bool(launches)
        self.lands: Final = any(each.kind == info.EFFECT_KIND_LAND for each in effects)
        self.needed_traces: Final[list[int]] = [c for each in effects for c in each.trace.needs]
        self.has_goal: Final = card.HasField("goal")
        self.scores: Final = card.HasField("score")
        self.danger: Final[int] = card.danger
        self.corner: Final[int] = corner.resource
        self.corner_count: Final[int] = corner.count
        self.colour: Final[int] = card.sector
        self.income: Final = RESOURCES.get(card.income, NOTHING)
        self.held: Final = [self._held(now) for now in range(LAST_ROUND + 1)]

    def _held(self, now: int) -> float:
        played = self.played[now] + self.with_probe[now] / 2 + self.later[now] * LATER[now]
        played += LAUNCH[now] * self.launches + 4 * (self.scores + self.lands)
        return 0.7 * CARD[now] + 0.3 * max(0.0, played)


CARDS: Final = {card.card: CardWorth(card) for card in CATALOG.cards}
