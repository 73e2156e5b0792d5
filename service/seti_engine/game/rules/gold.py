"""The gold tiles: what their sides count, and marking one."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, procedure
from ..decisions import Decision
from ..goals import Count
from ..pieces import CARD, CREDIT, ENERGY, TECH_KINDS, TRACE_COLOURS
from ..state import GoldTile, each, replace


class GoldSide:
    def __init__(self, points: list[int], count: Count) -> None:
        self.points: Final = points
        """For the first marker, the second, and every later one."""
        self.count: Final = count

    def points_at(self, place: int) -> int:
        return self.points[min(place, len(self.points) - 1)]


def _of(kind: e.CountKind, parts: list[Count]) -> Count:
    return Count(kind, parts=tuple(parts))


_TECHS: Final = [Count(e.COUNT_KIND_TECHS, tech_kind=kind) for kind in TECH_KINDS]
_INCOMES: Final = [Count(e.COUNT_KIND_TUCKED, resource=kind) for kind in (CREDIT, ENERGY, CARD)]
_TRACES: Final = [Count(e.COUNT_KIND_TRACES, trace_colour=colour) for colour in TRACE_COLOURS]
_MISSIONS: Final = Count(e.COUNT_KIND_COMPLETED_MISSIONS)
_KEPT_CARDS: Final = [_MISSIONS, Count(e.COUNT_KIND_END_GAME_CARDS)]
_WINS_AND_CRAFT: Final = [Count(e.COUNT_KIND_WINS), Count(e.COUNT_KIND_CRAFT, moons=True)]

GOLD_SIDES: Final = {
    e.GOLD_SIDE_TECH_SETS: GoldSide([11, 8, 5], _of(e.COUNT_KIND_SETS, _TECHS)),
    e.GOLD_SIDE_TECH_PAIRS: GoldSide(
        [7, 5, 3], _of(e.COUNT_KIND_PAIRS, [Count(e.COUNT_KIND_TECHS)])
    ),
    e.GOLD_SIDE_MISSIONS: GoldSide([4, 3, 2], _MISSIONS),
    e.GOLD_SIDE_MISSION_PAIRS: GoldSide([8, 6, 4], _of(e.COUNT_KIND_PAIRS, _KEPT_CARDS)),
    e.GOLD_SIDE_INCOME_SETS: GoldSide([11, 8, 5], _of(e.COUNT_KIND_SETS, _INCOMES)),
    e.GOLD_SIDE_INCOME_MOST: GoldSide([5, 4, 3], _of(e.COUNT_KIND_LARGEST, _INCOMES[:2])),
    e.GOLD_SIDE_TRACE_SETS: GoldSide([8, 6, 4], _of(e.COUNT_KIND_SETS, _TRACES)),
    e.GOLD_SIDE_WINS_AND_CRAFT: GoldSide([8, 6, 4], _of(e.COUNT_KIND_SETS, _WINS_AND_CRAFT)),
}
GOLD_TILES: Final = [
    (e.GOLD_SIDE_TECH_SETS, e.GOLD_SIDE_TECH_PAIRS),
    (e.GOLD_SIDE_MISSIONS, e.GOLD_SIDE_MISSION_PAIRS),
    (e.GOLD_SIDE_INCOME_SETS, e.GOLD_SIDE_INCOME_MOST),
    (e.GOLD_SIDE_TRACE_SETS, e.GOLD_SIDE_WINS_AND_CRAFT),
]


def unmarked_sides(game: Context) -> list[e.GoldSide]:
    return [tile.side for tile in each(game.table.gold_tiles) if game.seat not in tile.markers[:]]


def points_for(tile: GoldTile, seat: int) -> int:
    """What a seat scores for each thing that a tile counts: now, or if it marked the tile next."""
    markers = tile.markers[:]
    return GOLD_SIDES[tile.side].points_at(markers.index(seat) if seat in markers else len(markers))


class _MarkGoldTile(Decision):
    prompt = e.PROMPT_KIND_GOLD_TILE

    def choices(self, game: Context) -> list[Option]:
        return [game.actions.mark_gold_tile[side] for side in unmarked_sides(game)]

    def choose(self, game: Context, option: Option) -> None:
        tiles, side = game.table.gold_tiles, option.gold_side
        index = [tile.side for tile in each(tiles)].index(side)
        if game.recording:
            points = points_for(tiles[index], game.seat)
            game.events.append(events.gold_tile_marked(game.seat, side, points))
        replace(tiles, index, GoldTile(side=side, markers=[*tiles[index].markers, game.seat]))


MARK_GOLD_TILE: Final = procedure(e.PROCEDURE_GOLD_TILE, causes.MILESTONE, _MarkGoldTile())
