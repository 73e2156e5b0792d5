"""Passing, and income."""

from collections.abc import Sequence
from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Quantity, Script, procedure
from ..decisions import Decision, Do
from ..rules import deck
from ..rules.hand import Discard, options_for
from ..rules.resources import Credits, Energy, RandomCards, gain
from ..rules.techs import Rotation
from ..state import CardPile, each, replace

ROUNDS: Final = 5
HAND_LIMIT: Final = 4
BASE_INCOME: Final[list[Quantity]] = [Credits(3), Energy(2), RandomCards(1)]
_BASE_COUNTS: Final = {base.resource: base.count for base in BASE_INCOME}


def start_passing(game: Context, script: Script) -> None:
    game.player.passed = True
    if game.recording:
        game.events.append(events.passed(game.seat))
    game.locked = True
    game.push(script)


def income_of(game: Context) -> dict[e.Resource, int]:
    if game.seat == game.rival:
        return {}
    income = _BASE_COUNTS.copy()
    for card in each(game.player.tucked):
        resource = game.cards[card].income
        income[resource] = income.get(resource, 0) + 1
    return income


def take_income(game: Context) -> None:
    if game.recording:
        game.events.append(events.income_taken(game.seat))
    for resource, count in income_of(game).items():
        gain(game, resource, count, causes.INCOME)


class _FirstPassRotation(Rotation):
    """Passing has a place for its rotation on each side of the card. The rules choose one."""

    def __init__(self, after_card: bool) -> None:
        self._after_card: Final = after_card

    def applies(self, game: Context) -> bool:
        if game.table.rules.income_on_pass != self._after_card:
            return False
        passed = 0
        for player in each(game.players):
            passed += player.passed
        return passed == 1


class IncomeAtOnce(Effect):
    def applies(self, game: Context) -> bool:
        return game.table.rules.income_on_pass and game.table.round < ROUNDS

    def run(self, game: Context) -> None:
        if self.applies(game):
            take_income(game)


def _pick_up_stack(game: Context) -> None:
    if game.table.round < ROUNDS:
        game.revealed = True
        deck.set_offer(game, [*game.state.hidden.round_stacks[game.table.round - 1].cards[:]])
        _set_stack(game, [])


def _set_stack(game: Context, cards: list[int]) -> None:
    replace(game.state.hidden.round_stacks, game.table.round - 1, CardPile(cards=cards))
    game.table.round_stack_sizes[game.table.round - 1] = len(cards)


def put_stack_back(game: Context, cards: list[int]) -> None:
    """A single card is discarded instead (PASS-1)."""
    if len(cards) == 1:
        card = cards.pop()
        deck.put_away(game, card)
        if game.recording:
            game.events.append(events.card_discarded(None, card, e.DISCARD_REASON_LEFT_OVER))
    _set_stack(game, cards)


class KeepCard(Decision):
    prompt = e.PROMPT_KIND_KEEP_CARD

    def operations(self) -> Sequence[Effect]:
        return (Do(_pick_up_stack), self)

    def applies(self, game: Context) -> bool:
        return game.table.round < ROUNDS

    def must_ask(self, game: Context) -> bool:
        return game.player.offer_size > 1

    def choices(self, game: Context) -> list[Option]:
        return options_for(game.secrets().offer, game.actions.keep_card)

    def choose(self, game: Context, option: Option) -> None:
        rest = game.secrets().offer[:]
        rest.remove(option.card)
        deck.set_offer(game, [])
        deck.gain_secretly(game, option.card, e.CARD_SOURCE_ROUND_STACK, causes.PASS)
        put_stack_back(game, rest)


PASSING: Final = procedure(
    e.PROCEDURE_PASS,
    causes.PASS,
    Discard(e.DISCARD_REASON_HAND_LIMIT, down_to=HAND_LIMIT),
    _FirstPassRotation(after_card=False),
    KeepCard(),
    _FirstPassRotation(after_card=True),
    IncomeAtOnce(),
)
