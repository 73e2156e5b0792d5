"""A process that plays one table after another on the engine."""

import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Pipe, wait

from seti_arena.errors import TournamentError
from seti_arena.finished_game import FinishedGame
from seti_arena.hosting.launcher import bots_environment
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.simulation.engine_referee import Job
from seti_bots.exec.program import exit_text

_PROGRAM = "seti_arena.simulation.worker_main"
_ATTEMPTS = 3


class SimulationWorker:
    """The director's end.

    If the process dies, nothing says which bot was to blame, if any. So a new one plays that table
    again with each bot in a process of its own, where a bot that dies or hangs forfeits.
    """

    def __init__(self, job: Job) -> None:
        self._job = job
        self._deaths: list[str] = []
        self._start_process()

    def begin(self, table: ScheduledTable) -> None:
        self._table, self._deaths = table, []
        self._send((table, False))

    def collect(self) -> FinishedGame | None:
        """The game that was begun, or None if it had to begin again."""
        try:
            reply: FinishedGame | TournamentError = self.connection.recv()
        except (EOFError, OSError):
            self._begin_again()
            return None
        if isinstance(reply, TournamentError):
            raise reply
        return replace(reply, worker_deaths=self._deaths)

    def close(self) -> None:
        self.connection.close()
        self._process.communicate()

    def _begin_again(self) -> None:
        self.connection.close()
        status = int(self._process.communicate()[0] or self._process.returncode)
        hung = status == -signal.SIGALRM
        self._deaths.append("was stopped, since a bot hung" if hung else exit_text(status))
        self._start_process()
        if len(self._deaths) == _ATTEMPTS:
            raise TournamentError(
                f"game {self._table.number} lost {_ATTEMPTS} worker processes in a row. The last"
                f" {self._deaths[-1]}. If memory is short, lower --concurrency."
            )
        self._send((self._table, True))

    def _start_process(self) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", _PROGRAM, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                env=bots_environment(),
                # Out of reach of Ctrl-C, and of a signal to the director's whole group.
                start_new_session=True,
            )
        self._send(self._job)

    def _send(self, message: object) -> None:
        with suppress(ConnectionError):  # `collect` finds that it has died.
            self.connection.send(message)


def ready(
    workers: Sequence[SimulationWorker], timeout: float | None = None
) -> list[SimulationWorker]:
    """Wait for those that have something to collect."""
    readable = wait([worker.connection for worker in workers], timeout)
    return [worker for worker in workers if worker.connection in readable]
