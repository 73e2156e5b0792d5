"""Solo games: how far each entrant finished ahead of the rival, and how those margins compare."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from statistics import fmean

from seti_arena.results import GameResult
from seti_arena.settings import RIVAL
from seti_arena.statistics.intervals import SetMean


class Margins:
    def __init__(self) -> None:
        self.of: dict[int, SetMean] = defaultdict(SetMean)
        """By entrant, its score less the rival's. The rival has the reverse."""
        self.differences: dict[tuple[int, int], SetMean] = defaultdict(SetMean)
        """The first entrant's margin less the second's, on each deal that both have played."""

    def add_deal(self, deal: int, games: Iterable[GameResult]) -> None:
        margins = defaultdict(list)
        for game in games:
            player, rival = game.seats
            margin = player.score - rival.score
            margins[player.entrant].append(margin)
            self.of[player.entrant].add(deal, margin)
            self.of[RIVAL].add(deal, -margin)
        # In combined folders, an entrant may have played a deal more than once.
        means = {entrant: fmean(own) for entrant, own in margins.items()}
        for first, second in permutations(means, 2):
            self.differences[first, second].add(deal, means[first] - means[second])
