"""Laying out what a solo game adds to a game for two (SOLO-4 to SOLO-6)."""

from typing import Final

from ..chance import Chance
from ..core import Context
from ..pieces import PLAYER
from ..state import GoldTile, each, replace
from .action_cards import ADVANCED, BASIC
from .board import difficulty_of
from .objective_tiles import LEVELS
from .objectives import replace_completed
from .turn import shuffle_deck

SPARE_MESSAGES: Final = 2


def lay_out(game: Context) -> None:
    table, difficulty = game.table, difficulty_of(game)
    secret, solo, hidden = game.state.hidden.secret, table.solo, game.state.hidden.solo
    solo.progress, solo.spare_messages = difficulty.start, SPARE_MESSAGES

    sides = Chance(secret, "solo/gold").shuffled([tile.side for tile in each(table.gold_tiles)])
    for index, side in enumerate(sides):
        replace(table.gold_tiles, index, GoldTile(side=side))

    reserve = Chance(secret, "solo/reserve").shuffled([card.number for card in ADVANCED])
    unseen = [reserve.pop() for _ in range(difficulty.advanced)]
    shuffle_deck(game, [card.number for card in BASIC], unseen, 0)
    hidden.reserve.extend(reserve)
    solo.reserve_size = len(reserve)

    chance, stack = Chance(secret, "solo/objectives"), []
    for level, count in zip(LEVELS, difficulty.objectives, strict=True):
        stack += chance.shuffled(level)[:count]
    hidden.stack.extend(reversed(stack))
    solo.stack_size = len(stack)
    game.act_as(PLAYER)
    replace_completed(game)
