"""Who plays whom: one pass over the waiting tickets, with no I/O and no clock."""

import math
from collections import defaultdict, deque
from collections.abc import Container, Iterable
from dataclasses import dataclass

FIRST_WINDOW = 4.0
_DOUBLINGS = 4
# Long enough for players who queue together to be sorted by skill.
QUIET_PATIENCE_MS = 300
# Further back than any ticket's start.
_RETURNED_HEAD_START = 2**50


@dataclass(frozen=True, slots=True)
class Candidate:
    """What matching needs to know of a ticket. Times are in milliseconds."""

    player_id: str
    pool: bytes  # equal for tickets that ask for the same rules and clock
    sizes: tuple[int, ...]  # largest first
    skill: float
    since: int
    fill_at: int | None = None
    returned: bool = False  # from a game at which someone else never showed up


@dataclass(frozen=True, slots=True)
class MatchedTable:
    """Players to seat together, led by the one ahead in the queue. Bots take any other seats."""

    candidates: tuple[Candidate, ...]
    size: int
    filled: bool = False  # of those whose wait for bots is over, whatever their skills


def window(waited: int, patience: int) -> float:
    """The difference in skill that a ticket accepts: ever wider, then any."""
    if waited >= patience:
        return math.inf
    return FIRST_WINDOW * math.pow(2, _DOUBLINGS * max(waited, 0) / patience)


def match(
    candidates: Iterable[Candidate], now: int, patience: int, quiet: Container[bytes] = ()
) -> list[MatchedTable]:
    """Seat as many as can be seated, in O(n log n).

    Tickets choose in the queue's order. Each takes the players nearest to it in skill, within its
    own window, for the largest table that it can complete. Only the chooser's window counts, so
    that newcomers can't shut an outlier out. In the `quiet` pools nobody nearer is expected, so
    windows open fully after a moment.
    """
    pools: defaultdict[bytes, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        pools[candidate.pool].append(candidate)
    return [
        table
        for pool, members in pools.items()
        for table in _Pool(members, now, patience, quiet=pool in quiet).tables()
    ]


class _SkillOrder:
    """Places in the queue, linked in order of skill, so that finding and removing cost O(1)."""

    def __init__(self, places: list[int], skills: list[float]) -> None:
        self._skills = skills
        self._below = [-1] * len(skills)
        self._above = [-1] * len(skills)
        self._present = [False] * len(skills)
        previous = -1
        for place in places:
            self._present[place] = True
            self._below[place] = previous
            if previous >= 0:
                self._above[previous] = place
            previous = place

    def __contains__(self, place: int) -> bool:
        return self._present[place]

    def nearest(self, place: int, count: int, reach: float) -> list[int]:
        skills, found = self._skills, list[int]()
        below, above = self._below[place], self._above[place]
        while len(found) < count and (below >= 0 or above >= 0):
            down = skills[place] - skills[below] if below >= 0 else math.inf
            up = skills[above] - skills[place] if above >= 0 else math.inf
            if min(down, up) > reach:
                break
            if (down, below) < (up, above):
                found.append(below)
                below = self._below[below]
            else:
                found.append(above)
                above = self._above[above]
        return found

    def remove(self, place: int) -> None:
        if self._present[place]:
            self._present[place] = False
            below, above = self._below[place], self._above[place]
            if below >= 0:
                self._above[below] = above
            if above >= 0:
                self._below[above] = below


class _Pool:
    """One pass over tickets with the same rules and clock. A ticket is known by its place."""

    def __init__(
        self, candidates: list[Candidate], now: int, patience: int, *, quiet: bool
    ) -> None:
        self._queue = queue = sorted(
            candidates, key=lambda s: s.since - _RETURNED_HEAD_START if s.returned else s.since
        )
        self._now, self._patience = now, patience
        self._open_after = min(patience, QUIET_PATIENCE_MS) if quiet else patience
        self._free = [True] * len(queue)
        self._reserved_size = 0
        skills = [candidate.skill for candidate in queue]
        by_skill = sorted(range(len(queue)), key=skills.__getitem__)
        self._by_size = {
            size: _SkillOrder([place for place in by_skill if size in queue[place].sizes], skills)
            for size in {size for candidate in queue for size in candidate.sizes}
        }

    def tables(self) -> list[MatchedTable]:
        tables = []
        for place, candidate in enumerate(self._queue):
            if not self._free[place]:
                continue
            if table := self._complete_table(place, candidate):
                tables.append(table)
            elif self._now - candidate.since >= self._patience:
                self._reserve(min(candidate.sizes))
        return tables + self._tables_with_bots()

    def _complete_table(self, place: int, candidate: Candidate) -> MatchedTable | None:
        waited = self._now - candidate.since
        reach = math.inf if waited >= self._open_after else window(waited, self._patience)
        for size in candidate.sizes:
            if place not in self._by_size[size]:
                continue
            others = self._by_size[size].nearest(place, size - 1, reach)
            if len(others) == size - 1:
                return self._seat([place, *others], size)
        return None

    def _reserve(self, size: int) -> None:
        # Otherwise players who accept any size would pair off as they arrive, and a ticket for a
        # large table would starve however many passed by.
        if size <= self._reserved_size:
            return
        self._reserved_size = size
        for place, candidate in enumerate(self._queue):
            if self._is_held(candidate):
                for smaller in candidate.sizes:
                    if smaller < size:
                        self._by_size[smaller].remove(place)

    def _is_held(self, candidate: Candidate) -> bool:
        return (
            self._reserved_size in candidate.sizes
            and not candidate.returned
            and self._now - candidate.since < self._patience
        )

    def _tables_with_bots(self) -> list[MatchedTable]:
        """Seat those whose wait for bots is over with as many of each other as will fit."""
        willing = [
            place
            for place, candidate in enumerate(self._queue)
            if candidate.fill_at is not None and candidate.fill_at <= self._now
        ]
        lines = {
            size: deque(place for place in willing if size in self._queue[place].sizes)
            for size in self._by_size
        }
        tables = []
        for place in willing:
            if self._free[place]:
                options = [(self._front(lines[n], n), n) for n in self._queue[place].sizes]
                places, size = max(options, key=lambda option: len(option[0]))
                tables.append(self._seat(places, size, filled=True))
        return tables

    def _front(self, line: deque[int], count: int) -> list[int]:
        front: list[int] = []
        while line and len(front) < count:
            if self._free[place := line.popleft()]:
                front.append(place)
        line.extendleft(reversed(front))
        return front

    def _seat(self, places: list[int], size: int, *, filled: bool = False) -> MatchedTable:
        for place in places:
            self._free[place] = False
            for accepted in self._queue[place].sizes:
                self._by_size[accepted].remove(place)
        return MatchedTable(tuple(self._queue[place] for place in places), size, filled)
