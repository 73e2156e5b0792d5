"""The SDK: connect to a SETI server, get to a table, and play. See docs/sdk.md."""

from seti_client.admin import Admin
from seti_client.blocking import SyncClient, SyncSeat, SyncUpdates
from seti_client.client import Client
from seti_client.errors import (
    AuthenticationError,
    ClientError,
    DecisionClosedError,
    IllegalAnswerError,
    InvalidRequestError,
    LimitError,
    NameTakenError,
    NotFoundError,
    OldServerError,
    PermissionDeniedError,
    ServerFaultError,
    TokenFileError,
    UnavailableError,
    WrongStateError,
)
from seti_client.requests import BuiltIn
from seti_client.seat import Seat
from seti_client.updates import Updates

__all__ = [
    "Admin",
    "AuthenticationError",
    "BuiltIn",
    "Client",
    "ClientError",
    "DecisionClosedError",
    "IllegalAnswerError",
    "InvalidRequestError",
    "LimitError",
    "NameTakenError",
    "NotFoundError",
    "OldServerError",
    "PermissionDeniedError",
    "Seat",
    "ServerFaultError",
    "SyncClient",
    "SyncSeat",
    "SyncUpdates",
    "TokenFileError",
    "UnavailableError",
    "Updates",
    "WrongStateError",
]
