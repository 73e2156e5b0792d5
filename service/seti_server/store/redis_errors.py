"""Why Redis can't be used."""

import ssl

from redis import AuthenticationError, ResponseError

from seti_server.errors import StoreUnavailableError

# Replies that mean "not now", as opposed to a fault in a script or a setting.
_PASSING = ("BUSY", "MISCONF", "NOREPLICAS", "MASTERDOWN", "CLUSTERDOWN", "UNBLOCKED", "LOADING")


class NotReplicatedError(StoreUnavailableError):
    """The primary has the write, but too few of its replicas confirmed it."""


class MisconfiguredError(StoreUnavailableError):
    """Waiting won't help: a password, a certificate or a name is wrong, or a command is missing."""


def is_passing(reply: ResponseError) -> bool:
    return str(reply).startswith(_PASSING)


def failure_of(error: Exception, timeout: float) -> tuple[type[StoreUnavailableError], str]:
    """The error to raise, and its cause, for one that broke a connection."""
    if isinstance(error, StoreUnavailableError):
        return type(error), error.cause
    cause = str(error) or f"no answer within {timeout:g} s"
    if isinstance(error.__cause__, ssl.SSLCertVerificationError):
        reason = error.__cause__.verify_message.rstrip(".")
        advice = "Give its authority as ssl_ca_certs in the URL"
        if "mismatch" in reason:
            advice = "Use the name in it, or add ssl_check_hostname=false to the URL"
        return MisconfiguredError, f"its certificate is refused ({reason}). {advice}"
    wrong = isinstance(error, AuthenticationError)
    return MisconfiguredError if wrong else StoreUnavailableError, cause
