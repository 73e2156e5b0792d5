"""Final scoring (END-1)."""

from seti.v1.events_pb2 import Event, GameEnded
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.rules.aliens import discovered
from seti_engine.rules.gold import GOLD_SIDES
from seti_engine.rules.resources import add_points


def end_game(game: Game) -> None:
    table = game.table
    for seat in game.clockwise(0):
        game.act_as(seat)
        _score_cards(game)
        _score_gold_tiles(game)
    for species in discovered(table):
        species.score(game)
    table.over = True
    table.ClearField("prompt")
    del game.steps[:]
    ended = GameEnded(scores=[player.score for player in table.players])
    game.events.append(Event(game_ended=ended).SerializeToString())


def _score_cards(game: Game) -> None:
    for card in game.player.end_game_cards:
        if score := CARDS[card].score:
            points = score.of(game)
            add_points(game.player, points, "end_game_cards")
            game.tell("card_scored", card=card, points=points)


def _score_gold_tiles(game: Game) -> None:
    for tile in game.table.gold_tiles:
        if game.seat in tile.markers:
            side = GOLD_SIDES[tile.side]
            points = side.points_at(tile.markers[:].index(game.seat)) * side.count.of(game)
            add_points(game.player, points, "gold_tiles")
            game.tell("gold_tile_scored", side=tile.side, points=points)
