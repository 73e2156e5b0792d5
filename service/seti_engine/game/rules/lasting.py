"""Effects that bear on moving for the rest of the turn."""

from typing import Final

from .. import causes
from .. import enums as e
from ..core import Context, Effect, Quantity
from ..pieces import EARTH, is_other_planet
from ..state import TurnEffect, each, replace
from .resources import Move, gain_all


class ThisTurn(Effect):
    """The turn keeps only the card's number, by which the declaration is found again."""

    def __init__(
        self, kind: e.LastingKind, *gains: Quantity, body: e.Body = e.BODY_UNSPECIFIED
    ) -> None:
        self.kind: Final = kind
        self.gains: Final = list(gains)
        self.body: Final = body

    def run(self, game: Context) -> None:
        game.turn.effects.append(TurnEffect(card=game.step.card))

    def pays_for(self, body: e.Body, within_ring: bool, paid: list[e.Body]) -> bool:
        if self.kind == e.LASTING_KIND_FIRST_VISIT:
            return body == self.body and not paid
        if self.kind == e.LASTING_KIND_EACH_PLANET:
            return (body == EARTH or is_other_planet(body)) and body not in paid
        return self.kind == e.LASTING_KIND_MOVE_WITHIN_RING and within_ring and not paid


def declared_by(game: Context, card: int) -> ThisTurn:
    for effect in game.cards[card].play:
        if isinstance(effect, ThisTurn):
            return effect
    raise AssertionError("only a card with a lasting effect joins the turn's")


def card_in_effect(game: Context, kind: e.LastingKind) -> int:
    """The card that gives the acting seat an effect of that kind now, or zero."""
    turn = game.turn
    if turn.effects and turn.seat == game.seat:
        for effect in each(turn.effects):
            if declared_by(game, effect.card).kind == kind:
                return effect.card
    return 0


def reward_visit(game: Context, body: e.Body, within_ring: bool) -> None:
    effects = game.turn.effects
    if not effects or game.turn.seat != game.seat:
        return
    for index in range(len(effects)):
        card, paid = effects[index].card, list(effects[index].visited)
        rule = declared_by(game, card)
        if rule.pays_for(body, within_ring, paid):
            replace(effects, index, TurnEffect(card=card, visited=[*paid, body]))
            gain_all(game, rule.gains, causes.CARD[card])


def FirstVisit(body: e.Body, *gains: Quantity) -> ThisTurn:
    return ThisTurn(e.LASTING_KIND_FIRST_VISIT, *gains, body=body)


def EachPlanetVisited(*gains: Quantity) -> ThisTurn:
    return ThisTurn(e.LASTING_KIND_EACH_PLANET, *gains)


def FirstMoveWithinRing(*gains: Quantity) -> ThisTurn:
    return ThisTurn(e.LASTING_KIND_MOVE_WITHIN_RING, *gains)


def FreeAsteroids() -> ThisTurn:
    return ThisTurn(e.LASTING_KIND_FREE_ASTEROIDS)


def NoPublicityForMoving() -> ThisTurn:
    return ThisTurn(e.LASTING_KIND_NO_PUBLICITY)


def Slingshot() -> ThisTurn:
    return ThisTurn(e.LASTING_KIND_INSTEAD_OF_PUBLICITY, Move(1))
