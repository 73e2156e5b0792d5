"""Moving cards between the deck, the row, hands and the discards."""

from bisect import insort
from typing import Final

from .. import enums as e
from .. import events
from ..actions import TOP_OF_DECK, Option
from ..causes import Cause
from ..chance import Chance
from ..core import Context
from ..pieces import ET
from ..state import each

ROW_SIZE: Final = 3


def top_card(game: Context) -> int:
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
        table.discards.clear()
        if game.recording:
            game.events.append(events.deck_rebuilt())
    game.revealed = True
    table.deck_size -= 1
    return hidden.deck.pop()


def can_draw(game: Context) -> bool:
    return game.table.deck_size > 0 or bool(game.table.discards)


def draw(game: Context, count: int, cause: Cause) -> None:
    for _ in range(count):
        if card := top_card(game):
            gain_secretly(game, card, e.CARD_SOURCE_DECK, cause)


def add_to_hand(game: Context, card: int) -> None:
    insort(game.hand, card)
    game.player.hand_size += 1
    if card > ET:
        insort(game.player.alien_backs, game.cards[card].species)


def gain_secretly(game: Context, card: int, source: e.CardSource, cause: Cause) -> None:
    add_to_hand(game, card)
    if game.recording:
        tell_secret_gain(game, card, source, game.cards[card].species, cause)


def tell_secret_gain(
    game: Context, card: int, source: e.CardSource, species: e.Species, cause: Cause
) -> None:
    seat = game.seat
    game.events.append(events.card_gained(seat, e.AUDIENCE_SEAT, card, source, species, cause))
    game.events.append(events.card_gained(seat, e.AUDIENCE_OTHERS, 0, source, species, cause))


def gain_openly(game: Context, card: int, source: e.CardSource, cause: Cause) -> None:
    add_to_hand(game, card)
    insort(game.player.known_cards, card)
    if game.recording:
        everyone, species = e.AUDIENCE_UNSPECIFIED, game.cards[card].species
        game.events.append(events.card_gained(game.seat, everyone, card, source, species, cause))


def show(game: Context, card: int) -> None:
    if card not in game.player.known_cards:
        insort(game.player.known_cards, card)
    if game.recording:
        game.events.append(events.card_shown(game.seat, card))


def remove_from_hand(game: Context, card: int) -> None:
    player = game.player
    game.hand.remove(card)
    player.hand_size -= 1
    known = player.known_cards
    if known and card in each(known):
        known.remove(card)
    if card > ET:
        player.alien_backs.remove(game.cards[card].species)


def put_away(game: Context, card: int) -> None:
    """Put a card on its discard pile. An alien card's is out of the game (ALIEN-5)."""
    if card < ET:
        game.table.discards.append(card)
        return
    for alien in each(game.table.aliens):
        if alien.species == game.cards[card].species:
            alien.discards.append(card)


def discard(game: Context, card: int, reason: e.DiscardReason) -> None:
    put_away(game, card)
    if game.recording:
        game.events.append(events.card_discarded(game.seat, card, reason))


def discard_from_hand(game: Context, card: int, reason: e.DiscardReason) -> None:
    remove_from_hand(game, card)
    discard(game, card, reason)


def add_any_card_options(game: Context, by_card: list[Option], options: list[Option]) -> None:
    for card in each(game.table.row):
        options.append(by_card[card])
    if can_draw(game):
        options.append(by_card[TOP_OF_DECK])


def take_any_card(game: Context, card: int, cause: Cause) -> int:
    """Take a card of the row, which is replaced at once, or the top of the deck. Returns it."""
    if card == TOP_OF_DECK:
        card = top_card(game)
        gain_secretly(game, card, e.CARD_SOURCE_DECK, cause)
        return card
    gain_openly(game, card, e.CARD_SOURCE_FACE_UP, cause)
    row = game.table.row
    place = each(row).index(card)
    if replacement := top_card(game):
        row[place] = replacement
        if game.recording:
            game.events.append(events.card_turned_up(replacement))
    else:
        remove_from_row(game, card)
    return card


def remove_from_row(game: Context, card: int) -> None:
    """In a solo game left and right matter, so the card's place is kept open (SOLO-6)."""
    row = game.table.row
    if game.solo is not None:
        gaps = game.table.solo.row_gaps
        places = [place for place in range(ROW_SIZE) if place not in gaps]
        insort(gaps, places[each(row).index(card)])
    row.remove(card)


def refill_row(game: Context) -> None:
    row = game.table.row
    while len(row) < ROW_SIZE and (card := top_card(game)):
        if game.solo is not None and game.table.solo.row_gaps:
            row.insert(game.table.solo.row_gaps.pop(0), card)
        else:
            row.append(card)
        if game.recording:
            game.events.append(events.card_turned_up(card))


def set_offer(game: Context, cards: list[int]) -> None:
    """Set the cards that the acting seat chooses from, unseen by the others."""
    offer = game.secrets().offer
    offer.clear()
    offer.extend(sorted(cards))
    game.player.offer_size = len(cards)
