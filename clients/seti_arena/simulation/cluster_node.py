"""What runs in a Dask worker: it keeps a tournament's files, and passes its tables on.

The games are played in `SimulationWorker` processes, as on one machine. So a bot that crashes can't
take the Dask worker with it, and a Dask worker's threads don't share one core.
"""

import pickle
import tempfile
import threading
import time
from pathlib import Path

import distributed

from seti_arena.finished_game import FinishedGame
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.simulation.shipping import Shipment
from seti_arena.simulation.worker import SimulationWorker, ready

# A director that was killed can't say that it is done. One that was only slow ships again.
_IDLE_SECONDS = 10
_POLL = 0.5

_installed: dict[str, "_Installation"] = {}


def install(run: str, shipment: bytes, dask_worker: distributed.Worker) -> str:
    """Returns what went wrong, if anything."""
    try:
        if run not in _installed:
            _installed[run] = _Installation(pickle.loads(shipment), dask_worker.local_directory)
            threading.Thread(target=_expire, args=(run, _installed[run]), daemon=True).start()
    except OSError as error:
        return str(error)
    return ""


def uninstall(run: str) -> None:
    if installation := _installed.pop(run, None):
        installation.close()


def play(run: str, table: bytes) -> FinishedGame | None:
    """None if the tournament's files aren't here."""
    installation = _installed.get(run)
    return installation.play(pickle.loads(table)) if installation else None


def _expire(run: str, installation: "_Installation") -> None:
    while not installation.closed.wait(_POLL):
        if time.monotonic() - installation.used_at > _IDLE_SECONDS:
            uninstall(run)


class _Installation:
    """One run's files and processes on this machine. Several threads play on it at once."""

    def __init__(self, shipment: Shipment, parent: str) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="seti-", dir=parent)
        self._job = shipment.unpack(Path(self._folder.name))
        self._idle: list[SimulationWorker] = []
        self._lock = threading.Lock()
        self.closed = threading.Event()
        self.used_at = time.monotonic()

    def close(self) -> None:
        with self._lock:
            self.closed.set()
            while self._idle:
                self._idle.pop().close()
        self._folder.cleanup()

    def play(self, table: ScheduledTable) -> FinishedGame | None:
        with self._lock:
            worker = self._idle.pop() if self._idle else SimulationWorker(self._job)
        game = None
        try:
            worker.begin(table)
            while not (game or self.closed.is_set() or _is_cancelled()):
                self.used_at = time.monotonic()
                game = worker.collect() if ready([worker], _POLL) else None
        finally:
            with self._lock:
                if game and not self.closed.is_set():
                    self._idle.append(worker)
                else:
                    # A game that went on while its files were removed counts for nothing.
                    game = None
                    worker.close()
        return game


def _is_cancelled() -> bool:
    """Dask cancels the tasks of a director that has gone, but can't stop their threads."""
    node = distributed.get_worker()
    return node.state.tasks[node.get_current_task()].state == "cancelled"
