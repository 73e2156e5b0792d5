"""The rival's main action: a card of its deck, or its pass."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..chance import Chance
from ..core import Context, Script, procedure
from ..decisions import Do
from ..pieces import PLAYER
from ..rules.deck import discard
from ..rules.rotation import rotate
from ..state import each
from ..turns import passing
from .action_cards import ACTION_CARDS, OF_SPECIES
from .actions import ActionCard, SwapForSpecies
from .board import RESOURCE_PROGRESS, advance

ACTIONS: Final = [
    Script(e.SCRIPT_KIND_RIVAL_ACTION, card.number, [action], causes.RIVAL_CARD, place)
    for card in ACTION_CARDS.values()
    for place, action in enumerate(card.actions, 1)
    if not isinstance(action, SwapForSpecies)
]


def take_turn(game: Context) -> None:
    solo = game.table.solo
    if not solo.deck_size:
        passing.start_passing(game, PASSING)
        return
    card = game.state.hidden.solo.deck.pop()
    game.revealed = True
    solo.deck_size -= 1
    if solo.new_cards:
        solo.new_cards -= 1
    elif card in each(solo.known_cards):
        solo.known_cards.remove(card)
    _play(game, ACTION_CARDS[card], 0)


def _play(game: Context, card: ActionCard, replaces: int) -> None:
    solo = game.table.solo
    if game.recording:
        game.events.append(events.rival_card_revealed(game.seat, card.number, replaces))
    place, kind = 0, e.RIVAL_ACTION_KIND_UNSPECIFIED
    for number, action in enumerate(card.actions, 1):
        if not action.is_possible(game):
            continue
        if isinstance(action, SwapForSpecies):
            _play(game, OF_SPECIES[action.discovered(game)], card.number)
            return
        place, kind = number, action.kind
        game.push(game.find(e.SCRIPT_KIND_RIVAL_ACTION, card.number, place))
        break
    solo.played.append(card.number)
    solo.last_card, solo.last_action, solo.arrow = card.number, place, card.arrow
    if game.recording:
        game.events.append(events.rival_acted(game.seat, card.number, place, kind))


def shuffle_deck(game: Context, known: list[int], unseen: list[int], passes: int) -> None:
    """Make a new deck. The old one is empty."""
    solo, hidden, cards = game.table.solo, game.state.hidden, sorted(known)
    hidden.solo.deck.extend(Chance(hidden.secret, "solo/deck", passes).shuffled(cards + unseen))
    solo.known_cards.extend(cards)
    solo.deck_size = len(cards) + len(unseen)


def _pass(game: Context) -> None:
    table = game.table
    shuffle_deck(game, each(table.solo.played), [], table.round)
    table.solo.played.clear()
    if table.round < passing.ROUNDS:
        game.revealed = True
        cards = list(game.state.hidden.round_stacks[table.round - 1].cards)
        discard(game, cards.pop(), e.DISCARD_REASON_LEFT_OVER)
        advance(game, RESOURCE_PROGRESS, causes.PASS)
        passing.put_stack_back(game, cards)
    if not game.players[PLAYER].passed:
        rotate(game)


PASSING: Final = procedure(e.PROCEDURE_RIVAL_PASS, causes.PASS, Do(_pass))
