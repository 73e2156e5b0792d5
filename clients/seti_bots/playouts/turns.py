"""What each main action is worth, and the free actions that make one possible."""

from typing import Final

from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as pb
from seti_bots.playouts import options as kinds
from seti_bots.playouts import worth
from seti_bots.playouts.answers import NEVER
from seti_bots.playouts.flights import PlayoutTrip, best_landing, best_trip
from seti_bots.playouts.options import CORNERS, NONE, PlayoutOption
from seti_bots.playouts.worth import (
    CARDS,
    CATALOG,
    ENERGY,
    LAST_ROUND,
    LATER,
    CardWorth,
    price_of,
    worth_of,
)
from seti_engine import FastState

_MOVE: Final[int] = pb.RESOURCE_MOVE
_DATA: Final[int] = pb.RESOURCE_DATA
_PUBLICITY: Final[int] = pb.RESOURCE_PUBLICITY
_COMPUTER: Final = len(CATALOG.computer)
_HAND_LIMIT: Final[int] = CATALOG.figures.hand_limit
_CARD_PRICE: Final[int] = CATALOG.figures.card_price.count
_RESEARCH_PRICE: Final[int] = price_of(info.MAIN_ACTION_RESEARCH)[0].count
_LAUNCHING: Final = worth_of([], price_of(info.MAIN_ACTION_LAUNCH))
_SCANNING: Final = worth_of([], price_of(info.MAIN_ACTION_SCAN))
_SHORT_TRIP: Final = 4
"""The energy that a new probe is likely to need."""
_TELESCOPES: Final[list[int]] = [pb.TECH_TELESCOPE_PLANET, pb.TECH_TELESCOPE_HAND]


def main_worth(state: FastState, seat: int, option: PlayoutOption) -> float:
    """Less its price. Orbits and landings are left to `best_trip`."""
    kind, now = option.kind, state.table.round - 1
    if kind == kinds.PLAY_CARD and option.card is not None:
        return _played(state, seat, option.number, option.card) - option.card.held[now] / 2
    if kind == kinds.LAUNCH:
        return _launch(state, seat) + _LAUNCHING[now]
    if kind == kinds.SCAN:
        scan = worth.SCAN[now] + _SCANNING[now]
        for tech in state.table.players[seat].techs:
            if tech in _TELESCOPES:
                scan += worth.SIGNAL[now] / 2
        return scan
    if kind == kinds.ANALYZE:
        return 2 * worth.TRACE[now]
    return worth.TECH[now] if kind == kinds.RESEARCH else NEVER


def _launch(state: FastState, seat: int) -> float:
    now = state.table.round - 1
    in_time = now < LAST_ROUND or state.table.players[seat].energy >= _SHORT_TRIP
    return worth.LAUNCH[now] if in_time and state.can_launch(seat) else 0.0


def _played(state: FastState, seat: int, number: int, card: CardWorth) -> float:
    table = state.table
    now = table.round - 1
    for colour in card.needed_traces:
        own = [t for a in table.aliens for t in a.traces if t.seat == seat and t.HasField("seat")]
        if colour not in [trace.colour for trace in own]:
            return NEVER
    total, share = card.played[now], LATER[now]
    if card.launches:
        total += _launch(state, seat)
    if card.lands:
        landing = best_landing(state, seat)
        if not landing:
            return NEVER
        total += landing
    if card.launches or table.players[seat].probes:
        total += card.with_probe[now]
    if card.scores:
        total += state.card_points(seat, number) + 8 * LATER[now]
    if card.has_goal:
        have, need = state.progress(seat, number)
        share = 1.0 if have >= need else share / 2
    return total + share * card.later[now]


def affordable_trip(state: FastState, seat: int, *, discarding: bool) -> PlayoutTrip | None:
    return _trip(state, seat, state.table.players[seat].energy, discarding)


def _trip(state: FastState, seat: int, energy: int, discarding: bool) -> PlayoutTrip | None:
    if not (energy and state.table.players[seat].probes):
        return None
    moves = _on_corners(state, seat, _MOVE) if discarding else 0
    return best_trip(state, seat, energy, moves + state.table.turn.move_points)


def start_on(state: FastState, seat: int, trip: PlayoutTrip) -> int:
    """The trip's action, or first a discard for movement, if that is needed or cheap."""
    points = state.table.turn.move_points
    if trip.step_cost > points and (card := _cheapest(state, seat, _MOVE)):
        now = state.table.round - 1
        short = trip.energy > state.table.players[seat].energy + points
        if short or CARDS[card].held[now] < ENERGY[now]:
            return CORNERS[card]
    return trip.action


def last_resort(state: FastState, seat: int) -> int:
    """A free action that brings another main action within reach, if there is one."""
    player = state.table.players[seat]
    credits, energy = player.credits, player.energy
    is_last = state.table.round - 1 == LAST_ROUND
    missing = _COMPUTER - player.computer_data
    if energy and 0 < missing <= _on_corners(state, seat, _DATA):
        return CORNERS[_cheapest(state, seat, _DATA)]
    if 0 < _RESEARCH_PRICE - player.publicity <= _on_corners(state, seat, _PUBLICITY):
        return CORNERS[_cheapest(state, seat, _PUBLICITY)]
    if is_last and credits and player.publicity >= _CARD_PRICE:
        return kinds.BUY_FROM_DECK
    # One more energy may pay for an analysis or a trip, and one of either kind for a scan.
    needs_energy = not (missing or energy) or _trip(state, seat, energy + 1, True) is not None
    if player.hand_size >= (2 if is_last else _HAND_LIMIT):
        if needs_energy or (credits and energy == 1):
            return kinds.CARDS_FOR_ENERGY
        if not credits and energy >= 2:
            return kinds.CARDS_FOR_CREDIT
    if (credits >= 2 and needs_energy) or (credits >= 3 and energy == 1):
        return kinds.CREDITS_FOR_ENERGY
    return kinds.ENERGY_FOR_CREDIT if not credits and energy >= 4 else NONE


def _on_corners(state: FastState, seat: int, resource: int) -> int:
    total = 0
    for number in state.secrets(seat).hand:
        card = CARDS[number]
        if card.corner == resource:
            total += card.corner_count
    return total


def _cheapest(state: FastState, seat: int, resource: int) -> int:
    """Of the cards in hand with that corner, the one that is missed least. Zero for none."""
    now, cheapest = state.table.round - 1, 0
    for number in state.secrets(seat).hand:
        card = CARDS[number]
        if card.corner == resource and not (
            cheapest and CARDS[cheapest].held[now] < card.held[now]
        ):
            cheapest = number
    return cheapest
