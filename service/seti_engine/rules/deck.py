"""Moving cards between the deck, the row, hands and the discards."""

from bisect import insort
from collections.abc import Sequence

from seti.v1.events_pb2 import (
    AUDIENCE_OTHERS,
    AUDIENCE_SEAT,
    CARD_SOURCE_DECK,
    CARD_SOURCE_FACE_UP,
    CardSource,
    DiscardReason,
)
from seti_engine.card import CARDS, ET
from seti_engine.chance import Chance
from seti_engine.game import Game
from seti_engine.wire import events

ROW_SIZE = 3
TOP_OF_DECK = 0
_GAINED = events("card_gained", "card", "source", "species")
_GAINED_SECRETLY = events("card_gained", "card", "source", "species", audience=AUDIENCE_SEAT)
_GAINED_UNSEEN = events("card_gained", "source", "species", audience=AUDIENCE_OTHERS)
_DISCARDED = events("card_discarded", "card", "reason")
_TURNED_UP = events("card_turned_up", "card")


def top_card(game: Game) -> int:
    """Take the deck's top card, rebuilding the deck if need be. Zero if there is none (CARD-2)."""
    table, hidden = game.table, game.state.hidden
    if not table.deck_size:
        if not table.discards:
            return 0
        hidden.reshuffles += 1
        hidden.deck.extend(
            Chance(hidden.secret, "deck", hidden.reshuffles).shuffled(table.discards)
        )
        table.deck_size = len(table.discards)
        del table.discards[:]
        game.announce("deck_rebuilt")
    table.deck_size -= 1
    return hidden.deck.pop()


def can_draw(game: Game) -> bool:
    return game.table.deck_size > 0 or bool(game.table.discards)


def draw(game: Game, count: int) -> None:
    for _ in range(count):
        if card := top_card(game):
            gain_secretly(game, card)


def add_to_hand(game: Game, card: int) -> None:
    insort(game.hand, card)
    game.player.hand_size += 1
    if card > ET:
        insort(game.player.alien_backs, CARDS[card].species)


def gain_secretly(game: Game, card: int, source: CardSource.ValueType = CARD_SOURCE_DECK) -> None:
    add_to_hand(game, card)
    seat, species = game.seat, CARDS[card].species
    game.events.append(_GAINED_SECRETLY(seat, card, source, species))
    game.events.append(_GAINED_UNSEEN(seat, source, species))


def gain_openly(game: Game, card: int, source: CardSource.ValueType = CARD_SOURCE_FACE_UP) -> None:
    add_to_hand(game, card)
    insort(game.player.known_cards, card)
    game.events.append(_GAINED(game.seat, card, source, CARDS[card].species))


def show(game: Game, card: int) -> None:
    if card not in game.player.known_cards:
        insort(game.player.known_cards, card)
    game.tell("card_shown", card=card)


def remove_from_hand(game: Game, card: int) -> None:
    player = game.player
    game.hand.remove(card)
    player.hand_size -= 1
    if card in (known := player.known_cards)[:]:
        known.remove(card)
    if card > ET:
        player.alien_backs.remove(CARDS[card].species)


def put_away(game: Game, card: int) -> None:
    """Put a card on its discard pile. An alien card's is out of the game (ALIEN-5)."""
    if card > ET:
        species = CARDS[card].species
        next(each for each in game.table.aliens if each.species == species).discards.append(card)
    else:
        game.table.discards.append(card)


def discard(game: Game, card: int, reason: DiscardReason.ValueType) -> None:
    put_away(game, card)
    game.events.append(_DISCARDED(game.seat, card, reason))


def discard_from_hand(game: Game, card: int, reason: DiscardReason.ValueType) -> None:
    remove_from_hand(game, card)
    discard(game, card, reason)


def any_card_options(game: Game, taking: Sequence[bytes]) -> list[bytes]:
    options = []
    for card in game.table.row[:]:
        options.append(taking[card])
    if can_draw(game):
        options.append(taking[TOP_OF_DECK])
    return options


def take_any_card(game: Game, card: int) -> int:
    """Take a card of the row, which is replaced at once, or the top of the deck. Returns it."""
    if card == TOP_OF_DECK:
        card = top_card(game)
        gain_secretly(game, card)
        return card
    gain_openly(game, card)
    row = game.table.row
    place = row[:].index(card)
    if replacement := top_card(game):
        row[place] = replacement
        game.events.append(_TURNED_UP(None, replacement))
    else:
        del row[place]
    return card


def refill_row(game: Game) -> None:
    row = game.table.row
    while len(row) < ROW_SIZE and (card := top_card(game)):
        row.append(card)
        game.events.append(_TURNED_UP(None, card))


def set_offer(game: Game, cards: list[int]) -> None:
    """Set the cards that the acting seat chooses from, unseen by the others."""
    game.secrets.offer[:] = sorted(cards)
    game.player.offer_size = len(cards)
