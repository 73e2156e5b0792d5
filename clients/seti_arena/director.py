"""Working through the schedule, wherever its tables are played. Each game is saved as it ends."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Protocol

from seti_arena.finished_game import FinishedGame
from seti_arena.folder import ResultsFolder
from seti_arena.reports.summary import Summary
from seti_arena.results import GameResult
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.table import Table
from seti_arena.settings import Settings
from seti_arena.statistics.sprt import SequentialTest
from seti_arena.statistics.standings import Standings

Observer = Callable[[FinishedGame], None]
"""Hears of each game once it is saved."""


class Referee(Protocol):
    """A way to play tables."""

    def play(self, tables: Sequence[Table]) -> Generator[FinishedGame, None, None]:
        """Yield the games as they end. Closing the generator gives up those that haven't."""


class Director:
    def __init__(self, settings: Settings, folder: ResultsFolder | None) -> None:
        """Without a folder, only the results are kept, in memory."""
        self.results: dict[int, GameResult] = folder.results if folder else {}
        self.test: SequentialTest | None = None
        self._settings = settings
        self._folder = folder

    def run(self, referee: Referee, observers: Sequence[Observer] = ()) -> None:
        """Play the games that are missing, until the last or the SPRT's verdict."""
        for tables in rounds(self._settings, self.results):
            if self._settings.sprt:
                self.test = SequentialTest(self._settings.sprt, tables)
            if not self._verdict_game():
                self._play(referee, [t for t in tables if t.number not in self.results], observers)
            if last := self._verdict_game():
                self._drop_after(last)

    def summary(self) -> Summary:
        games = (self.results[number] for number in sorted(self.results))
        path = self._folder.path if self._folder else None
        return Summary(Standings(self._settings, games), self.test, path)

    def _play(
        self, referee: Referee, tables: Sequence[Table], observers: Sequence[Observer]
    ) -> None:
        with closing(referee.play(tables)) as games:
            for game in games:
                if self._folder:
                    self._folder.save(game)
                self.results[game.result.number] = game.result
                over = self._verdict_game()
                for observer in observers:
                    observer(game)
                if over:
                    return

    def _verdict_game(self) -> int | None:
        """The game that ends the tournament, once the SPRT has a verdict and all before are in."""
        if not self.test:
            return None
        self.test.catch_up(self.results)
        last = self.test.last_game or 0
        complete = all(number in self.results for number in range(1, last + 1))
        return last if last and complete else None

    def _drop_after(self, last: int) -> None:
        for number in [number for number in self.results if number > last]:
            del self.results[number]
            if self._folder:
                self._folder.set_aside(number)
