"""Final scoring (END-1)."""

from .. import events
from ..core import Context
from ..rules.counts import measure, points_of
from ..rules.gold import GOLD_SIDES, points_for
from ..rules.resources import add_points
from ..species.all_species import discovered
from ..state import clear_prompt, each


def end_game(game: Context) -> None:
    table = game.table
    for seat in game.clockwise(0):
        game.act_as(seat)
        if game.solo is not None and seat == game.rival:
            game.solo.score_rival(game)
        else:
            _score_cards(game)
            _score_gold_tiles(game)
    for species in discovered(table):
        species.score(game)
    table.over = True
    clear_prompt(table)
    game.steps.clear()
    if game.recording:
        game.events.append(events.game_ended([player.score for player in each(game.players)]))


def _score_cards(game: Context) -> None:
    for card in each(game.player.end_game_cards):
        scoring = game.cards[card].score
        if scoring is not None:
            points = points_of(game, scoring)
            add_points(game.player, points, "end_game_cards")
            if game.recording:
                game.events.append(events.card_scored(game.seat, card, points))


def _score_gold_tiles(game: Context) -> None:
    for tile in each(game.table.gold_tiles):
        if game.seat in tile.markers[:]:
            points = points_for(tile, game.seat) * measure(game, GOLD_SIDES[tile.side].count)
            add_points(game.player, points, "gold_tiles")
            if game.recording:
                game.events.append(events.gold_tile_scored(game.seat, tile.side, points))
