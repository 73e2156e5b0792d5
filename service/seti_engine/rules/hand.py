"""Effects that take, tuck, show or discard cards."""

from collections.abc import Callable, Sequence

from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_GAIN, EFFECT_KIND_TUCK
from seti.v1.events_pb2 import CARD_SOURCE_PLAY, DISCARD_REASON_CORNER, DiscardReason
from seti.v1.state_pb2 import (
    PROMPT_KIND_CORNER,
    PROMPT_KIND_DISCARD,
    PROMPT_KIND_SHOW_CARD,
    PROMPT_KIND_TAKE_CARD,
    PROMPT_KIND_TUCK,
)
from seti_engine.card import CARDS, Card
from seti_engine.game import Game
from seti_engine.rules import deck
from seti_engine.rules.resources import Gain, gain, gain_corner
from seti_engine.script import Decision, Do, Effect
from seti_engine.wire import by_card

_TAKE = by_card("take_card")
_TUCK = by_card("tuck")
_DISCARD = by_card("discard")
_SHOW = by_card("show_card")
CHOOSE = by_card("choose_card")


class AnyCard(Decision):
    kind = EFFECT_KIND_GAIN
    prompt = PROMPT_KIND_TAKE_CARD
    text = "any card"

    def must_ask(self, game: Game) -> bool:
        return len(game.table.row) > 1

    def choices(self, game: Game) -> list[bytes]:
        return deck.any_card_options(game, _TAKE)

    def choose(self, game: Game, action: Action) -> None:
        deck.take_any_card(game, action.take_card.card)


class AnyCardAndItsCorner(AnyCard):
    text = "any card; show it, gain its corner and keep it"

    def choose(self, game: Game, action: Action) -> None:
        card = deck.take_any_card(game, action.take_card.card)
        deck.show(game, card)
        gain_corner(game, card)


def _tuck(game: Game, card: int) -> None:
    game.player.tucked.append(card)
    game.tell("card_tucked", card=card)
    gain(game, CARDS[card].income, 1)


class Tuck(Decision):
    kind = EFFECT_KIND_TUCK
    prompt = PROMPT_KIND_TUCK
    text = "you may tuck a card as income"
    volatile = True

    def __init__(self, *, optional: bool = True) -> None:
        self.optional = optional

    def choices(self, game: Game) -> list[bytes]:
        return [_TUCK[card] for card in game.hand[:]]

    def choose(self, game: Game, action: Action) -> None:
        deck.remove_from_hand(game, action.tuck.card)
        _tuck(game, action.tuck.card)


class TuckThisCard(Decision):
    kind = EFFECT_KIND_TUCK
    prompt = PROMPT_KIND_TUCK

    def __init__(self, *, optional: bool) -> None:
        self.optional = optional
        self.text = f"{'you may ' if optional else ''}tuck this card as income"

    def choices(self, game: Game) -> list[bytes]:
        return [_TUCK[game.step.card]]

    def choose(self, game: Game, action: Action) -> None:
        game.table.in_play.remove(game.step.card)
        _tuck(game, game.step.card)


class TakeThisCardBack(Effect):
    text = "take this card back into your hand"

    def run(self, game: Game) -> None:
        game.table.in_play.remove(game.step.card)
        deck.gain_openly(game, game.step.card, CARD_SOURCE_PLAY)


class Discard(Decision):
    """Discard one card, or with `down_to` as many as it takes."""

    prompt = PROMPT_KIND_DISCARD

    def __init__(self, reason: DiscardReason.ValueType, down_to: int = 0) -> None:
        self._reason = reason
        self._down_to = down_to

    def choices(self, game: Game) -> list[bytes]:
        if game.player.hand_size <= self._down_to:
            return []
        return [_DISCARD[card] for card in game.hand[:]]

    def choose(self, game: Game, action: Action) -> None:
        deck.discard_from_hand(game, action.discard.card, self._reason)
        if self._down_to:
            game.again()


class ShowCards(Decision):
    prompt = PROMPT_KIND_SHOW_CARD
    optional = True
    volatile = True

    def __init__(self, which: str, fits: Callable[[Card], bool], each: Gain) -> None:
        self.fits = fits
        self.each = each
        self.text = f"show any cards from your hand {which}, and gain {each.text} for each"

    def must_ask(self, game: Game) -> bool:
        # Not asking would tell the others that no card of the hand fits.
        return any(card not in game.step.cards for card in game.hand)

    def choices(self, game: Game) -> list[bytes]:
        unshown = (card for card in game.hand if card not in game.step.cards)
        return [_SHOW[card] for card in unshown if self.fits(CARDS[card])]

    def choose(self, game: Game, action: Action) -> None:
        game.step.cards.append(action.show_card.card)
        deck.show(game, action.show_card.card)
        self.each.run(game)
        # Otherwise shown cards could be exchanged for more cards to show.
        game.step.locked = True
        game.again()

    def skip(self, game: Game) -> None:
        game.step.locked = False


class DiscardRowForCorners(Decision):
    prompt = PROMPT_KIND_CORNER
    text = "discard the whole row, and gain each card's corner"

    def operations(self) -> Sequence[Effect]:
        return (Do(self._discard_row), self, Do(deck.refill_row))

    @staticmethod
    def _discard_row(game: Game) -> None:
        game.step.cards.extend(game.table.row)
        del game.table.row[:]
        for card in game.step.cards:
            deck.discard(game, card, DISCARD_REASON_CORNER)

    def choices(self, game: Game) -> list[bytes]:
        return [CHOOSE[card] for card in game.step.cards[:]]

    def choose(self, game: Game, action: Action) -> None:
        game.step.cards.remove(action.choose_card.card)
        gain_corner(game, action.choose_card.card)
        game.again()


class TakeWholeRow(Effect):
    text = "take the whole row into your hand"

    def run(self, game: Game) -> None:
        for card in game.table.row:
            deck.gain_openly(game, card)
        del game.table.row[:]
        deck.refill_row(game)
