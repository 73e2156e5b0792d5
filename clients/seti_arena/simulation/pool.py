"""Playing tables on several cores of this machine."""

from collections.abc import Generator, Sequence

from seti_arena.finished_game import FinishedGame
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.simulation.engine_referee import Job
from seti_arena.simulation.worker import SimulationWorker, ready


class PoolReferee:
    def __init__(self, job: Job, size: int) -> None:
        self._job = job
        self._size = size
        self._idle: list[SimulationWorker] = []

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def play(self, tables: Sequence[ScheduledTable]) -> Generator[FinishedGame, None, None]:
        waiting = iter(tables)
        busy: list[SimulationWorker] = []

        def begin_next() -> None:
            if table := next(waiting, None):
                busy.append(self._idle.pop() if self._idle else SimulationWorker(self._job))
                busy[-1].begin(table)

        try:
            for _ in range(self._size):
                begin_next()
            while busy:
                for worker in ready(busy):
                    if game := worker.collect():
                        busy.remove(worker)
                        self._idle.append(worker)
                        # First, so that the worker plays while the director saves.
                        begin_next()
                        yield game
        finally:
            for worker in busy:
                worker.close()
