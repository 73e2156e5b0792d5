"""Gaining and paying."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..causes import Cause
from ..core import Context, Quantity, Script
from ..state import Player
from .deck import draw

MAX_PUBLICITY: Final = 10
MAX_DATA: Final = 6


def gain(game: Context, resource: e.Resource, count: int, cause: Cause) -> None:
    player, solo = game.player, game.solo
    if solo is not None and solo.replaces_gain(game, resource, count, cause):
        return
    if resource == e.RESOURCE_CREDIT:
        player.credits += count
    elif resource == e.RESOURCE_ENERGY:
        player.energy += count
    elif resource == e.RESOURCE_PUBLICITY:
        count = min(count, MAX_PUBLICITY - player.publicity)
        player.publicity += count
    elif resource == e.RESOURCE_DATA:
        count = min(count, MAX_DATA - player.data)
        player.data += count
    elif resource == e.RESOURCE_MOVE:
        # Nothing in the game gives movement outside its owner's turn (MOVE-4).
        game.turn.move_points += count
    elif resource == e.RESOURCE_POINT:
        add_points(player, count, cause.source)
    elif resource == e.RESOURCE_EXOFOSSIL:
        player.exofossils += count
    else:
        draw(game, count, cause)
        return
    if game.recording and count:
        game.events.append(events.gained(game.seat, resource, count, cause))
    if solo is not None:
        solo.after_gain(game)


def add_points(player: Player, count: int, source: str) -> None:
    """`source` is a field of the Points message."""
    player.score += count
    points = player.points
    setattr(points, source, getattr(points, source) + count)


def held(player: Player, resource: e.Resource) -> int:
    if resource == e.RESOURCE_CREDIT:
        return player.credits
    if resource == e.RESOURCE_ENERGY:
        return player.energy
    if resource == e.RESOURCE_PUBLICITY:
        return player.publicity
    if resource == e.RESOURCE_DATA:
        return player.data
    return player.score if resource == e.RESOURCE_POINT else player.exofossils


def can_pay(game: Context, cost: Quantity) -> bool:
    return held(game.player, cost.resource) >= cost.count


def pay(game: Context, resource: e.Resource, count: int, cause: Cause) -> None:
    if not count:
        return
    player = game.player
    if resource == e.RESOURCE_CREDIT:
        player.credits -= count
    elif resource == e.RESOURCE_ENERGY:
        player.energy -= count
    elif resource == e.RESOURCE_PUBLICITY:
        player.publicity -= count
    elif resource == e.RESOURCE_DATA:
        player.data -= count
    else:
        player.exofossils -= count
    if game.recording:
        game.events.append(events.paid(game.seat, resource, count, cause))


def reward(game: Context, script: Script, card: int = 0) -> None:
    """Give the acting seat a reward: now if it is only gains, and otherwise as the next step."""
    if script.needs_step:
        game.push(script, card)
    else:
        gain_all(game, script.gains, script.cause or causes.NONE)


def gain_all(game: Context, gains: list[Quantity], cause: Cause) -> None:
    for each in gains:
        gain(game, each.resource, each.count, cause)


def gain_corner(game: Context, number: int) -> None:
    card, cause = game.cards[number], causes.CORNER[number]
    if card.corner_points:
        gain(game, e.RESOURCE_POINT, card.corner_points, cause)
    gain(game, card.corner.resource, card.corner.count, cause)


def gain_income_of(game: Context, card: int) -> None:
    gain(game, game.cards[card].income, 1, causes.CARD_INCOME[card])


def lose_expiring_moves(game: Context) -> None:
    turn = game.turn
    if turn.expiring_move_points:
        turn.move_points -= turn.expiring_move_points
        turn.expiring_move_points = 0


class Gain(Quantity):
    def run(self, game: Context) -> None:
        gain(game, self.resource, self.count, game.cause())


class MoveFirst(Gain):
    """Movement that a card prints before a signal or a landing, and that ends with it (MOVE-4)."""

    def __init__(self, count: int) -> None:
        super().__init__(e.RESOURCE_MOVE, count)

    def run(self, game: Context) -> None:
        super().run(game)
        if game.ruleset.card_moves_expire:
            game.turn.expiring_move_points += self.count


def Credits(count: int) -> Gain:
    return Gain(e.RESOURCE_CREDIT, count)


def Energy(count: int) -> Gain:
    return Gain(e.RESOURCE_ENERGY, count)


def Publicity(count: int) -> Gain:
    return Gain(e.RESOURCE_PUBLICITY, count)


def Data(count: int) -> Gain:
    return Gain(e.RESOURCE_DATA, count)


def Points(count: int) -> Gain:
    return Gain(e.RESOURCE_POINT, count)


def Move(count: int) -> Gain:
    return Gain(e.RESOURCE_MOVE, count)


def Exofossils(count: int) -> Gain:
    return Gain(e.RESOURCE_EXOFOSSIL, count)


def RandomCards(count: int) -> Gain:
    return Gain(e.RESOURCE_CARD, count)
