"""Terms for cards: in the hand, as open missions, and waiting for the game's end."""

from functools import cache

from seti.v1 import catalog_pb2 as kinds
from seti.v1.state_pb2 import Mission
from seti.v1.steps_pb2 import OccurrenceKind
from seti_bots.evaluation.prices import effect_price, reward_price
from seti_bots.evaluation.weights import POINTS, Terms
from seti_engine.card import CARDS, MAIN_DECK, When
from seti_engine.game import Game
from seti_engine.pieces import resource_name

UNSEEN = 0
"""Stands for a card that is only imagined, so that no plan counts on a lucky draw."""

_EFFECT_TERMS = {
    kinds.EFFECT_KIND_LAUNCH: "card_launches",
    kinds.EFFECT_KIND_LAND: "card_lands",
    kinds.EFFECT_KIND_SCAN: "card_scans",
    kinds.EFFECT_KIND_SIGNAL: "card_signals",
    kinds.EFFECT_KIND_RESEARCH: "card_researches",
    kinds.EFFECT_KIND_TRACE: "card_traces",
}
_TRIGGER_TERMS: dict[int, str] = {
    kind: f"mission_on_{name.removeprefix('OCCURRENCE_KIND_').lower()}"
    for name, kind in OccurrenceKind.items()
}


@cache
def _printed_terms(number: int) -> Terms:
    card = CARDS[number]
    effects = dict.fromkeys(_EFFECT_TERMS[e.kind] for e in card.play if e.kind in _EFFECT_TERMS)
    return [
        ("card", 1),
        ("card_cost", card.cost.count),
        ("card_alien", bool(card.species)),
        ("card_mission", bool(card.mission or card.spaces)),
        (f"card_corner_{resource_name(card.corner.resource)}", 1),
        (f"card_income_{resource_name(card.income)}", 1),
        *((name, 1) for name in effects),
        (f"card_{number:03}", 1),
    ]


def _average_terms() -> Terms:
    total: dict[str, float] = {}
    for number in MAIN_DECK:
        for name, amount in _printed_terms(number)[:-1]:
            total[name] = total.get(name, 0) + amount / len(MAIN_DECK)
    return list(total.items())


UNSEEN_TERMS = _average_terms()


def card_terms(game: Game, number: int) -> Terms:
    """For one card of the hand."""
    card, ready = CARDS[number], 0.0
    if card.score:
        ready = card.score.of(game)
    elif isinstance(card.mission, When):
        ready = card.mission.condition.holds(game) * reward_price(
            card.mission.reward, game.table.round
        )
    return [*_printed_terms(number), ("card_points_ready", ready)]


def hand_terms(game: Game, hand: tuple[int, ...], credits: int, probes: int) -> Terms:
    """For the hand as a whole."""
    cards = [CARDS[number] for number in hand if number != UNSEEN]
    effects = [effect.kind for card in cards for effect in card.play]
    return [
        ("hand_empty", not hand),
        ("hand_beyond_four", max(0, len(hand) - 4)),
        ("hand_beyond_means", max(0, sum(card.cost.count for card in cards) - credits)),
        ("hand_lands_a_probe", min(probes, effects.count(kinds.EFFECT_KIND_LAND))),
        ("hand_launches_next", not probes and kinds.EFFECT_KIND_LAUNCH in effects),
        ("hand_spare_launches", max(0, effects.count(kinds.EFFECT_KIND_LAUNCH) - 1)),
    ]


def mission_terms(game: Game, encoded: bytes, *_: object) -> Terms:
    """For one open mission. Deliveries count with their capsules."""
    mission = Mission.FromString(encoded)
    card, now = CARDS[mission.card], game.table.round
    terms: Terms = [("mission", 1)]
    if isinstance(card.mission, When):
        condition = card.mission.condition
        missing = max(0, condition.needed - condition.progress(game))
        worth = reward_price(card.mission.reward, now)
        name = ("mission_met", "mission_one_short", "mission_far")[min(missing, 2)]
        return [*terms, (name, worth), (f"mission_{card.number:03}", 1)]
    waiting = [each for n, each in enumerate(card.spaces, 1) if n not in mission.covered]
    for trigger, effect in waiting:
        kind = min(trigger.occurrences)[0]
        terms.append((_TRIGGER_TERMS[kind], effect_price(effect, now)))
    if waiting:
        terms.append(("mission_spaces_left", len(waiting)))
        terms.append((f"mission_{card.number:03}", len(waiting) / len(card.spaces)))
    return terms


def end_game_terms(game: Game, number: int, *_: object) -> Terms:
    """For one played end-game card: its points so far, and those still to come."""
    count = CARDS[number].score
    points = count.of(game) if count else 0
    return [
        (POINTS, points),
        ("end_game_card", 1),
        ("end_game_points", points),
        (f"end_game_{number:03}", 1),
    ]
