"""Choosing who sits together, so that games and meetings are spread evenly."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from seti_arena.scheduling.table import Lineup

_MOST_SWAPS = 60_000


class Meetings:
    """How many games each entrant has, and how many each pair has together."""

    def __init__(self) -> None:
        self.games: Counter[int] = Counter()
        self._pairs: Counter[tuple[int, int]] = Counter()

    def add(self, lineup: Sequence[int], games: int) -> None:
        for entrant in lineup:
            self.games[entrant] += games
            for other in lineup:
                if other != entrant:
                    self._pairs[entrant, other] += games

    def between(self, entrant: int, others: Sequence[int]) -> int:
        return sum(self._pairs[entrant, other] for other in others)


def choose_lineups(
    pool: Sequence[int], size: int, games: int, set_size: int
) -> tuple[list[Lineup], list[Lineup]]:
    """Pick `size` of the pool for each game: first for whole sets, then for single games.

    There are as many whole sets as leave the pool's numbers of games within one of each other.
    """
    cycles, rest = divmod(games, math.comb(len(pool), size) * set_size)
    whole = _every_lineup(pool, size) * cycles if cycles else []
    count = rest // set_size
    while not _can_be_evened(len(pool), size, count, rest - count * set_size, set_size):
        count -= 1
    met = Meetings()
    sets = [_least_played(pool, size, met, set_size) for _ in range(count)]
    singles = [_least_played(pool, size, met, 1) for _ in range(rest - count * set_size)]
    _swap_towards_even_meetings(sets, met, set_size)
    _swap_towards_even_meetings(singles, met, 1)
    return whole + sets, singles


def _can_be_evened(pool: int, size: int, sets: int, singles: int, set_size: int) -> bool:
    places = (sets * set_size + singles) * size
    fewest, ahead = divmod(sets * size, pool)
    floor, spare = divmod(places, pool)
    if not ahead:
        return True
    most = (fewest + 1) * set_size
    too_far_ahead = most > floor + 1 or (most == floor + 1 and ahead > spare)
    room = ahead * min(most + singles, floor + 1)
    room += (pool - ahead) * min(fewest * set_size + singles, floor + 1)
    return not too_far_ahead and fewest * set_size + singles >= floor and room >= places


def _every_lineup(pool: Sequence[int], size: int) -> list[Lineup]:
    """All combinations, in an order that keeps a tournament stopped half-way roughly even."""
    lineups: dict[Lineup, None] = {}
    for places in combinations(range(len(pool)), size):
        for shift in range(len(pool)):
            lineups[tuple(sorted(pool[(place + shift) % len(pool)] for place in places))] = None
    return list(lineups) or [()]


def _least_played(pool: Sequence[int], size: int, met: Meetings, games: int) -> Lineup:
    lineup: list[int] = []
    for _ in range(size):
        free = (entrant for entrant in pool if entrant not in lineup)
        lineup.append(min(free, key=lambda e: (met.games[e], met.between(e, lineup))))
    met.add(lineup, games)
    return tuple(lineup)


def _swap_towards_even_meetings(lineups: list[Lineup], met: Meetings, games: int) -> None:
    """Trade entrants between lineups whenever the squares of the meetings don't sum higher."""
    if len(lineups) < 2 or len(lineups[0]) < 2:
        return
    # Only random() is promised to give the same numbers in every Python version.
    chance = random.Random(0).random
    size = len(lineups[0])
    for _ in range(min(_MOST_SWAPS, 400 * len(lineups))):
        i, j = int(chance() * len(lineups)), int(chance() * len(lineups))
        first, second = lineups[i], lineups[j]
        a, b = first[int(chance() * size)], second[int(chance() * size)]
        if a in second or b in first:
            continue
        left = [e for e in first if e != a and e not in second]
        right = [e for e in second if e != b and e not in first]
        gained = met.between(b, left) + met.between(a, right) + 2 * len(left) * games
        if gained <= met.between(a, left) + met.between(b, right):
            lineups[i] = tuple(b if e == a else e for e in first)
            lineups[j] = tuple(a if e == b else e for e in second)
            for old, new in ((first, lineups[i]), (second, lineups[j])):
                met.add(old, -games)
                met.add(new, games)
