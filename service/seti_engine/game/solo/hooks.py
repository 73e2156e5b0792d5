"""What the shared rules call in a solo game."""

from .. import enums as e
from ..causes import Cause
from ..core import Context, SoloHooks
from ..pieces import PLAYER, RIVAL
from . import board, objectives


class Hooks(SoloHooks):
    def replaces_gain(self, game: Context, resource: e.Resource, count: int, cause: Cause) -> bool:
        return game.seat == RIVAL and board.gain_in_own_way(game, resource, count, cause)

    def after_gain(self, game: Context) -> None:
        if game.seat == PLAYER:
            objectives.mark_reached(game)

    def occur(self, game: Context, kind: e.OccurrenceKind, detail: int, planet: e.Body) -> None:
        if game.seat == PLAYER:
            objectives.occur(game, kind, detail, planet)

    def end_turn(self, game: Context) -> None:
        if game.seat == PLAYER:
            game.push(objectives.REPLACING)

    def end_round(self, game: Context) -> None:
        objectives.end_round(game)

    def score_rival(self, game: Context) -> None:
        objectives.score(game)
