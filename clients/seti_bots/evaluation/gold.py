"""Terms for the gold tiles: those marked, and those that the seat may still mark."""

from typing import NamedTuple

from seti.v1 import components_pb2 as pb
from seti_bots.evaluation.weights import POINTS, Terms
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.pieces import CARD, CREDIT, ENERGY, TECH_KINDS, Tech, kind_of
from seti_engine.rules.gold import GOLD_SIDES
from seti_engine.rules.milestones import GOLD_MILESTONES

_SIDE_TERMS = {side: name.lower() for name, side in pb.GoldSide.items()}


class Tally(NamedTuple):
    """The lasting things that tiles, missions and end-game cards count."""

    techs: tuple[Tech, ...]
    tucked: tuple[int, ...]
    missions: int
    end_game_cards: int
    traces: tuple[int, ...]
    """By colour."""
    wins: int
    craft: int


def _sets(*counts: int) -> tuple[int, float]:
    full = min(counts)
    ahead = sum(min(count - full, 1) + 0.4 * (count - full > 1) for count in counts)
    return full, ahead / len(counts)


def _pairs(count: int) -> tuple[int, float]:
    return count // 2, count % 2 / 2


def _progress(side: int, tally: Tally) -> tuple[int, float]:
    """What a tile's side counts now, and the share of one more that is already there."""
    incomes = [CARDS[card].income for card in tally.tucked]
    match side:
        case pb.GOLD_SIDE_TECH_SETS:
            return _sets(*map([kind_of(tech) for tech in tally.techs].count, TECH_KINDS))
        case pb.GOLD_SIDE_TECH_PAIRS:
            return _pairs(len(tally.techs))
        case pb.GOLD_SIDE_MISSIONS:
            return tally.missions, 0
        case pb.GOLD_SIDE_MISSION_PAIRS:
            return _pairs(tally.missions + tally.end_game_cards)
        case pb.GOLD_SIDE_INCOME_SETS:
            return _sets(*map(incomes.count, (CREDIT, ENERGY, CARD)))
        case pb.GOLD_SIDE_INCOME_MOST:
            return max(map(incomes.count, (CREDIT, ENERGY))), 0
        case pb.GOLD_SIDE_TRACE_SETS:
            return _sets(*tally.traces)
    return _sets(tally.wins, tally.craft)


def gold_terms(game: Game, tally: Tally, marked: tuple[bytes, ...], open_missions: int) -> Terms:
    terms: Terms = [
        ("tally_traces", sum(tally.traces)),
        ("tally_wins", tally.wins),
        ("tally_craft", tally.craft),
        ("tally_missions", tally.missions),
    ]
    prospects = []
    for tile in game.table.gold_tiles[:]:
        markers, side = tile.markers[:], tile.side
        count, part = _progress(side, tally)
        if game.seat in markers:
            rate = GOLD_SIDES[side].points_at(markers.index(game.seat))
            terms += [(POINTS, rate * count), ("gold_part", rate * part), (_SIDE_TERMS[side], rate)]
            if side in (pb.GOLD_SIDE_MISSIONS, pb.GOLD_SIDE_MISSION_PAIRS):
                each = rate if side == pb.GOLD_SIDE_MISSIONS else rate / 2
                terms.append(("gold_open_missions", each * open_missions))
        else:
            prospects.append(GOLD_SIDES[side].points_at(len(markers)) * (count + part))
    # There is one tile more than there are milestones, so the worst stays unmarked.
    best = sorted(prospects, reverse=True)[:-1]
    return [*terms, ("gold_to_mark", len(best)), ("gold_prospects", sum(best))]


def milestone_terms(game: Game, score: int) -> Terms:
    """Points count for more while they race for the best places on the tiles."""
    return [("points_before_last_gold", score / 10 - GOLD_MILESTONES[-1] / 10)]
