"""Working through the schedule, wherever its tables are played. Each game is saved as it ends."""

import io
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from itertools import islice
from typing import Protocol

from seti_arena.finished_game import FinishedGame
from seti_arena.folder import ResultsFolder
from seti_arena.journal import Journal
from seti_arena.reports.summary import Summary
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import TournamentSettings
from seti_arena.statistics.sprt import SequentialTest
from seti_arena.statistics.standings import Standings

# So many tables are worked out at a time.
_BATCH = 10_000

Observer = Callable[[FinishedGame], None]
"""Hears of each game once it is saved."""


class Referee(Protocol):
    """A way to play tables."""

    def play(self, tables: Sequence[ScheduledTable]) -> Generator[FinishedGame, None, None]:
        """Yield the games as they end. Closing the generator gives up those that haven't."""


class Director:
    def __init__(self, settings: TournamentSettings, folder: ResultsFolder | None) -> None:
        """Without a folder, only the results are kept, in memory."""
        self.results = folder.results if folder else Journal(settings, io.BytesIO())
        self.test = SequentialTest.after(settings, self.results)
        self._settings = settings
        self._folder = folder

    def run(self, referee: Referee, observers: Sequence[Observer] = ()) -> None:
        """Play the games that are missing, until the last or the SPRT's verdict."""
        for tables in rounds(self._settings, self.results):
            missing = (table for table in tables if not self._has(table))
            while not self._verdict_game() and (batch := list(islice(missing, _BATCH))):
                # Games recovered from their records may have brought the verdict.
                if not self._verdict_game():
                    self._play(referee, batch, observers)
        if last := self._verdict_game():
            self._drop_after(last)

    def summary(self) -> Summary:
        return Summary(Standings(self._settings, self.results.values()), self.test, self._folder)

    def _has(self, table: ScheduledTable) -> bool:
        return table.number in self.results or bool(self._folder and self._folder.recover(table))

    def _play(
        self, referee: Referee, tables: Sequence[ScheduledTable], observers: Sequence[Observer]
    ) -> None:
        with closing(referee.play(tables)) as games:
            for game in games:
                if self._folder:
                    self._folder.save(game)
                else:
                    self.results.add(game.result)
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
            self.results.forget(number)
            if self._folder:
                self._folder.set_aside(number)
