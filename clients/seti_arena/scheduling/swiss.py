"""The Swiss format, in which each round is paired by the results before it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from seti_arena.results import GameResult
from seti_arena.scheduling.lineups import Meetings
from seti_arena.scheduling.so_far import ScheduleSoFar
from seti_arena.scheduling.table import Lineup, ScheduledTable
from seti_arena.settings import TournamentSettings


class Swiss:
    def __init__(self, so_far: ScheduleSoFar, results: Mapping[int, GameResult]) -> None:
        self._so_far = so_far
        self._results = results
        self._counted = 0
        self._places: dict[int, float] = defaultdict(float)
        self._seats: Counter[int] = Counter()

    def rounds(self, settings: TournamentSettings) -> Iterator[list[ScheduledTable]]:
        """The rounds of the latest stage. Late entrants first have rounds of their own."""
        so_far = self._so_far
        behind = Counter(so_far.behind(settings, range(len(settings.entrants))))
        while so_far.games < settings.games:
            places = self._mean_places(settings)
            if behind:
                lineups = (self._near(late, settings.players, places, behind) for late in behind)
                yield list(so_far.tables(so_far.sets(lineups, settings.games)))
                behind -= Counter(behind.keys())
            else:
                yield list(so_far.tables(self._round(settings, places)))

    def _mean_places(self, settings: TournamentSettings) -> list[float]:
        while self._counted < self._so_far.games:
            self._counted += 1
            game = self._results[self._counted]
            for seat, place in zip(game.seats, game.places(), strict=True):
                self._places[seat.entrant] += place
                self._seats[seat.entrant] += 1
        return [
            self._places[e] / self._seats[e] if self._seats[e] else (settings.players + 1) / 2
            for e in range(len(settings.entrants))
        ]

    def _round(self, settings: TournamentSettings, places: Sequence[float]) -> list[list[Lineup]]:
        so_far, players, entrants = self._so_far, settings.players, len(settings.entrants)
        games = min(settings.games - so_far.games, entrants // players * players)
        seated, rest = games // players * players, games % players
        # Those with the most games sit out. A bye is worth nothing, since pairing is by means.
        queue = sorted(range(entrants), key=lambda e: (so_far.met.games[e], places[e]))
        lineups = _pair(sorted(queue[:seated], key=places.__getitem__), players, so_far.met)
        sets = [so_far.rotations.of(lineup) for lineup in lineups]
        if rest:
            sets.append(so_far.rotations.of(tuple(queue[seated : seated + players]))[:rest])
        return sets

    def _near(
        self, late: int, players: int, places: Sequence[float], behind: Collection[int]
    ) -> Lineup:
        """A table for a late entrant, with earlier ones near it in rank that it has met least."""
        met, lineup = self._so_far.met, [late]

        def distance(e: int) -> tuple[float, ...]:
            return e in behind, met.between(e, lineup), abs(places[e] - places[late]), met.games[e]

        while len(lineup) < players:
            lineup.append(min((e for e in range(len(places)) if e not in lineup), key=distance))
        return tuple(lineup)


def _pair(ranked: Sequence[int], players: int, met: Meetings) -> list[Lineup]:
    """From the top down, seat each leader with the nearest of those that it has met least."""
    waiting, lineups = list(ranked), []
    while waiting:
        lineup = [waiting.pop(0)]
        while len(lineup) < players:
            lineup.append(min(waiting, key=lambda entrant: met.between(entrant, lineup)))
            waiting.remove(lineup[-1])
        lineups.append(lineup)
    # The last tables get whoever is left, so undo their rematches by trading with those above.
    for index in range(len(lineups) - 1, 0, -1):
        for above in reversed(lineups[:index]):
            _trade_rematches(lineups[index], above, met)
    return [tuple(lineup) for lineup in lineups]


def _trade_rematches(lower: list[int], upper: list[int], met: Meetings) -> None:
    def rematches() -> int:
        return sum(met.between(entrant, table) for table in (lower, upper) for entrant in table)

    for i in range(len(lower)):
        for j in reversed(range(len(upper))):
            before = rematches()
            lower[i], upper[j] = upper[j], lower[i]
            if rematches() >= before:
                lower[i], upper[j] = upper[j], lower[i]
