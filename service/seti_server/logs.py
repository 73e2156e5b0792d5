"""JSON logs, one object a line, on stderr. Logging never raises."""

import logging
import os
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partialmethod

import structlog
from prometheus_client import Counter
from structlog.typing import EventDict

# The log belongs to the process, so all its replicas share this counter.
LOST_LINES = Counter("seti_log_lines_lost", "Log lines that could not be written.", registry=None)
_LONGEST_QUEUE = 10_000
_WAIT_AT_EXIT = 2.0


class _Log:
    """It guards structlog from outside, since a program that embeds the server may configure it."""

    def _write(self, level: str, event: str, /, **fields: object) -> None:
        try:
            getattr(structlog.get_logger(), level)(event, **fields)
        except Exception:
            LOST_LINES.inc()

    debug = partialmethod(_write, "debug")
    info = partialmethod(_write, "info")
    warning = partialmethod(_write, "warning")
    error = partialmethod(_write, "error")
    exception = partialmethod(_write, "exception")


log = _Log()


def configure_logs(level: str, logger: Callable[[], object] | None = None) -> None:
    structlog.configure(
        processors=[
            _without_blanks,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso", key="time"),
            # Plain tracebacks: the structured kind lists local variables, and so tokens and seeds.
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=logger or (lambda: structlog.WriteLogger(sys.stderr)),
    )


@contextmanager
def logging_from_a_thread(level: str) -> Iterator[None]:
    """For a process that is only a server: a full pipe or a stalled disk then holds up no game."""
    writer, libraries = _Writer(), _Libraries(logging.WARNING)
    configure_logs(level, lambda: writer)
    logging.root.addHandler(libraries)
    try:
        yield
    finally:
        logging.root.removeHandler(libraries)
        writer.close()
        configure_logs(level)


class _Writer:
    def __init__(self) -> None:
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write_lines, name="log", daemon=True)
        self._thread.start()

    def _queue(self, line: str) -> None:
        if self._lines.qsize() < _LONGEST_QUEUE:
            self._lines.put(line)
        else:
            LOST_LINES.inc()

    debug = info = warning = error = exception = _queue

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(_WAIT_AT_EXIT)

    def _write_lines(self) -> None:
        cut_short = False
        while (line := self._lines.get()) is not None:
            rest = b"\n" * cut_short + line.encode() + b"\n"
            try:
                while rest:
                    # Not through sys.stderr, whose lock a blocked write would hold at the exit.
                    written = os.write(sys.stderr.fileno(), rest)
                    cut_short, rest = not rest[:written].endswith(b"\n"), rest[written:]
            except Exception:
                LOST_LINES.inc()


class _Libraries(logging.Handler):
    """asyncio and gRPC would otherwise write to stderr themselves."""

    def emit(self, record: logging.LogRecord) -> None:
        write = log.error if record.levelno >= logging.ERROR else log.warning
        write(record.getMessage(), logger=record.name, exc_info=record.exc_info)


def _without_blanks(_: object, __: str, entry: EventDict) -> EventDict:
    """A call may have no game or player, and the queue's games have no creator."""
    return {key: value for key, value in entry.items() if value != ""}
