"""Everything that the reports say about a list of results."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import groupby
from string import ascii_uppercase

from seti_arena.results import Fault, GameResult, Thinking
from seti_arena.settings import RIVAL, TournamentSettings
from seti_arena.statistics.intervals import Estimate, SetMean
from seti_arena.statistics.margins import Margins
from seti_arena.statistics.ratings import ratings


@dataclass
class Tally:
    """The results of one entrant, or of one seat."""

    name: str
    wins: SetMean = field(default_factory=SetMean)
    """One value for each game. The others have one for each seat taken."""
    places: SetMean = field(default_factory=SetMean)
    scores: SetMean = field(default_factory=SetMean)
    score_counts: Counter[int] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)
    faults: Counter[Fault] = field(default_factory=Counter)
    thinking: Thinking = field(default_factory=Thinking)
    updated_games: int = 0
    """Those that another version of a built-in bot played than the one that entered."""
    against: dict[int, SetMean] = field(default_factory=lambda: defaultdict(SetMean))

    def add(self, game: GameResult, seats: list[int]) -> None:
        wins, places = game.wins(), game.places()
        self.wins.add(game.deal, sum(wins[seat] for seat in seats))
        self.updated_games += any(game.seats[seat].updated for seat in seats)
        for seat in seats:
            result = game.seats[seat]
            self.places.add(game.deal, places[seat])
            self.scores.add(game.deal, result.score)
            self.score_counts[result.score] += 1
            self.points.update(result.points)
            if result.thinking:
                self.thinking += result.thinking
            if result.failure:
                self.faults[result.failure.fault] += 1


@dataclass(frozen=True)
class Standing:
    """One line of the standings. An entrant that has yet to play has no estimates."""

    entrant: int
    tally: Tally
    win_rate: Estimate | None
    mean_rank: Estimate | None
    mean_score: Estimate | None
    rating: Estimate | None
    margin: Estimate | None = None
    """In solo games."""


class Standings:
    """The games come in order, so that those of a set are together. They are read, not copied.

    Only a solo game's late entrants go back to earlier deals, and then the games are sorted.
    """

    def __init__(self, settings: TournamentSettings, games: Collection[GameResult]) -> None:
        self.settings = settings
        self.games = games
        has_late = settings.solo and settings.stages[0].entrants < len(settings.entrants)
        self._by_deal = sorted(games, key=lambda game: game.deal) if has_late else games
        self.entrants = [Tally(entrant.name) for entrant in settings.competitors]
        self.margins = Margins()
        self.seats = [Tally(f"Seat {letter}") for letter in ascii_uppercase[: settings.seats]]
        self.deals = self.decisions = self.forfeited_games = 0
        for deal, group in groupby(self._by_deal, key=lambda game: game.deal):
            self.deals += 1
            for game in (same_deal := list(group)):
                self._add(game)
            if settings.solo:
                self.margins.add_deal(deal, same_deal)

    def _add(self, game: GameResult) -> None:
        self.decisions += game.decisions
        self.forfeited_games += any(seat.failure for seat in game.seats)
        seats_of = defaultdict(list)
        for seat, result in enumerate(game.seats):
            self.seats[seat].add(game, [seat])
            seats_of[result.entrant].append(seat)
        for entrant, seats in seats_of.items():
            self.entrants[entrant].add(game, seats)
        for entrant, opponent, outcome in game.duels():
            self.entrants[entrant].against[opponent].add(game.deal, outcome)

    def rows(self) -> list[Standing]:
        """Best first: by rating, which allows for whom each has met. Solo, by wins and margin."""
        rated, solo = ratings(self._by_deal), self.settings.solo
        everyone = [*range(len(self.settings.entrants)), *([RIVAL] if solo else [])]
        rows = [self._row(e, self.entrants[e], rated.get(e)) for e in everyone]
        if solo:
            rows = [replace(row, margin=self.margins.of[row.entrant].estimate()) for row in rows]
        return sorted(rows, key=_sort_key, reverse=True)

    def seat_rows(self) -> list[Standing]:
        return [self._row(seat, tally, None) for seat, tally in enumerate(self.seats)]

    def _row(self, index: int, tally: Tally, rating: Estimate | None) -> Standing:
        mean_rank = tally.places.bounded(1, self.settings.seats)
        return Standing(
            index, tally, tally.wins.bounded(), mean_rank, tally.scores.estimate(), rating
        )


def _sort_key(row: Standing) -> tuple[float, ...]:
    if not row.rating or not row.mean_score:
        return ()
    if row.margin and row.win_rate:
        return row.win_rate.value, row.margin.value
    return round(row.rating.value, 6), row.tally.wins.total, row.mean_score.value
