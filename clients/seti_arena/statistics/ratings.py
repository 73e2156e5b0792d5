"""Ratings on the Elo scale: a Bradley-Terry fit to who finished ahead of whom.

A fit to all games at once, unlike a running rating, doesn't depend on their order.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby

from seti_arena.results import GameResult
from seti_arena.statistics.intervals import Estimate, Z, student_t

ELO = 400 / math.log(10)
Matrix = list[list[float]]
Duels = dict[tuple[int, int], list[float]]
"""For each pair of entrants, lower index first: the first one's points, and the number of duels."""


def expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO))


def ratings(games: Collection[GameResult]) -> dict[int, Estimate]:
    """The rating of each entrant that has played. Their mean is 0. A set's games are together."""
    index: dict[int, int] = {}
    totals: Duels = defaultdict(lambda: [0.0, 0.0])
    for duels in _duels_by_set(games, index):
        for pair, (points, count) in duels.items():
            totals[pair][0] += points
            totals[pair][1] += count
    size = len(index)
    if not size:
        return {}
    # One imagined draw for each entrant keeps the rating of an unbeaten one finite.
    prior = 1 / (size - 1)
    for pair in combinations(range(size), 2):
        totals[pair][0] += prior / 2
        totals[pair][1] += prior
    strengths, inverse = _fit(totals, size)

    # The sandwich estimator: how far each set, as a whole, pulls each rating.
    scatter, played = [0.0] * size, [0] * size
    for duels in _duels_by_set(games, index):
        pulls = _residuals(duels, strengths)
        for row in range(size):
            scatter[row] += sum(inverse[row][e] * pull for e, pull in pulls.items()) ** 2
            played[row] += row in pulls

    estimates = {}
    for entrant, row in index.items():
        rating, count = strengths[row] * ELO, played[row]
        estimates[entrant] = Estimate(rating, None)
        if count > 1:
            # Sets that all end alike show no scatter, so the imagined draw has its say here too.
            doubt = sum((x - sum(inverse[row]) / size) ** 2 for x in inverse[row]) * size * prior
            seen = scatter[row] * count / (count - 1)
            margin = math.sqrt(student_t(count - 1) ** 2 * seen + Z**2 * doubt) * ELO
            estimates[entrant] = Estimate(rating, (rating - margin, rating + margin))
    return estimates


def _duels_by_set(games: Iterable[GameResult], index: dict[int, int]) -> Iterator[Duels]:
    """`index` numbers the entrants as they turn up."""
    for _, same_deal in groupby(games, key=lambda game: game.deal):
        duels: Duels = {}
        for game in same_deal:
            for entrant, opponent, outcome in game.duels():
                a, b = index.setdefault(entrant, len(index)), index.setdefault(opponent, len(index))
                if a < b:
                    duel = duels.setdefault((a, b), [0.0, 0.0])
                    duel[0] += outcome
                    duel[1] += 1
        yield duels


def _residuals(duels: Duels, strengths: Sequence[float]) -> Mapping[int, float]:
    """Each entrant's points beyond those that the strengths predict."""
    residuals: dict[int, float] = defaultdict(float)
    for (a, b), (points, count) in duels.items():
        beyond = points - count / (1 + math.exp(strengths[b] - strengths[a]))
        residuals[a] += beyond
        residuals[b] -= beyond
    return residuals


def _fit(totals: Duels, size: int) -> tuple[list[float], Matrix]:
    """Newton's method. Returns the strengths and the inverse of the information matrix."""
    strengths = [0.0] * size
    for _ in range(200):
        # Only differences matter. Adding one throughout pins the mean, and makes this invertible.
        information = [[1.0] * size for _ in range(size)]
        for (a, b), (_, count) in totals.items():
            weight = count / (2 + 2 * math.cosh(strengths[a] - strengths[b]))
            for row, column, sign in ((a, a, 1), (b, b, 1), (a, b, -1), (b, a, -1)):
                information[row][column] += sign * weight
        inverse, residuals = _invert(information), _residuals(totals, strengths)
        steps = [sum(row[e] * beyond for e, beyond in residuals.items()) for row in inverse]
        longest = max(map(abs, steps))
        strengths = [s + step / max(1, longest) for s, step in zip(strengths, steps, strict=True)]
        if longest < 1e-9:
            break
    return strengths, inverse


def _invert(matrix: Matrix) -> Matrix:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[x - row[i] * p for x, p in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
