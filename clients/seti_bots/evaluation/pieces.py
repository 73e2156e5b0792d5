"""What the bots read of the catalog, as plain values: messages are too slow to read in a search.

No revision of the rules has changed any of it.
"""

from typing import Final, NamedTuple, TypeAlias

import seti_engine as engine
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as pb
from seti.v1.goals_pb2 import COUNT_KIND_CRAFT, COUNT_KIND_PLANETS_WITH_CRAFT
from seti_bots.evaluation.prices import Prices, priced

CATALOG: Final = engine.catalog()
Body: TypeAlias = pb.Body.ValueType
Resource: TypeAlias = pb.Resource.ValueType

CREDIT: Final = pb.RESOURCE_CREDIT
ENERGY: Final = pb.RESOURCE_ENERGY
PUBLICITY: Final = pb.RESOURCE_PUBLICITY
DATA: Final = pb.RESOURCE_DATA
MOVE: Final = pb.RESOURCE_MOVE
CARD: Final = pb.RESOURCE_CARD
TRACE_COLOURS: Final = (pb.TRACE_COLOUR_PINK, pb.TRACE_COLOUR_YELLOW, pb.TRACE_COLOUR_BLUE)

ROUNDS: Final = CATALOG.figures.rounds
HAND_LIMIT: Final = CATALOG.figures.hand_limit
CARD_PRICE: Final = CATALOG.figures.card_price.count
EXCHANGE_PRICE: Final = CATALOG.figures.exchange_price
GOLD_MILESTONES: Final = CATALOG.figures.gold_milestones[:]
COMPUTER_SPACES: Final = len(CATALOG.computer)
PLANETS: Final = frozenset(planet.planet for planet in CATALOG.planets)
TECH_KINDS: Final = {tech.tech: tech.kind for tech in CATALOG.techs}


class Cost(NamedTuple):
    credits: int
    energy: int
    publicity: int


def _cost(amounts: list[pb.Amount]) -> Cost:
    counts = {amount.resource: amount.count for amount in amounts}
    return Cost(*(counts.get(resource, 0) for resource in (CREDIT, ENERGY, PUBLICITY)))


_COSTS: Final = {action.action: _cost(action.cost[:]) for action in CATALOG.main_actions}
LAUNCH_COST: Final = _COSTS[info.MAIN_ACTION_LAUNCH]
ORBIT_COST: Final = _COSTS[info.MAIN_ACTION_ORBIT]
SCAN_COST: Final = _COSTS[info.MAIN_ACTION_SCAN]
ANALYZE_COST: Final = _COSTS[info.MAIN_ACTION_ANALYZE]
RESEARCH_PRICE: Final = _COSTS[info.MAIN_ACTION_RESEARCH].publicity


class PricedCard:
    def __init__(self, card: info.CardInfo) -> None:
        self.kind = card.kind
        self.species = card.species
        self.price = card.cost.count
        self.cost = _cost([card.cost])
        corner = card.corner.effects[-1].gain if card.corner.effects else pb.Amount()
        self.corner, self.corner_count = corner.resource, corner.count
        self.sector = card.sector
        self.income = card.income
        self.effects = [effect.kind for effect in card.play.effects]
        self.gains = [
            (it.gain.resource, it.gain.count) for it in card.play.effects if it.gain.count
        ]
        self.lands_on_moons = any(effect.land.moons for effect in card.play.effects)
        self.reward = priced(card.reward.effects)
        self.spaces = [(space.when.kind, priced(space.reward.effects)) for space in card.spaces]
        self.destination = card.destination
        self.danger = card.danger
        self.points = card.points
        count = card.goal.count
        wants_craft = count.kind in (COUNT_KIND_CRAFT, COUNT_KIND_PLANETS_WITH_CRAFT)
        self.wanted_planets = count.bodies[:] if wants_craft else []
        """Where its condition wants an orbiter or a lander."""
        self.wants_lander = count.craft == pb.CRAFT_KIND_LANDER


class PricedStar(NamedTuple):
    colour: pb.SectorColour.ValueType
    slots: list[int]
    first_win: Prices
    later_win: Prices


CARDS: Final = {card.card: PricedCard(card) for card in CATALOG.cards}
STARS: Final = {
    star.star: PricedStar(
        star.colour,
        star.slot_points[:],
        priced(star.first_win.effects),
        priced(star.later_win.effects),
    )
    for star in CATALOG.stars
}
SAMPLES: Final = {sample.sample: priced(sample.reward.effects) for sample in CATALOG.samples}


def resource_name(resource: Resource) -> str:
    return pb.Resource.Name(resource).removeprefix("RESOURCE_").lower()
