"""Effects that take, tuck, show or discard cards."""

from collections.abc import Sequence
from typing import Final

from .. import enums as e
from .. import events
from ..actions import Option
from ..core import Context, Effect
from ..decisions import Decision, Do
from ..state import Numbers, each
from . import deck
from .resources import Gain, gain_corner, gain_income_of
from .triggers import occur


def options_for(cards: Numbers, by_card: list[Option]) -> list[Option]:
    options = []
    for card in each(cards):
        options.append(by_card[card])
    return options


def discarded_for_corner(game: Context, card: int) -> None:
    gain_corner(game, card)
    occur(game, e.OCCURRENCE_KIND_CORNER, game.cards[card].corner.resource)


class AnyCard(Decision):
    """With `with_corner`, the card is shown and kept, and its corner is gained."""

    prompt = e.PROMPT_KIND_TAKE_CARD

    def __init__(self, *, with_corner: bool = False) -> None:
        self.with_corner: Final = with_corner

    def must_ask(self, game: Context) -> bool:
        return len(game.table.row) > 1

    def choices(self, game: Context) -> list[Option]:
        options: list[Option] = []
        deck.add_any_card_options(game, game.actions.take_card, options)
        return options

    def choose(self, game: Context, option: Option) -> None:
        card = deck.take_any_card(game, option.card, game.cause())
        if self.with_corner:
            deck.show(game, card)
            gain_corner(game, card)


def _tuck(game: Context, card: int) -> None:
    game.player.tucked.append(card)
    if game.recording:
        game.events.append(events.card_tucked(game.seat, card))
    gain_income_of(game, card)


class Tuck(Decision):
    prompt = e.PROMPT_KIND_TUCK
    volatile = True

    def __init__(self, *, optional: bool = True) -> None:
        self.optional = optional

    def choices(self, game: Context) -> list[Option]:
        return options_for(game.hand, game.actions.tuck)

    def choose(self, game: Context, option: Option) -> None:
        deck.remove_from_hand(game, option.card)
        _tuck(game, option.card)


class TuckThisCard(Decision):
    prompt = e.PROMPT_KIND_TUCK
    optional = True

    def choices(self, game: Context) -> list[Option]:
        return [game.actions.tuck[game.step.card]]

    def choose(self, game: Context, option: Option) -> None:
        game.table.in_play.remove(option.card)
        _tuck(game, option.card)


class TakeThisCardBack(Effect):
    def run(self, game: Context) -> None:
        game.table.in_play.remove(game.step.card)
        deck.gain_openly(game, game.step.card, e.CARD_SOURCE_PLAY, game.cause())


class Discard(Decision):
    """Discard one card, or with `down_to` as many as it takes."""

    prompt = e.PROMPT_KIND_DISCARD

    def __init__(self, reason: e.DiscardReason, down_to: int = 0) -> None:
        self.reason: Final = reason
        self.down_to: Final = down_to

    def applies(self, game: Context) -> bool:
        return game.player.hand_size > self.down_to

    def must_ask(self, game: Context) -> bool:
        return game.player.hand_size > max(1, self.down_to)

    def remaining(self, game: Context) -> int:
        return game.player.hand_size - self.down_to if self.down_to else super().remaining(game)

    def choices(self, game: Context) -> list[Option]:
        return options_for(game.hand, game.actions.discard) if self.applies(game) else []

    def choose(self, game: Context, option: Option) -> None:
        deck.discard_from_hand(game, option.card, self.reason)
        if self.down_to:
            game.again()


class ShowCards(Decision):
    """Show any cards of the hand with this corner, or with this income."""

    prompt = e.PROMPT_KIND_SHOW_CARD
    optional = True
    volatile = True

    def __init__(
        self,
        *,
        corner: e.Resource = e.RESOURCE_UNSPECIFIED,
        income: e.Resource = e.RESOURCE_UNSPECIFIED,
        each: Gain,
    ) -> None:
        self.corner: Final = corner
        self.income: Final = income
        self.each: Final = each

    def must_ask(self, game: Context) -> bool:
        # Not asking would tell the others that no card of the hand fits.
        return bool(_unshown(game))

    def choices(self, game: Context) -> list[Option]:
        return [
            game.actions.show_card[card.number]
            for card in [game.cards[number] for number in _unshown(game)]
            if card.corner.resource == self.corner or card.income == self.income
        ]

    def choose(self, game: Context, option: Option) -> None:
        game.step.cards.append(option.card)
        deck.show(game, option.card)
        self.each.run(game)
        # Otherwise shown cards could be exchanged for more cards to show.
        game.step.locked = True
        game.again()

    def skip(self, game: Context) -> None:
        game.step.locked = False


def _unshown(game: Context) -> list[int]:
    return [card for card in each(game.hand) if card not in game.step.cards]


class DiscardRowForCorners(Decision):
    prompt = e.PROMPT_KIND_CORNER

    def operations(self) -> Sequence[Effect]:
        return (Do(_discard_row), self, Do(deck.refill_row))

    def remaining(self, game: Context) -> int:
        return len(game.step.cards)

    def choices(self, game: Context) -> list[Option]:
        return options_for(game.step.cards, game.actions.choose_card)

    def choose(self, game: Context, option: Option) -> None:
        game.step.cards.remove(option.card)
        gain_corner(game, option.card)
        game.again()


def _discard_row(game: Context) -> None:
    game.step.cards.extend(game.table.row)
    game.table.row.clear()
    for card in each(game.step.cards):
        deck.discard(game, card, e.DISCARD_REASON_CORNER)


class TakeWholeRow(Effect):
    def run(self, game: Context) -> None:
        for card in each(game.table.row):
            deck.gain_openly(game, card, e.CARD_SOURCE_FACE_UP, game.cause())
        game.table.row.clear()
        deck.refill_row(game)
