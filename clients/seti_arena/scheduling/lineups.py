"""Choosing who sits together, so that games and meetings are spread evenly."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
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


def every_lineup(pool: Sequence[int], size: int, times: int) -> Iterator[Lineup]:
    """All combinations, in an order that keeps a tournament stopped half-way roughly even."""
    if not times:
        return
    lineups: dict[Lineup, None] = {}
    for others in combinations(range(1, len(pool)), size - 1):
        for shift in range(len(pool)):
            lineup = tuple(sorted(pool[(place + shift) % len(pool)] for place in (0, *others)))
            if lineup not in lineups:
                lineups[lineup] = None
                yield lineup
    for _ in range(times - 1):
        yield from lineups


def choose_lineups(
    pool: Sequence[int], size: int, games: int, set_size: int, most_swapped: int
) -> Iterator[tuple[Lineup, bool]]:
    """Pick `size` of the pool for part of a cycle, and say if each pick plays a whole set.

    There are as many whole sets as leave the pool's numbers of games within one of each other.
    The rest are single games. The last `most_swapped` sets are improved by swaps.
    """
    count = games // set_size
    while not _can_be_evened(len(pool), size, count, games - count * set_size, set_size):
        count -= 1
    met = Meetings()

    def pick(games: int) -> Lineup:
        lineup = least_played(pool, size, met)
        met.add(lineup, games)
        return lineup

    swapped = min(count, most_swapped)
    for _ in range(count - swapped):
        yield pick(set_size), True
    sets = [pick(set_size) for _ in range(swapped)]
    singles = [pick(1) for _ in range(games - count * set_size)]
    _swap_towards_even_meetings(sets, met, set_size)
    _swap_towards_even_meetings(singles, met, 1)
    yield from ((lineup, True) for lineup in sets)
    yield from ((lineup, False) for lineup in singles)


def least_played(pool: Sequence[int], size: int, met: Meetings) -> Lineup:
    lineup: list[int] = []
    for _ in range(size):
        free = [entrant for entrant in pool if entrant not in lineup]
        lineup.append(_next_to_play(free, lineup, met))
    return tuple(lineup)


def least_met(leader: int, groups: Sequence[Sequence[int]], size: int, met: Meetings) -> Lineup:
    """Each other seat goes to the least played of a group: the one that has met the table least."""
    lineup = [leader]
    while len(lineup) < size:
        free = ([entrant for entrant in group if entrant not in lineup] for group in groups)
        offered = [_next_to_play(group, lineup, met) for group in free if group]
        lineup.append(min(offered, key=lambda e: (met.between(e, lineup), met.games[e])))
    return tuple(lineup)


def _next_to_play(free: Sequence[int], lineup: Sequence[int], met: Meetings) -> int:
    fewest = min(map(met.games.__getitem__, free))
    level = (entrant for entrant in free if met.games[entrant] == fewest)
    return min(level, key=lambda entrant: met.between(entrant, lineup))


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
