"""Working through the schedule: several games at once, each saved as it ends."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Sequence

from seti_arena.errors import TournamentError
from seti_arena.folder import ResultsFolder
from seti_arena.referee import Referee
from seti_arena.reports.summary import Summary
from seti_arena.results import GameResult
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.table import Table
from seti_arena.settings import Pace
from seti_arena.statistics.sprt import SequentialTest
from seti_arena.statistics.standings import Standings
from seti_arena.venue import GameAbortedError

OnGame = Callable[[GameResult, SequentialTest | None], None]


class Director:
    def __init__(self, folder: ResultsFolder, referee: Referee, pace: Pace) -> None:
        self._folder = folder
        self._settings = folder.settings
        self._referee = referee
        self._pace = pace
        self._test: SequentialTest | None = None
        self._workers: list[asyncio.Task[None]] = []
        self._aborted: list[str] = []

    async def run(self, on_game: OnGame) -> None:
        """Play the games that the folder lacks, until the last or the SPRT's verdict."""
        results = self._folder.results
        for tables in rounds(self._settings, results):
            if self._settings.sprt:
                self._test = SequentialTest(self._settings.sprt, tables)
            if not self._verdict_game():
                await self._play_all([t for t in tables if t.number not in results], on_game)
            if last := self._verdict_game():
                self._folder.set_aside([number for number in results if number > last])
            elif self._aborted:
                raise TournamentError(self._aborted[0])

    def summary(self) -> Summary:
        games = (self._folder.results[number] for number in sorted(self._folder.results))
        return Summary(Standings(self._settings, games), self._test, self._folder.path)

    def _verdict_game(self) -> int | None:
        """The game that ends the tournament, once the SPRT has a verdict and all before are in."""
        if not self._test:
            return None
        self._test.catch_up(self._folder.results)
        last = self._test.last_game or 0
        complete = all(number in self._folder.results for number in range(1, last + 1))
        return last if last and complete else None

    async def _play_all(self, tables: Sequence[Table], on_game: OnGame) -> None:
        # Tables queue by their remote entrants, so one that stays away holds up only its own.
        queues: dict[frozenset[int], deque[Table]] = defaultdict(deque)
        for table in tables:
            remote = frozenset(e for e in table.seats if self._settings.entrants[e].remote)
            queues[remote].append(table)
        try:
            async with asyncio.TaskGroup() as group:
                self._workers = [
                    group.create_task(self._work(queue, on_game))
                    for queue in queues.values()
                    for _ in range(self._pace.concurrency)
                ]
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def _work(self, queue: deque[Table], on_game: OnGame) -> None:
        while queue:
            try:
                result, record, logs = await self._referee.play(queue.popleft())
            except GameAbortedError as error:
                self._aborted.append(str(error))
                continue
            self._folder.save(result, record, logs)
            over = self._verdict_game()
            on_game(result, self._test)
            if over:
                for worker in self._workers:
                    worker.cancel()
                return
