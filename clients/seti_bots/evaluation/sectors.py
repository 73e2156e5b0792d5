"""Terms for the race to win sectors."""

from functools import cache
from typing import Final

from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import STARS
from seti_bots.evaluation.terms import POINTS, Terms

_OWN_SHARE: Final = 0.3
"""How likely the next signal in a sector that the seat has joined is its own."""


@cache
def _win_chance(own: int, others: tuple[int, ...], left: int) -> float:
    """The chance of the majority if the slots left, at least one, are filled at random."""
    total = 0.0
    outcomes = [(_OWN_SHARE, own + 1, others)]
    # Those who already have signals there are the likeliest to add more.
    shares = sum(others) + len(others)
    for index, count in enumerate(others):
        grown = tuple(sorted((*others[:index], count + 1, *others[index + 1 :])))
        outcomes.append(((1 - _OWN_SHARE) * (count + 1) / shares, own, grown))
    for chance, mine, theirs in outcomes:
        if left > 1:
            total += chance * _win_chance(mine, theirs, left - 1)
        else:
            total += chance * (mine + (mine > own) > theirs[-1])
    return total


def sector_terms(
    game: Perspective, number: int, signals: tuple[int, ...], wins: int, for_objectives: float
) -> Terms:
    """For one sector in which the seat has a signal, or with one more of its own."""
    table, seat = game.table, game.seat
    star = STARS[table.sectors[number].star]
    worth = (star.later_win if wins else star.first_win)[table.round] + for_objectives
    own, left = signals.count(seat), len(star.slots) - len(signals)
    if left <= 0:
        added = len(signals) > len(table.sectors[number].signals)
        winner = game.state.sector_leader(number, adding=seat if added else None)
        return [("sector_joined", 1), (POINTS, worth * (winner == seat))]
    others = sorted(signals.count(other) for other in range(len(table.players)) if other != seat)
    chance = _win_chance(own, tuple(others), left)
    return [
        ("sector_joined", 1),
        ("sector_signal", own),
        ("sector_chance", chance),
        ("sector_one_signal_wins", left == 1 and own + 1 >= others[-1]),
        ("sector_two_signals_win", left == 2 and own + 2 >= others[-1]),
        ("sector_prize", chance * worth),
        ("sector_prize_soon", chance * worth / left),
    ]
