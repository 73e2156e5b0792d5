"""What can go wrong for a client, as exceptions to catch."""

import grpc
from google.protobuf.message import DecodeError
from google.rpc.status_pb2 import Status

from seti.v1.errors_pb2 import Error, ErrorReason
from seti_engine import IllegalActionError, SetiError


class ClientError(SetiError):
    """Base of the SDK's errors.

    `reason` is the server's `ErrorReason`, or zero if the error arose on this side.
    `retry_after` is the wait that the server advises, in seconds.
    """

    def __init__(
        self,
        message: str,
        reason: ErrorReason.ValueType = ErrorReason.ERROR_REASON_UNSPECIFIED,
        retry_after: float = 0.0,
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.retry_after = retry_after


class InvalidRequestError(ClientError, ValueError):
    """An argument is malformed or out of range."""


class AuthenticationError(ClientError):
    """The token is missing, wrong or no longer valid."""


class PermissionDeniedError(ClientError):
    """The caller is banned, has no seat in the game, or may not do this."""


class NotFoundError(ClientError):
    """There is no such game, player or competition."""


class NameTakenError(ClientError):
    """Another player, or another tournament's competition, has that name."""


class WrongStateError(ClientError):
    """It can't be done at this stage: the game is full, has started or is not finished, say."""


class DecisionClosedError(WrongStateError):
    """An answer came too late, or out of turn. The next update shows how the game stands."""


class IllegalAnswerError(InvalidRequestError, IllegalActionError):
    """The action is not among the legal ones. The decision is still open."""


class LimitError(ClientError):
    """One of the server's limits was reached."""


class UnavailableError(ClientError):
    """No replica could serve the call for as long as the client was willing to try."""


class ServerFaultError(ClientError):
    """The server failed, or is not a SETI server."""


class OldServerError(ServerFaultError):
    """The server is too old for a call, or for a part of its request. Nothing was done."""


class TokenFileError(ClientError):
    """A saved token can't be read or written."""


_BY_STATUS: dict[grpc.StatusCode, type[ClientError]] = {
    grpc.StatusCode.INVALID_ARGUMENT: InvalidRequestError,
    grpc.StatusCode.UNAUTHENTICATED: AuthenticationError,
    grpc.StatusCode.PERMISSION_DENIED: PermissionDeniedError,
    grpc.StatusCode.NOT_FOUND: NotFoundError,
    grpc.StatusCode.ALREADY_EXISTS: NameTakenError,
    grpc.StatusCode.FAILED_PRECONDITION: WrongStateError,
    grpc.StatusCode.ABORTED: WrongStateError,
    grpc.StatusCode.OUT_OF_RANGE: WrongStateError,
    grpc.StatusCode.RESOURCE_EXHAUSTED: LimitError,
    grpc.StatusCode.UNAVAILABLE: UnavailableError,
    grpc.StatusCode.UNIMPLEMENTED: OldServerError,
}
# How a broken connection shows, from gRPC itself or from a proxy.
_CONNECTION_LOST = {
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.DEADLINE_EXCEEDED,
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.INTERNAL,
    grpc.StatusCode.UNKNOWN,
}
_FOR_ANSWERS: dict[ErrorReason.ValueType, type[ClientError]] = {
    ErrorReason.ERROR_REASON_ILLEGAL_ACTION: IllegalAnswerError,
    ErrorReason.ERROR_REASON_INVALID_REQUEST: IllegalAnswerError,
    ErrorReason.ERROR_REASON_STALE_VERSION: DecisionClosedError,
    ErrorReason.ERROR_REASON_VERSION_AHEAD: DecisionClosedError,
    ErrorReason.ERROR_REASON_NOT_YOUR_TURN: DecisionClosedError,
    ErrorReason.ERROR_REASON_GAME_NOT_STARTED: DecisionClosedError,
    ErrorReason.ERROR_REASON_GAME_OVER: DecisionClosedError,
    ErrorReason.ERROR_REASON_SEAT_OUT: DecisionClosedError,
    ErrorReason.ERROR_REASON_UNAVAILABLE: UnavailableError,
    ErrorReason.ERROR_REASON_RECONNECT: UnavailableError,
    ErrorReason.ERROR_REASON_RATE_LIMITED: LimitError,
    ErrorReason.ERROR_REASON_STORE_FULL: LimitError,
}
_CAUSES = {
    "connection refused": "the connection was refused. Is `seti serve` running there?",
    "certificate_verify_failed": "its certificate is not trusted. Give its authority with --ca.",
    "is not in peer certificate": "its certificate is for another host name.",
    "hostname verification": "its certificate is for another host name.",
    "wrong_version_number": "it doesn't speak TLS. Leave out --tls and --ca.",
    "errors resolving": "its host name is not known.",
    "dns resolution failed": "its host name is not known.",
    "deadline exceeded": "it didn't answer in time.",
}


def refused_answer(error: Error) -> ClientError:
    """The exception for an answer that was refused."""
    kind = _FOR_ANSWERS.get(error.reason, ServerFaultError)
    return kind(error.message, error.reason, error.retry_after_ms / 1000)


def failed_call(failure: grpc.aio.AioRpcError, address: str, tls: bool) -> ClientError:
    """The exception for a call that ended with a status other than OK."""
    status, details = failure.code(), failure.details() or failure.code().name
    kind = _BY_STATUS.get(status, ServerFaultError)
    if error := typed_error(failure):
        error.message = error.message or details
        return error_for(sent_status(failure), error)
    if status in _CONNECTION_LOST:
        cause = _cause(details, tls)
        # gRPC tells only of the last address tried, and localhost has two.
        if tls and address.startswith("localhost:") and "refused" in cause:
            cause += " If so, give its certificate's authority with --ca."
        return UnavailableError(f"can't reach the server at {address}: {cause}")
    return kind(details)


def error_for(status: grpc.StatusCode, error: Error) -> ClientError:
    kind = _BY_STATUS.get(status, ServerFaultError)
    return kind(error.message, error.reason, error.retry_after_ms / 1000)


def typed_error(failure: grpc.aio.AioRpcError) -> Error | None:
    trailer = (failure.trailing_metadata() or grpc.aio.Metadata()).get("seti-error-bin")
    try:
        return Error.FromString(trailer) if isinstance(trailer, bytes) else None
    except DecodeError:
        return None


def sent_status(failure: grpc.aio.AioRpcError) -> grpc.StatusCode:
    """The server's own status. A proxy that resets the stream after it makes gRPC say CANCELLED."""
    trailer = (failure.trailing_metadata() or grpc.aio.Metadata()).get("grpc-status-details-bin")
    try:
        number = Status.FromString(trailer).code if isinstance(trailer, bytes) else None
    except DecodeError:
        number = None
    return next((code for code in grpc.StatusCode if code.value[0] == number), failure.code())


def _cause(details: str, tls: bool) -> str:
    for sign, cause in _CAUSES.items():
        if sign in details.lower():
            return cause
    cause = details.rpartition("last error: ")[2].rstrip(".") + "."
    return cause if tls else f"{cause} If it uses TLS, give --tls."
