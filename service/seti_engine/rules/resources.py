"""Gaining and paying."""

from typing import ClassVar

from seti.v1.catalog_pb2 import EFFECT_KIND_GAIN
from seti.v1.state_pb2 import Player
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.pieces import (
    CARD,
    CREDIT,
    DATA,
    ENERGY,
    EXOFOSSIL,
    MOVE,
    POINT,
    PUBLICITY,
    Resource,
    amount_text,
)
from seti_engine.rules.deck import draw
from seti_engine.script import Effect, Script, Source
from seti_engine.wire import events

MAX_PUBLICITY = 10
MAX_DATA = 6
_FIELDS = {
    CREDIT: "credits",
    ENERGY: "energy",
    PUBLICITY: "publicity",
    DATA: "data",
    EXOFOSSIL: "exofossils",
}
_GAINED = events("gained", "resource", "count")
_PAID = events("paid", "resource", "count")


def gain(game: Game, resource: Resource, count: int, source: Source | None = None) -> None:
    player = game.player
    if resource == CREDIT:
        player.credits += count
    elif resource == ENERGY:
        player.energy += count
    elif resource == PUBLICITY:
        count = min(count, MAX_PUBLICITY - player.publicity)
        player.publicity += count
    elif resource == DATA:
        count = min(count, MAX_DATA - player.data)
        player.data += count
    elif resource == POINT:
        add_points(player, count, source or game.source)
    elif resource == MOVE:
        # Nothing in the game gives movement outside its owner's turn (MOVE-4).
        game.turn.move_points += count
    elif resource == EXOFOSSIL:
        player.exofossils += count
    else:
        draw(game, count)
        return
    if count:
        game.events.append(_GAINED(game.seat, resource, count))


def add_points(player: Player, count: int, source: Source) -> None:
    player.score += count
    points = player.points
    setattr(points, source, getattr(points, source) + count)


def held(player: Player, resource: Resource) -> int:
    count: int = getattr(player, _FIELDS[resource])
    return count


def pay(game: Game, resource: Resource, count: int) -> None:
    if count:
        player, field = game.player, _FIELDS[resource]
        setattr(player, field, getattr(player, field) - count)
        game.events.append(_PAID(game.seat, resource, count))


def reward(game: Game, script: Script, card: int = 0) -> None:
    """Give the acting seat a reward: now if it is only gains, and otherwise as the next step."""
    if script.gains is None:
        game.push(script, card)
        return
    for resource, count in script.gains:
        gain(game, resource, count, script.source)


def gain_corner(game: Game, number: int) -> None:
    card = CARDS[number]
    if card.corner_points:
        gain(game, POINT, card.corner_points, "cards")
    gain(game, card.corner.resource, card.corner.count)


class Gain(Effect):
    """So many of a resource: an effect that gives them, or a cost."""

    kind = EFFECT_KIND_GAIN
    resource: ClassVar[Resource]

    def __init__(self, count: int) -> None:
        self.count = count
        self.gain = (self.resource, count)
        self.text = amount_text(self.resource, count)

    def run(self, game: Game) -> None:
        gain(game, self.resource, self.count)

    def affordable(self, game: Game) -> bool:
        return held(game.player, self.resource) >= self.count

    def pay(self, game: Game) -> None:
        pay(game, self.resource, self.count)


class Credits(Gain):
    resource = CREDIT


class Energy(Gain):
    resource = ENERGY


class Publicity(Gain):
    resource = PUBLICITY


class Data(Gain):
    resource = DATA


class Points(Gain):
    resource = POINT


class Move(Gain):
    resource = MOVE


class Exofossils(Gain):
    resource = EXOFOSSIL


class RandomCards(Gain):
    resource = CARD
