"""The page that says why another page can't be shown."""

import math

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from seti.v1.errors_pb2 import ErrorReason
from seti_client import (
    ClientError,
    InvalidRequestError,
    LimitError,
    NotFoundError,
    OldServerError,
    UnavailableError,
)
from seti_web.pages.rendering import render

_STATUSES: dict[type[ClientError], int] = {
    InvalidRequestError: 400,
    NotFoundError: 404,
    LimitError: 429,
    OldServerError: 501,
    UnavailableError: 503,
}


async def refused_request(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = render(request, "failure.html", error.status_code, code=error.status_code, reason="")
    response.headers.update(error.headers or {})
    return response


async def failed_call(request: Request, error: Exception) -> Response:
    assert isinstance(error, ClientError)
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 502)
    reason = ErrorReason.Name(error.reason) if error.reason in ErrorReason.values() else ""
    response = render(request, "failure.html", status, code=status, reason=reason)
    if error.retry_after:
        response.headers["retry-after"] = str(math.ceil(error.retry_after))
    return response


async def fault(request: Request, error: Exception) -> Response:
    return render(request, "failure.html", 500, code=500, reason="")
