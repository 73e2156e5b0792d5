"""The free actions: when each is legal, and what it costs."""

from collections.abc import Sequence
from functools import cache

from seti.v1 import steps_pb2 as steps
from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import DISCARD_REASON_CORNER, DISCARD_REASON_EXCHANGE
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.pieces import ANY_CARD, CARD, CREDIT, ENERGY, PUBLICITY, Resource
from seti_engine.rules import deck, missions
from seti_engine.rules.aliens import SPECIES_ACTIONS
from seti_engine.rules.computer import data_options, place_data
from seti_engine.rules.hand import AnyCard, Discard
from seti_engine.rules.probes import move, move_options
from seti_engine.rules.resources import gain, gain_corner, pay
from seti_engine.script import ActionRule, Do, procedure
from seti_engine.wire import action, by_card

CARD_PRICE = 3
EXCHANGE_PRICE = 2
_USE_CORNER = by_card("use_corner")
_BUY = by_card("buy_card")


def free_options(game: Game) -> list[bytes]:
    """The options of every kind in FREE_ACTIONS, in that order, and then the species' own.

    Nearly every decision needs this, and it is much faster than a loop over the kinds.
    """
    player = game.player
    options = data_options(game) if player.data else []
    options += missions.completable(game)
    options += _corners(game)
    options += move_options(game)
    if player.publicity >= CARD_PRICE:
        options += deck.any_card_options(game, _BUY)
    options += _exchanges(game)
    for rule in SPECIES_ACTIONS:
        options += rule.options(game)
    return options


def discarded_for_corner(game: Game, card: int) -> None:
    gain_corner(game, card)
    missions.occur(game, steps.OCCURRENCE_KIND_CORNER, CARDS[card].corner.resource)


def _corners(game: Game) -> Sequence[bytes]:
    options = []
    for card in game.hand[:]:
        options.append(_USE_CORNER[card])
    return options


def _use_corner(game: Game, action: Action) -> None:
    card = action.use_corner.card
    deck.discard_from_hand(game, card, DISCARD_REASON_CORNER)
    discarded_for_corner(game, card)


def _purchases(game: Game) -> Sequence[bytes]:
    return deck.any_card_options(game, _BUY) if game.player.publicity >= CARD_PRICE else ()


def _buy(game: Game, action: Action) -> None:
    pay(game, PUBLICITY, CARD_PRICE)
    deck.take_any_card(game, action.buy_card.card)


def _exchanges(game: Game) -> Sequence[bytes]:
    player = game.player
    cards_left = deck.can_draw(game) or bool(game.table.row)
    return _exchanges_of(
        player.credits >= EXCHANGE_PRICE,
        player.energy >= EXCHANGE_PRICE,
        player.hand_size >= EXCHANGE_PRICE,
        cards_left,
    )


@cache
def _exchanges_of(credits: bool, energy: bool, cards: bool, cards_left: bool) -> Sequence[bytes]:
    return tuple(
        action("exchange", give=give, gain=wanted)
        for give, held in ((CREDIT, credits), (ENERGY, energy), (CARD, cards))
        for wanted in (CREDIT, ENERGY, ANY_CARD)
        if held and (wanted != ANY_CARD or cards_left or give == CARD)
    )


def _exchange(game: Game, action: Action) -> None:
    choice = action.exchange
    give, wanted = choice.give, choice.gain
    if give == CARD:
        game.push(_EXCHANGING_CARDS).resource = wanted
    else:
        pay(game, give, EXCHANGE_PRICE)
        _receive(game, wanted)


def _receive(game: Game, resource: Resource) -> None:
    if resource == ANY_CARD:
        game.push(_TAKING_ANY_CARD)
    else:
        gain(game, resource, 1)


def _complete_mission(game: Game, action: Action) -> None:
    missions.complete(game, action.complete_mission.card)


_TAKING_ANY_CARD = procedure(steps.PROCEDURE_ANY_CARD, AnyCard())
_EXCHANGING_CARDS = procedure(
    steps.PROCEDURE_EXCHANGE,
    *[Discard(DISCARD_REASON_EXCHANGE)] * EXCHANGE_PRICE,
    Do(lambda game: _receive(game, game.step.resource)),
)

# fmt: off
FREE_ACTIONS = (
    ActionRule("place_data", data_options, place_data,
               "data in the pool, and the next top space or an open lower one"),
    ActionRule("complete_mission", missions.completable, _complete_mission,
               "an open conditional mission whose condition holds"),
    ActionRule("use_corner", _corners, _use_corner, "the card in your hand"),
    ActionRule("move", move_options, move,
               "a piece of yours, an adjacent space, and the movement points or energy"),
    ActionRule("buy_card", _purchases, _buy,
               f"{CARD_PRICE} publicity, and a card of the row or the deck"),
    ActionRule("exchange", _exchanges, _exchange,
               "two credits, energy or cards, for a credit, an energy or any card"),
)
# fmt: on
