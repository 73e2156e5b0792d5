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


def printed_terms(game: Perspective, number: int) -> Terms:
    """For one card of the hand, whatever the position."""
    return _UNSEEN_TERMS if number == UNSEEN else _printed_terms(number)


def readiness_terms(game: Perspective, number: int) -> Terms:
    """For what one card of the hand would bring at once."""
    kind = CARDS[number].kind if number != UNSEEN else kinds.CARD_KIND_UNSPECIFIED
    if kind == kinds.CARD_KIND_END_GAME:
        return [("card_points_ready", game.state.card_points(game.seat, number))]
    if kind == kinds.CARD_KIND_CONDITIONAL_MISSION:
        have, need = game.state.progress(game.seat, number)
        return [("card_points_ready", (have >= need) * CARDS[number].reward[game.table.round])]
    return []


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


def mission_terms(game: Perspective, index: int, *_: object) -> Terms:
    """For one open mission. Deliveries count with their capsules."""
    mission = game.player.missions[index]
    card, now = CARDS[mission.card], game.table.round
    terms: Terms = [("mission", 1)]
    if card.kind == kinds.CARD_KIND_CONDITIONAL_MISSION:
        have, need = game.state.progress(game.seat, mission.card)
        missing, worth = max(0, need - have), card.reward[now]
        name = ("mission_met", "mission_one_short", "mission_far")[min(missing, 2)]
        return [*terms, (name, worth), (f"mission_{mission.card:03}", 1)]
    waiting = [each for n, each in enumerate(card.spaces, 1) if n not in mission.covered]
    terms += [(_TRIGGER_TERMS[trigger], reward[now]) for trigger, reward in waiting]
    if waiting:
        terms.append(("mission_spaces_left", len(waiting)))
        terms.append((f"mission_{mission.card:03}", len(waiting) / len(card.spaces)))
    return terms


def end_game_terms(game: Perspective, number: int, *_: object) -> Terms:
    """For one played end-game card: its points so far, and those still to come."""
    points = game.state.card_points(game.seat, number)
    return [
        (POINTS, points),
        ("end_game_card", 1),
        ("end_game_points", points),
        (f"end_game_{number:03}", 1),
    ]
