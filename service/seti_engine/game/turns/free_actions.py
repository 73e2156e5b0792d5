"""The free actions: when each is legal, and what it costs."""

from typing import Final

from .. import causes
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Quantity, procedure
from ..decisions import ActionRule
from ..rules import deck
from ..rules.computer import PlaceData
from ..rules.hand import AnyCard, Discard, discarded_for_corner
from ..rules.missions import CompleteMission
from ..rules.probes import MovePiece
from ..rules.resources import Publicity, gain, pay
from ..species.mascamites import Deliver
from ..state import each

CARD_PRICE: Final = Publicity(3)
EXCHANGE_PRICE: Final = 2


class _UseCorner(ActionRule):
    def add_options(self, game: Context, options: list[Option]) -> None:
        by_card = game.actions.use_corner
        for card in each(game.hand):
            options.append(by_card[card])

    def take(self, game: Context, option: Option) -> None:
        deck.discard_from_hand(game, option.card, e.DISCARD_REASON_CORNER)
        discarded_for_corner(game, option.card)


class _BuyCard(ActionRule):
    def add_options(self, game: Context, options: list[Option]) -> None:
        if game.player.publicity >= CARD_PRICE.count:
            deck.add_any_card_options(game, game.actions.buy_card, options)

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        return [CARD_PRICE]

    def take(self, game: Context, option: Option) -> None:
        pay(game, CARD_PRICE.resource, CARD_PRICE.count, causes.PURCHASE)
        deck.take_any_card(game, option.card, causes.PURCHASE)


class _Exchange(ActionRule):
    def add_options(self, game: Context, options: list[Option]) -> None:
        player, exchanges = game.player, game.actions.exchange
        if player.credits >= EXCHANGE_PRICE:
            options.extend(exchanges[0] if _any_card_left(game) else exchanges[0][:-1])
        if player.energy >= EXCHANGE_PRICE:
            options.extend(exchanges[1] if _any_card_left(game) else exchanges[1][:-1])
        if player.hand_size >= EXCHANGE_PRICE:
            options.extend(exchanges[2])

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        return [Quantity(option.give, EXCHANGE_PRICE)]

    def take(self, game: Context, option: Option) -> None:
        if option.give == e.RESOURCE_CARD:
            game.push(EXCHANGING_CARDS).resource = option.gain
        else:
            pay(game, option.give, EXCHANGE_PRICE, causes.EXCHANGE)
            _receive(game, option.gain)


def _any_card_left(game: Context) -> bool:
    return game.table.deck_size > 0 or deck.can_draw(game) or bool(game.table.row)


def _receive(game: Context, resource: e.Resource) -> None:
    if resource == e.RESOURCE_ANY_CARD:
        game.push(TAKING_ANY_CARD)
    else:
        gain(game, resource, 1, causes.EXCHANGE)


class ExchangeGain(Effect):
    def run(self, game: Context) -> None:
        _receive(game, game.step.resource)


TAKING_ANY_CARD: Final = procedure(e.PROCEDURE_ANY_CARD, causes.EXCHANGE, AnyCard())
EXCHANGING_CARDS: Final = procedure(
    e.PROCEDURE_EXCHANGE,
    causes.EXCHANGE,
    *[Discard(e.DISCARD_REASON_EXCHANGE)] * EXCHANGE_PRICE,
    ExchangeGain(),
)

_PLACE_DATA: Final = PlaceData()
_COMPLETE_MISSION: Final = CompleteMission()
_USE_CORNER: Final = _UseCorner()
_MOVE: Final = MovePiece()
_BUY_CARD: Final = _BuyCard()
_EXCHANGE: Final = _Exchange()
_DELIVER: Final = Deliver()
FREE_ACTIONS: Final[dict[int, ActionRule]] = {
    e.PLACE_DATA: _PLACE_DATA,
    e.COMPLETE_MISSION: _COMPLETE_MISSION,
    e.USE_CORNER: _USE_CORNER,
    e.MOVE: _MOVE,
    e.BUY_CARD: _BUY_CARD,
    e.EXCHANGE: _EXCHANGE,
    e.DELIVER: _DELIVER,
}


def add_free_options(game: Context, options: list[Option]) -> None:
    """Nearly every decision needs this, and it is much faster than a loop over FREE_ACTIONS."""
    player = game.player
    if player.data:
        _PLACE_DATA.add_options(game, options)
    if player.missions:
        _COMPLETE_MISSION.add_options(game, options)
    _USE_CORNER.add_options(game, options)
    _MOVE.add_options(game, options)
    if player.publicity >= CARD_PRICE.count:
        _BUY_CARD.add_options(game, options)
    _EXCHANGE.add_options(game, options)
    if player.capsules:
        _DELIVER.add_options(game, options)
