"""Putting a lineup into seats, so that no entrant is favoured by its seat or its neighbour."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import permutations

from seti_arena.scheduling.table import Lineup


class Rotations:
    """Seats duplicate sets, varying from one set to the next who plays after whom."""

    def __init__(self) -> None:
        self._followed: Counter[tuple[int, int]] = Counter()

    def of(self, lineup: Lineup) -> list[Lineup]:
        first, *others = sorted(lineup)
        orders = [(first, *order) for order in permutations(others)]
        # A B A B would give the same two games twice.
        orders = [order for order in orders if len(set(_rotate(order))) == len(order)]
        best = min(orders, key=lambda order: sum(self._followed[p] for p in _neighbours(order)))
        self._followed.update(_neighbours(best))
        return _rotate(best)


def _rotate(order: Lineup) -> list[Lineup]:
    return [order[shift:] + order[:shift] for shift in range(len(order))]


def _neighbours(order: Lineup) -> list[tuple[int, int]]:
    return list(zip(order, order[1:] + order[:1], strict=True))


def seat_evenly(lineups: Sequence[Lineup]) -> list[Lineup]:
    """Seat single games so that each entrant's counts of the seats differ by one at most.

    This is König's edge colouring, with seats as colours, of the graph that joins each game to
    its entrants. An entrant is split into nodes of one table's worth of games each.
    """
    # For each node, the node at the other end of its edge of each colour.
    edges: dict[Hashable, dict[int, Hashable]] = defaultdict(dict)
    entrant_of: dict[Hashable, int] = {}
    seen: Counter[int] = Counter()
    for game, lineup in enumerate(lineups):
        seats = range(len(lineup))
        for entrant in lineup:
            node = (entrant, seen[entrant] // len(lineup))
            seen[entrant] += 1
            entrant_of[node] = entrant
            seat = next(seat for seat in seats if seat not in edges[game])
            if seat in edges[node]:
                _swap_along_path(edges, node, seat, next(s for s in seats if s not in edges[node]))
            edges[game][seat], edges[node][seat] = node, game
    return [
        tuple(entrant_of[edges[game][seat]] for seat in range(len(lineup)))
        for game, lineup in enumerate(lineups)
    ]


def _swap_along_path(
    edges: dict[Hashable, dict[int, Hashable]], start: Hashable, taken: int, free: int
) -> None:
    path, colour = [start], taken
    while colour in edges[path[-1]]:
        path.append(edges[path[-1]][colour])
        colour = taken + free - colour
    swapped = {taken: free, free: taken}
    for node in path:
        edges[node] = {swapped.get(seat, seat): other for seat, other in edges[node].items()}
