"""Effects that bear on moving for the rest of the turn."""

from functools import cache

from seti.v1.state_pb2 import TurnEffect
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.pieces import EARTH, OTHER_PLANETS, Body, body_name
from seti_engine.rules.resources import Gain, Move, Publicity, gain
from seti_engine.script import Effect, instruction


class ThisTurn(Effect):
    """The turn keeps only the card's number, by which the declaration is found again."""

    frees_asteroids = False
    stops_publicity = False
    trades_publicity = False
    gains: tuple[Gain, ...] = ()

    def run(self, game: Game) -> None:
        game.turn.effects.add(card=game.step.card)

    def pays_for(self, body: Body, within_ring: bool, paid: list[Body]) -> bool:
        return False

    def visit(self, game: Game, effect: TurnEffect, body: Body, within_ring: bool) -> None:
        if self.pays_for(body, within_ring, effect.visited[:]):
            effect.visited.append(body)
            for each in self.gains:
                gain(game, each.resource, each.count, "cards")


def lasting_effects(game: Game) -> list[tuple[ThisTurn, TurnEffect]]:
    turn = game.turn
    if not turn.effects or turn.seat != game.seat:
        return []
    return [(_declared_by(effect.card), effect) for effect in turn.effects]


@cache
def _declared_by(card: int) -> ThisTurn:
    return next(effect for effect in CARDS[card].play if isinstance(effect, ThisTurn))


class FirstVisit(ThisTurn):
    def __init__(self, body: Body, *gains: Gain) -> None:
        self.body = body
        self.gains = gains
        self.text = f"the first time you visit {body_name(body)} this turn, {instruction(gains)}"

    def pays_for(self, body: Body, within_ring: bool, paid: list[Body]) -> bool:
        return body == self.body and not paid


class EachPlanetVisited(ThisTurn):
    def __init__(self, *gains: Gain) -> None:
        self.gains = gains
        self.text = f"{instruction(gains)} for each different planet you visit this turn, Earth too"

    def pays_for(self, body: Body, within_ring: bool, paid: list[Body]) -> bool:
        return (body == EARTH or body in OTHER_PLANETS) and body not in paid


class FirstMoveWithinRing(ThisTurn):
    def __init__(self, *gains: Gain) -> None:
        self.gains = gains
        self.text = f"the first time you move within a ring this turn, {instruction(gains)}"

    def pays_for(self, body: Body, within_ring: bool, paid: list[Body]) -> bool:
        return within_ring and not paid


class FreeAsteroids(ThisTurn):
    text = "this turn, leaving asteroids costs nothing extra"
    frees_asteroids = True


class NoPublicityForMoving(ThisTurn):
    text = "this turn, visits give you no publicity"
    stops_publicity = True


class Slingshot(ThisTurn):
    text = (
        "this turn, at each visit to a planet other than Earth, "
        "you may gain 1 move in place of its publicity"
    )
    trades_publicity = True
    accepted = (Move(1),)
    declined = (Publicity(1),)
