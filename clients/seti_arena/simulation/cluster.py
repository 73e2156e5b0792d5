"""Playing tables on a Dask cluster that is already running."""

import logging
import pickle
import secrets
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

import distributed
from distributed.comm.addressing import get_address_host_port

from seti_arena.errors import TournamentError
from seti_arena.finished_game import FinishedGame
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.simulation import cluster_node
from seti_arena.simulation.shipping import Shipment

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2


class ClusterReferee:
    """Each table is a task, which Dask runs again if its worker is lost.

    A worker is sent the files when a task finds them missing, so workers may come and go.
    """

    def __init__(self, address: str, shipment: Shipment) -> None:
        self._address = address
        self._concurrency = shipment.job.options.concurrency
        self._shipment = pickle.dumps(shipment)
        self._shipped_at: dict[str, float] = {}
        self._run = secrets.token_hex(8)
        self._version = version("seti-server")
        self._task = _portable_task(self._version)
        try:
            get_address_host_port(address, strict=False)
        except ValueError:
            raise TournamentError(
                f'"{address}" is no address of a scheduler. Give one as in tcp://HOST:8786.'
            ) from None
        # It would print a traceback of each failure that `_explaining` tells in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        with self._explaining():
            self._client: Any = distributed.Client(  # type: ignore[no-untyped-call]
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )

    def close(self) -> None:
        if self._shipped_at and self._client.status == "running":
            with suppress(OSError):
                present = list(self._shipped_at.keys() & self._client.nthreads().keys())
                self._client.run(
                    cluster_node.uninstall, self._run, workers=present, on_error="ignore"
                )
        self._client.close()

    def check_workers(self) -> int:
        """Refuse the cluster if a worker has another version. Returns how many workers it has."""
        with self._explaining():
            replies = self._client.run(self._task, on_error="ignore")
        for worker, (_, theirs, _) in replies.items():
            self._check_version(worker, theirs)
        return len(replies)

    def play(self, tables: Sequence[ScheduledTable]) -> Generator[FinishedGame, None, None]:
        waiting = deque(tables)
        running: dict[Any, tuple[ScheduledTable, float]] = {}
        with self._explaining():
            ended: Any = distributed.as_completed(loop=self._client.loop)  # type: ignore[no-untyped-call]
            try:
                for most in self._most_at_once():
                    while waiting and len(running) < most:
                        table = waiting.popleft()
                        future = self._submit(table)
                        running[future] = table, time.monotonic()
                        ended.add(future)
                    if not running:
                        return
                    future = next(ended)
                    table, submitted_at = running.pop(future)
                    worker, theirs, game = future.result()
                    self._check_version(worker, theirs)
                    if game := pickle.loads(game):
                        yield game
                    else:
                        self._ship(worker, submitted_at)
                        waiting.appendleft(table)
            finally:
                for future in running:
                    future.release()

    def _most_at_once(self) -> Iterator[int]:
        """Unless it was given, enough that each thread of the cluster has its next table ready."""
        while True:
            most = self._concurrency or 2 * max(1, sum(self._client.nthreads().values()))
            until = time.monotonic() + _RECOUNT_SECONDS
            while time.monotonic() < until:
                yield most

    def _submit(self, table: ScheduledTable) -> Any:
        key = f"seti-{secrets.token_hex(16)}"
        return self._client.submit(self._task, self._run, pickle.dumps(table), key=key)

    def _ship(self, worker: str, missed_at: float) -> None:
        if self._shipped_at.get(worker, 0) > missed_at:
            return
        # A worker that has just been lost gives no answer, and needs no files.
        answers = self._client.run(
            cluster_node.install, self._run, self._shipment, workers=[worker], on_error="ignore"
        )
        if problem := answers.get(worker):
            raise TournamentError(f"the worker {worker} can't store the bots' files: {problem}")
        self._shipped_at[worker] = time.monotonic()

    def _check_version(self, worker: str, theirs: str | None) -> None:
        if theirs != self._version:
            has = f"seti-server {theirs}" if theirs else "no seti-server"
            raise TournamentError(
                f"the worker {worker} has {has}, and this is {self._version}, so their games could"
                f" differ. Install seti-server=={self._version} on every worker, and restart them."
            )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except distributed.KilledWorker as error:
            lost = f"{error.allowed_failures + 1} workers"
            raise TournamentError(f"the cluster lost {lost} in a row over one game.") from None
        except (OSError, CancelledError) as error:
            raise TournamentError(f"the Dask cluster at {self._address} failed: {error}") from None


def _portable_task(ours: str) -> Callable[..., tuple[str, str | None, bytes]]:
    """A local function is pickled whole, so it runs whichever seti a worker has, or none."""

    def task(run: str = "", table: bytes = b"") -> tuple[str, str | None, bytes]:
        import pickle
        from importlib.metadata import distributions

        theirs = next((each.version for each in distributions(name="seti-server")), None)
        worker = distributed.get_worker().address if table else ""
        if theirs != ours or not table:
            return worker, theirs, b""
        from seti_arena.simulation.cluster_node import play

        return worker, theirs, pickle.dumps(play(run, table))

    return task
