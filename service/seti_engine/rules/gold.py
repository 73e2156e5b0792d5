"""The gold tiles: what their sides count, and marking one."""

from dataclasses import dataclass

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import Action
from seti.v1.state_pb2 import PROMPT_KIND_GOLD_TILE
from seti.v1.steps_pb2 import PROCEDURE_GOLD_TILE
from seti_engine.card import Count
from seti_engine.game import Game
from seti_engine.pieces import CARD, CREDIT, ENERGY, TECH_KINDS, TRACE_COLOURS
from seti_engine.rules import counts
from seti_engine.rules.craft import own_craft
from seti_engine.script import Decision, procedure
from seti_engine.wire import actions

_MARK = actions("mark_gold_tile", "side")


@dataclass(frozen=True, slots=True)
class GoldSide:
    points: tuple[int, int, int]
    """For the first marker, the second, and every later one."""
    count: Count

    def points_at(self, place: int) -> int:
        return self.points[min(place, 2)]


_INCOMES = [counts.tucked(income).of for income in (CREDIT, ENERGY, CARD)]


def _missions(game: Game) -> int:
    return len(game.player.completed_missions)


# fmt: off
GOLD_SIDES = {
    pb.GOLD_SIDE_TECH_SETS: GoldSide((11, 8, 5), Count(
        "set of a probe, a telescope and a computer tech",
        lambda game: min(counts.count_techs(game, kind) for kind in TECH_KINDS))),
    pb.GOLD_SIDE_TECH_PAIRS: GoldSide((7, 5, 3), Count(
        "pair of techs", lambda game: len(game.player.techs) // 2)),
    pb.GOLD_SIDE_MISSIONS: GoldSide((4, 3, 2), Count("completed mission", _missions)),
    pb.GOLD_SIDE_MISSION_PAIRS: GoldSide((8, 6, 4), Count(
        "pair among completed missions and end-game cards",
        lambda game: (_missions(game) + len(game.player.end_game_cards)) // 2)),
    pb.GOLD_SIDE_INCOME_SETS: GoldSide((11, 8, 5), Count(
        "set of cards tucked for credit, energy and card income",
        lambda game: min(tucked(game) for tucked in _INCOMES))),
    pb.GOLD_SIDE_INCOME_MOST: GoldSide((5, 4, 3), Count(
        "card tucked for credits or for energy, whichever are more",
        lambda game: max(tucked(game) for tucked in _INCOMES[:2]))),
    pb.GOLD_SIDE_TRACE_SETS: GoldSide((8, 6, 4), Count(
        "set of a pink, a yellow and a blue trace",
        lambda game: min(map(counts.own_traces(game).count, TRACE_COLOURS)))),
    pb.GOLD_SIDE_WINS_AND_CRAFT: GoldSide((8, 6, 4), Count(
        "pair of a sector win and an orbiter or lander",
        lambda game: min(sum(counts.wins_by_sector(game)), len(own_craft(game))))),
}
# fmt: on
GOLD_TILES = (
    (pb.GOLD_SIDE_TECH_SETS, pb.GOLD_SIDE_TECH_PAIRS),
    (pb.GOLD_SIDE_MISSIONS, pb.GOLD_SIDE_MISSION_PAIRS),
    (pb.GOLD_SIDE_INCOME_SETS, pb.GOLD_SIDE_INCOME_MOST),
    (pb.GOLD_SIDE_TRACE_SETS, pb.GOLD_SIDE_WINS_AND_CRAFT),
)


def _unmarked(game: Game) -> list[pb.GoldSide.ValueType]:
    return [tile.side for tile in game.table.gold_tiles[:] if game.seat not in tile.markers[:]]


def _best_unmarked(game: Game) -> int:
    return max(GOLD_SIDES[s].points[-1] * GOLD_SIDES[s].count.of(game) for s in _unmarked(game))


BEST_UNMARKED_GOLD_TILE = Count(
    "the best gold tile that you have not marked, at its lowest value", _best_unmarked
)


class _MarkGoldTile(Decision):
    prompt = PROMPT_KIND_GOLD_TILE

    def choices(self, game: Game) -> list[bytes]:
        return [*map(_MARK, _unmarked(game))]

    def choose(self, game: Game, action: Action) -> None:
        side = action.mark_gold_tile.side
        tile = next(tile for tile in game.table.gold_tiles[:] if tile.side == side)
        game.tell(
            "gold_tile_marked", side=side, points=GOLD_SIDES[side].points_at(len(tile.markers))
        )
        tile.markers.append(game.seat)


MARK_GOLD_TILE = procedure(PROCEDURE_GOLD_TILE, _MarkGoldTile())
