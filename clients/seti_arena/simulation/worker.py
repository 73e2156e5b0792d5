"""A process that plays one table after another on the engine. This module is also its program."""

import gc
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, cast

from seti_arena.errors import TournamentError
from seti_arena.finished_game import FinishedGame
from seti_arena.scheduling.table import Table
from seti_arena.simulation.engine_referee import EngineReferee, Job
from seti_bots.exec.program import exit_text

_ATTEMPTS = 3


class Worker:
    """The director's end.

    If the process dies, nothing says which bot was to blame, if any. So a new one plays that table
    again with each bot in a process of its own, where a bot that dies or hangs forfeits.
    """

    def __init__(self, job: Job) -> None:
        self._job = job
        self._deaths: list[str] = []
        self._start_process()

    def fileno(self) -> int:
        return self._connection.fileno()

    def begin(self, table: Table) -> None:
        self._table, self._deaths = table, []
        self._send((table, False))

    def collect(self) -> FinishedGame | None:
        """The game that was begun, or None if it had to begin again."""
        try:
            reply: FinishedGame | TournamentError = self._connection.recv()
        except (EOFError, OSError):
            self._begin_again()
            return None
        if isinstance(reply, TournamentError):
            raise reply
        return replace(reply, worker_deaths=self._deaths)

    def close(self) -> None:
        self._guard.communicate()
        self._process.kill()
        self._process.wait()
        self._connection.close()

    def _begin_again(self) -> None:
        # It may still be on its way out, with a status that killing it would hide.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self.close()
        status = self._process.returncode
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
        # When this process ends, even by SIGKILL, the guard's input closes and it kills its group.
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", "read line; kill -9 0"], stdin=subprocess.PIPE, process_group=0
        )
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", __name__, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=2,
                pass_fds=[theirs.fileno()],
                env=os.environ | {"PYTHONHASHSEED": "0"},
                process_group=self._guard.pid,
            )
        self._send(self._job)

    def _send(self, message: object) -> None:
        with suppress(ConnectionError):  # `collect` finds that it has died.
            self._connection.send(message)


def ready(workers: Sequence[Worker], timeout: float | None = None) -> list[Worker]:
    """Wait for those that have something to collect."""
    return cast("list[Worker]", wait(cast("Any", workers), timeout))


def _serve(connection: Connection) -> None:
    # A bot's child that kept the connection open would hide this process's death.
    os.set_inheritable(connection.fileno(), False)
    os.register_at_fork(after_in_child=connection.close)
    with closing(EngineReferee(connection.recv())) as referee:
        gc.freeze()
        while True:
            table, hosted = connection.recv()
            try:
                connection.send(referee.play_table(table, hosted=hosted))
            except TournamentError as error:
                connection.send(error)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        _serve(Connection(int(sys.argv.pop())))
