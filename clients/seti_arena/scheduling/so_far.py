"""What has been scheduled so far, from which the next games are numbered and balanced."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from seti_arena.scheduling.lineups import Meetings
from seti_arena.scheduling.seating import Rotations
from seti_arena.scheduling.table import Lineup, ScheduledTable
from seti_arena.settings import TournamentSettings


class ScheduleSoFar:
    def __init__(self) -> None:
        self.games = self.deals = 0
        self.met = Meetings()
        self.rotations = Rotations()
        self._seats: Counter[tuple[int, int]] = Counter()

    def tables(self, sets: Iterable[Sequence[Lineup]]) -> Iterator[ScheduledTable]:
        """Give each set a deal, and each game a number. A game is counted as it is yielded."""
        for games in sets:
            self.deals += 1
            numbers = range(self.games + 1, self.games + 1 + len(games))
            for seats in games:
                self.games += 1
                self.met.add(seats, 1)
                self._seats.update(enumerate(seats))
                yield ScheduledTable(self.games, self.deals, seats, numbers)

    def sets(self, lineups: Iterable[Lineup], total: int) -> Iterator[list[Lineup]]:
        """A duplicate set for each lineup, until there are `total` games. The last may be cut."""
        for lineup in lineups:
            if self.games >= total:
                return
            games, room = self.rotations.of(lineup), total - self.games
            if room < len(games):
                games.sort(key=lambda seats: sum(self._seats[place] for place in enumerate(seats)))
            yield games[:room]

    def mean_games(self, entrants: Iterable[int]) -> float:
        return fmean(self.met.games[entrant] for entrant in entrants)

    def behind(self, settings: TournamentSettings, pool: Iterable[int]) -> dict[int, int]:
        """The late entrants of the pool that have to catch up, with the sets that each lacks."""
        first = settings.stages[0].entrants
        usual = self.mean_games(entrant for entrant in pool if entrant < first)
        lacking = {
            entrant: int(usual - self.met.games[entrant]) // settings.players
            for entrant in range(first, len(settings.entrants))
        }
        return {e: max(sets, 1) for e, sets in lacking.items() if sets > 0 or not self.met.games[e]}
