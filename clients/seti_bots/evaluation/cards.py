"""Terms for cards: in the hand, as open missions, and waiting for the game's end."""

from functools import cache
from typing import Final

from seti.v1 import catalog_pb2 as kinds
from seti.v1.goals_pb2 import TriggerKind
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import CARDS, resource_name
from seti_bots.evaluation.terms import POINTS, Terms

UNSEEN: Final = 0
"""Stands for a card that is only imagined, so that no plan counts on a lucky draw."""

_EFFECT_TERMS: Final = {
    kinds.EFFECT_KIND_LAUNCH: "card_launches",
    kinds.EFFECT_KIND_LAND: "card_lands",
    kinds.EFFECT_KIND_SCAN: "card_scans",
    kinds.EFFECT_KIND_SIGNAL: "card_signals",
    kinds.EFFECT_KIND_RESEARCH: "card_researches",
    kinds.EFFECT_KIND_TRACE: "card_traces",
}
_TRIGGER_TERMS: Final[dict[int, str]] = {
    kind: f"mission_on_{name.removeprefix('TRIGGER_KIND_').lower()}"
    for name, kind in TriggerKind.items()
}
_MISSIONS: Final = (
    kinds.CARD_KIND_CONDITIONAL_MISSION,
    kinds.CARD_KIND_TRIGGERED_MISSION,
    kinds.CARD_KIND_DELIVERY_MISSION,
)


@cache
def _printed_terms(number: int) -> Terms:
    card = CARDS[number]
    effects = dict.fromkeys(_EFFECT_TERMS[kind] for kind in card.effects if kind in _EFFECT_TERMS)
    return [
        ("card", 1),
        ("card_cost", card.price),
        ("card_alien", bool(card.species)),
        ("card_mission", card.kind in _MISSIONS),
        (f"card_corner_{resource_name(card.corner)}", 1),
        (f"card_income_{resource_name(card.income)}", 1),
        *((name, 1) for name in effects),
        *((f"card_gives_{resource_name(resource)}", count) for resource, count in card.gains),
        (f"card_{number:03}", 1),
    ]


def _average_terms() -> Terms:
    total: dict[str, float] = {}
    main_deck = [number for number, card in CARDS.items() if not card.species]
    for number in main_deck:
        for name, amount in _printed_terms(number)[:-1]:
            total[name] = total.get(name, 0) + amount / len(main_deck)
    return list(total.items())


_UNSEEN_TERMS: Final = _average_terms()


def points_ready(game: Perspective, number: int) -> float:
    """What one card of the hand would bring at once."""
    kind = CARDS[number].kind if number != UNSEEN else kinds.CARD_KIND_UNSPECIFIED
    if kind == kinds.CARD_KIND_END_GAME:
        return game.state.card_points(game.seat, number)
    if kind == kinds.CARD_KIND_CONDITIONAL_MISSION and not missing_for(game, number):
        return CARDS[number].reward[game.table.round]
    return 0


def card_terms(game: Perspective, number: int, ready: float) -> Terms:
    """For one card of the hand."""
    printed = _UNSEEN_TERMS if number == UNSEEN else _printed_terms(number)
    return [*printed, ("card_points_ready", ready)]


def hand_terms(game: Perspective, hand: tuple[int, ...], credits: int, probes: int) -> Terms:
    """For the hand as a whole."""
    cards = [CARDS[number] for number in hand if number != UNSEEN]
    effects = [kind for card in cards for kind in card.effects]
    return [
        ("hand_empty", not hand),
        ("hand_beyond_four", max(0, len(hand) - 4)),
        ("hand_beyond_means", max(0, sum(card.price for card in cards) - credits)),
        ("hand_affordable", min(2, len([card for card in cards if card.price <= credits]))),
        ("hand_unseen", len(hand) - len(cards)),
        ("hand_lands_a_probe", min(probes, effects.count(kinds.EFFECT_KIND_LAND))),
        ("hand_launches_next", not probes and kinds.EFFECT_KIND_LAUNCH in effects),
        ("hand_spare_launches", max(0, effects.count(kinds.EFFECT_KIND_LAUNCH) - 1)),
    ]


def missing_for(game: Perspective, number: int) -> int:
    """How far a conditional mission is from being met: 0, 1, or 2 for anything more."""
    if CARDS[number].kind != kinds.CARD_KIND_CONDITIONAL_MISSION:
        return 0
    have, need = game.state.progress(game.seat, number)
    return min(max(0, need - have), 2)


def mission_terms(game: Perspective, number: int, covered: tuple[int, ...], missing: int) -> Terms:
    """For one open mission. Deliveries count with their capsules."""
    card, now = CARDS[number], game.table.round
    terms: Terms = [("mission", 1)]
    if card.kind == kinds.CARD_KIND_CONDITIONAL_MISSION:
        name = ("mission_met", "mission_one_short", "mission_far")[missing]
        return [*terms, (name, card.reward[now]), (f"mission_{number:03}", 1)]
    waiting = [each for n, each in enumerate(card.spaces, 1) if n not in covered]
    terms += [(_TRIGGER_TERMS[trigger], reward[now]) for trigger, reward in waiting]
    if waiting:
        terms.append(("mission_spaces_left", len(waiting)))
        terms.append((f"mission_{number:03}", len(waiting) / len(card.spaces)))
    return terms


def end_game_terms(game: Perspective, number: int, points: int) -> Terms:
    """For one played end-game card: its points so far, and those still to come."""
    return [
        (POINTS, points),
        ("end_game_card", 1),
        ("end_game_points", points),
        (f"end_game_{number:03}", 1),
    ]
