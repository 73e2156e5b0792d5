"""JSON logs, one object a line, on stderr."""

import sys

import structlog
from structlog.typing import EventDict, FilteringBoundLogger

log: FilteringBoundLogger = structlog.get_logger()


def configure_logs(level: str) -> None:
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
        logger_factory=lambda *_: structlog.WriteLogger(sys.stderr),
    )


def _without_blanks(_: object, __: str, entry: EventDict) -> EventDict:
    """A call may have no game or player, and the queue's games have no creator."""
    return {key: value for key, value in entry.items() if value != ""}
