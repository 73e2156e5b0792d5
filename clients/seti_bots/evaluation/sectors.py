"""Terms for the race to win sectors."""

from functools import cache
from typing import Final

from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import STARS
from seti_bots.evaluation.weights import POINTS, Terms

_OWN_SHARE: Final = 0.3
"""How likely the next signal in a sector that the seat has joined is its own."""


@cache
def _win_chance(own: int, rivals: tuple[int, ...], left: int) -> float:
    """The chance of the majority if the slots left, at least one, are filled at random."""
    total = 0.0
    outcomes = [(_OWN_SHARE, own + 1, rivals)]
    # Those who already have signals there are the likeliest to add more.
    shares = sum(rivals) + len(rivals)
    for index, count in enumerate(rivals):
        grown = tuple(sorted((*rivals[:index], count + 1, *rivals[index + 1 :])))
        outcomes.append(((1 - _OWN_SHARE) * (count + 1) / shares, own, grown))
    for chance, mine, theirs in outcomes:
        if left > 1:
            total += chance * _win_chance(mine, theirs, left - 1)
        else:
            total += chance * (mine + (mine > own) > theirs[-1])
    return total


def sector_terms(game: Perspective, number: int, signals: tuple[int, ...], wins: int) -> Terms:
    """For one sector in which the seat has a signal, or with one more of its own."""
    table, seat = game.table, game.seat
    star = STARS[table.sectors[number].star]
    worth = (star.later_win if wins else star.first_win)[table.round]
    own, left = signals.count(seat), len(star.slots) - len(signals)
    if left <= 0:
        added = len(signals) > len(table.sectors[number].signals)
        winner = game.state.sector_leader(number, adding=seat if added else None)
        return [("sector_joined", 1), (POINTS, worth * (winner == seat))]
    rivals = sorted(signals.count(other) for other in range(len(table.players)) if other != seat)
    chance = _win_chance(own, tuple(rivals), left)
    return [
        ("sector_joined", 1),
        ("sector_signal", own),
        ("sector_chance", chance),
        ("sector_prize", chance * worth),
        ("sector_prize_soon", chance * worth / left),
    ]
