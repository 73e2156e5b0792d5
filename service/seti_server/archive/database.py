"""The archive's database. Its work runs in threads, so a slow one holds up nothing else."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Text, column, inspect, select, table
from sqlalchemy.exc import DBAPIError

from seti_server.archive.engines import lock_for_writing, open_engine, place_of
from seti_server.archive.tables import SCHEMA, VERSION_TABLE
from seti_server.errors import RefusalError, StartupError, StoreUnavailableError, newer_format
from seti_server.logs import log
from seti_server.metrics import Metrics

_READERS = 4
# Seconds. Only the archiver and the operator wait for a write.
_WRITE_WITHIN = 30
# Another replica is setting the same file up, or it has no room for now.
_SQLITE_MAY_PASS = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR")

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
Work = Callable[Concatenate[Connection, _Arguments], _Result]


class ArchiveUnavailableError(StoreUnavailableError):
    what = "archive"


class Database:
    def __init__(self, url: str, timeout: float, metrics: Metrics) -> None:
        self._engine = open_engine(url, _READERS + 2)
        self._place = place_of(self._engine.url)
        self._metrics = metrics
        self._readers = _Threads(_READERS, timeout)
        self._writer = _Threads(1, max(timeout, _WRITE_WITHIN))
        self._checker = _Threads(1, timeout)
        self._trouble: str | None = "it has not answered yet"

    @property
    def up(self) -> bool:
        return self._trouble is None

    def require_up(self) -> None:
        if self._trouble is not None:
            raise ArchiveUnavailableError(self._trouble)

    async def start(self) -> None:
        """Raises StartupError if waiting can't help. Games go on without the database."""
        try:
            await self._checker.run(self._migrate)
        except RefusalError:
            raise StartupError(
                f"the archive at {self._place} has a newer schema than this server's ({SCHEMA}). "
                "Upgrade the server, or choose another --archive."
            ) from None
        except (DBAPIError, TimeoutError) as error:
            code = getattr(getattr(error, "orig", None), "sqlite_errorname", "")
            if code and not code.startswith(_SQLITE_MAY_PASS):
                cause = _cause(error)
                raise StartupError(f"can't use the archive at {self._place}: {cause}.") from None
            self._note(_cause(error))
        else:
            self._trouble = None

    async def check(self) -> None:
        """Find out whether it answers. While it doesn't, all work is refused at once."""
        try:
            await self._checker.run(self._migrate)
        except (DBAPIError, TimeoutError, RefusalError) as error:
            self._note(_cause(error))
        else:
            self._note(None)

    def close(self) -> None:
        self._engine.dispose()

    async def read(
        self, work: Work[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        def read() -> _Result:
            with self._engine.connect() as connection:
                return work(connection, *args, **kwargs)

        return await self._run(self._readers, read)

    async def write(
        self, work: Work[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """As one transaction. After ArchiveUnavailableError it may or may not have landed."""

        def write() -> _Result:
            with self._engine.begin() as connection:
                lock_for_writing(connection)
                _is_current(connection)
                return work(connection, *args, **kwargs)

        return await self._run(self._writer, write)

    async def _run(self, threads: "_Threads", work: Callable[[], _Result]) -> _Result:
        self.require_up()
        try:
            return await threads.run(work)
        except (DBAPIError, TimeoutError) as error:
            log.warning("the archive failed a request", archive=self._place, cause=_cause(error))
            raise ArchiveUnavailableError(_cause(error)) from None

    def _migrate(self) -> None:
        with self._engine.connect() as connection:
            if self.up and _is_current(connection):
                return
        with self._engine.begin() as connection:
            # Of several replicas that start at once, the first migrates and the others wait.
            lock_for_writing(connection)
            if not (inspect(connection).has_table(VERSION_TABLE) and _is_current(connection)):
                from seti_server.archive.migrations import upgrade  # Slow, and seldom needed.

                upgrade(connection)
                log.info("archive migrated", archive=self._place, schema=SCHEMA)

    def _note(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            if trouble:
                log.error("archive unavailable", archive=self._place, cause=trouble)
            else:
                log.info("archive available", archive=self._place)
        self._trouble = trouble
        self._metrics.archive_down.set(trouble is not None)


class _Threads:
    """Unlike an executor's, these threads don't keep the process alive when the database hangs."""

    def __init__(self, most: int, timeout: float) -> None:
        self._free = asyncio.Semaphore(most)
        self._timeout = timeout

    async def run(self, work: Callable[[], _Result]) -> _Result:
        loop, outcome = asyncio.get_running_loop(), Future[_Result]()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)
            # The loop may have closed meanwhile.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._free.release)

        async with asyncio.timeout(self._timeout):
            await self._free.acquire()
            outcome.set_running_or_notify_cancel()
            threading.Thread(target=run, name="archive", daemon=True).start()
            return await asyncio.wrap_future(outcome)


_VERSION = select(column("version_num", Text)).select_from(table(VERSION_TABLE))


def _is_current(connection: Connection) -> bool:
    """Whether the schema is this server's. A newer one is refused."""
    version = str(connection.scalar(_VERSION) or 0)
    if not version.isdecimal() or int(version) > SCHEMA:
        raise newer_format("The archive")
    return int(version) == SCHEMA


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "it doesn't answer in time"
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
