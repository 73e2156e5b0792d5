"""Refusals, outages and failures to start, and what a caller is told of them."""

from grpc import StatusCode

from seti.v1.errors_pb2 import Error, ErrorReason
from seti_engine import SetiError

_STATUS_CODES = {
    ErrorReason.ERROR_REASON_INVALID_REQUEST: StatusCode.INVALID_ARGUMENT,
    ErrorReason.ERROR_REASON_UNAUTHENTICATED: StatusCode.UNAUTHENTICATED,
    ErrorReason.ERROR_REASON_PERMISSION_DENIED: StatusCode.PERMISSION_DENIED,
    ErrorReason.ERROR_REASON_BANNED: StatusCode.PERMISSION_DENIED,
    ErrorReason.ERROR_REASON_REGISTRATION_CLOSED: StatusCode.PERMISSION_DENIED,
    ErrorReason.ERROR_REASON_NAME_TAKEN: StatusCode.ALREADY_EXISTS,
    ErrorReason.ERROR_REASON_PLAYER_NOT_FOUND: StatusCode.NOT_FOUND,
    ErrorReason.ERROR_REASON_GAME_NOT_FOUND: StatusCode.NOT_FOUND,
    ErrorReason.ERROR_REASON_COMPETITION_NOT_FOUND: StatusCode.NOT_FOUND,
    ErrorReason.ERROR_REASON_COMPETITION_CONFLICT: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_GAME_FULL: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_GAME_NOT_STARTED: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_GAME_STARTED: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_GAME_OVER: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_GAME_NOT_FINISHED: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_NOT_SEATED: StatusCode.PERMISSION_DENIED,
    ErrorReason.ERROR_REASON_NOT_YOUR_TURN: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_STALE_VERSION: StatusCode.ABORTED,
    ErrorReason.ERROR_REASON_VERSION_AHEAD: StatusCode.OUT_OF_RANGE,
    ErrorReason.ERROR_REASON_ILLEGAL_ACTION: StatusCode.INVALID_ARGUMENT,
    ErrorReason.ERROR_REASON_ENDS_DRAFT: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_SEAT_OUT: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_RATE_LIMITED: StatusCode.RESOURCE_EXHAUSTED,
    ErrorReason.ERROR_REASON_LIMIT_REACHED: StatusCode.RESOURCE_EXHAUSTED,
    ErrorReason.ERROR_REASON_QUEUE_COOLDOWN: StatusCode.RESOURCE_EXHAUSTED,
    ErrorReason.ERROR_REASON_STORE_FULL: StatusCode.RESOURCE_EXHAUSTED,
    ErrorReason.ERROR_REASON_UNAVAILABLE: StatusCode.UNAVAILABLE,
    ErrorReason.ERROR_REASON_RECONNECT: StatusCode.UNAVAILABLE,
    ErrorReason.ERROR_REASON_SLOW_READER: StatusCode.UNAVAILABLE,
    ErrorReason.ERROR_REASON_OVERLOADED: StatusCode.UNAVAILABLE,
    ErrorReason.ERROR_REASON_GAME_CORRUPT: StatusCode.DATA_LOSS,
    ErrorReason.ERROR_REASON_NEWER_FORMAT: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_NO_ARCHIVE: StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_INTERNAL: StatusCode.INTERNAL,
}


class StartupError(SetiError):
    """The server can't start as configured."""


class RefusalError(SetiError):
    """A call is refused, for a reason that the client can branch on."""

    def __init__(
        self, reason: ErrorReason.ValueType, message: str, *, retry_after: float = 0
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.retry_after = retry_after

    @property
    def code(self) -> StatusCode:
        return _STATUS_CODES[self.reason]

    @property
    def detail(self) -> Error:
        retry_after_ms = round(self.retry_after * 1000)
        return Error(reason=self.reason, message=str(self), retry_after_ms=retry_after_ms)


class StoreUnavailableError(SetiError):
    """The store didn't answer, so a write may or may not have landed. A refusal changes nothing.

    `cause` may name hosts, so it goes to the log and never to a client.
    """

    what = "store"

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def can_wait(error: Exception) -> bool:
    """Whether failed work will succeed later: when the store is back, or on a newer replica."""
    if isinstance(error, RefusalError):
        return error.reason in (
            ErrorReason.ERROR_REASON_STORE_FULL,
            ErrorReason.ERROR_REASON_NEWER_FORMAT,
        )
    return isinstance(error, StoreUnavailableError)


def unavailable(what: str = "store") -> RefusalError:
    """What a client is told of an outage."""
    return RefusalError(
        ErrorReason.ERROR_REASON_UNAVAILABLE,
        f"The server can't reach its {what}. Send the same request again in a moment.",
    )


def internal_fault() -> RefusalError:
    return RefusalError(ErrorReason.ERROR_REASON_INTERNAL, "The server failed. Its log says why.")


def invalid(message: str) -> RefusalError:
    return RefusalError(ErrorReason.ERROR_REASON_INVALID_REQUEST, message)


def denied(message: str) -> RefusalError:
    return RefusalError(ErrorReason.ERROR_REASON_PERMISSION_DENIED, message)


def newer_format(what: str) -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_NEWER_FORMAT,
        f"{what} was saved by a newer version of the server. The operator must upgrade this one.",
    )


def quoted(text: str) -> str:
    """A caller's text for a message: short enough for a trailer, and with no control codes."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:48])
    return f'"{shown}{"…" if len(text) > 48 else ""}"'
