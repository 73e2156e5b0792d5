"""Passing, and income."""

from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import (
    CARD_SOURCE_ROUND_STACK,
    DISCARD_REASON_HAND_LIMIT,
    DISCARD_REASON_LEFT_OVER,
)
from seti.v1.state_pb2 import PROMPT_KIND_KEEP_CARD
from seti.v1.steps_pb2 import PROCEDURE_PASS
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.rules import deck
from seti_engine.rules.hand import Discard
from seti_engine.rules.resources import Credits, Energy, RandomCards, gain
from seti_engine.rules.rotation import rotate
from seti_engine.script import Decision, Do, procedure
from seti_engine.wire import by_card

ROUNDS = 5
HAND_LIMIT = 4
BASE_INCOME = (Credits(3), Energy(2), RandomCards(1))
_KEEP = by_card("keep_card")


def take_income(game: Game) -> None:
    income = {each.resource: each.count for each in BASE_INCOME}
    for card in game.player.tucked[:]:
        resource = CARDS[card].income
        income[resource] = income.get(resource, 0) + 1
    game.tell("income_taken")
    for resource, count in income.items():
        gain(game, resource, count)


def _rotate_if_first(game: Game) -> None:
    if sum(player.passed for player in game.players[:]) == 1:
        rotate(game)


def _rotate_before_card(game: Game) -> None:
    if not game.table.rules.income_on_pass:
        _rotate_if_first(game)


def _rotate_after_card(game: Game) -> None:
    if game.table.rules.income_on_pass:
        _rotate_if_first(game)


def _income_at_once(game: Game) -> None:
    if game.table.rules.income_on_pass and game.table.round < ROUNDS:
        take_income(game)


def _pick_up_stack(game: Game) -> None:
    if game.table.round < ROUNDS:
        deck.set_offer(game, game.state.hidden.round_stacks[game.table.round - 1].cards[:])
        _set_stack(game, [])


def _set_stack(game: Game, cards: list[int]) -> None:
    game.state.hidden.round_stacks[game.table.round - 1].cards[:] = cards
    game.table.round_stack_sizes[game.table.round - 1] = len(cards)


class _KeepCard(Decision):
    prompt = PROMPT_KIND_KEEP_CARD

    def choices(self, game: Game) -> list[bytes]:
        return [_KEEP[card] for card in game.secrets.offer[:]]

    def choose(self, game: Game, action: Action) -> None:
        rest = game.secrets.offer[:]
        rest.remove(action.keep_card.card)
        deck.set_offer(game, [])
        deck.gain_secretly(game, action.keep_card.card, CARD_SOURCE_ROUND_STACK)
        if len(rest) > 1:
            _set_stack(game, rest)
        else:
            deck.put_away(game, rest[0])
            game.announce("card_discarded", card=rest[0], reason=DISCARD_REASON_LEFT_OVER)


PASSING = procedure(
    PROCEDURE_PASS,
    Discard(DISCARD_REASON_HAND_LIMIT, down_to=HAND_LIMIT),
    Do(_rotate_before_card),
    Do(_pick_up_stack),
    _KeepCard(),
    Do(_rotate_after_card),
    Do(_income_at_once),
)
