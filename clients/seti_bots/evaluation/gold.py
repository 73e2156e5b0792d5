"""Terms for the gold tiles: those marked, and those that the seat may still mark."""

from typing import Final

from seti.v1 import components_pb2 as pb
from seti.v1.goals_pb2 import COUNT_KIND_PAIRS, COUNT_KIND_SETS
from seti_bots.evaluation.memory import Part
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import CATALOG, GOLD_MILESTONES
from seti_bots.evaluation.terms import POINTS, Terms

_SIDE_TERMS: Final = {side: name.lower() for name, side in pb.GoldSide.items()}
_UNMARKED_TERMS: Final = {side: f"{name}_unmarked" for side, name in _SIDE_TERMS.items()}
_COUNTED: Final = {side.side: side.count.kind for side in CATALOG.gold_sides}


def _share_of_next(side: pb.GoldSide.ValueType, count: int, parts: list[int]) -> float:
    """How much of one more set or pair is already there."""
    if _COUNTED[side] == COUNT_KIND_SETS:
        return sum([min(each - count, 1) + 0.4 * (each - count > 1) for each in parts]) / len(parts)
    return sum(parts) / 2 - count if _COUNTED[side] == COUNT_KIND_PAIRS else 0


def gold_terms(game: Perspective, tally: Part, tiles: object, open_missions: int) -> Terms:
    traces, wins, craft, missions = tally[:4]
    terms: Terms = [
        ("tally_traces", sum(traces)),
        ("tally_pink", traces[0]),
        ("tally_blue", traces[2]),
        ("tally_wins", wins),
        ("tally_craft", craft),
        ("tally_missions", missions),
    ]
    prospects = []
    state, seat = game.state, game.seat
    for number, tile in enumerate(game.table.gold_tiles):
        side, rate = tile.side, state.gold_points(seat, number)
        count, parts = state.gold_count(seat, number)
        part = _share_of_next(side, count, parts)
        if seat in tile.markers:
            terms += [(POINTS, rate * count), ("gold_part", rate * part), (_SIDE_TERMS[side], rate)]
            if side in (pb.GOLD_SIDE_MISSIONS, pb.GOLD_SIDE_MISSION_PAIRS):
                each = rate if side == pb.GOLD_SIDE_MISSIONS else rate / 2
                terms.append(("gold_open_missions", each * open_missions))
        else:
            prospects.append(rate * (count + part))
            terms.append((_UNMARKED_TERMS[side], rate))
    # There is one tile more than there are milestones, so the worst stays unmarked.
    best = sorted(prospects, reverse=True)[:-1]
    if not best:
        return [term for term in terms if term[0] not in _UNMARKED_TERMS.values()]
    return [
        *terms,
        ("gold_best_prospect", best[0]),
        ("gold_to_mark", len(best)),
        ("gold_prospects", sum(best)),
    ]


def milestone_terms(game: Perspective, score: int) -> Terms:
    """Points count for more while they race for the best places on the tiles."""
    to_next = min(each - score for each in GOLD_MILESTONES if each > score)
    return [
        ("points_before_last_gold", (score - GOLD_MILESTONES[-1]) / 10),
        ("points_near_gold", max(0, 8 - to_next) / 4),
    ]
