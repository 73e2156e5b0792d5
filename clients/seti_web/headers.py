"""The headers that every response has."""

from starlette.datastructures import MutableHeaders
from starlette.types import Message

# The pages run their own files alone, talk to this host alone, and make no markup from text.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_ALWAYS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    # An unlisted game's address is all that it takes to join.
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "permissions-policy": "camera=(), geolocation=(), microphone=()",
    "cache-control": "no-store",
}
_OVER_TLS = _ALWAYS | {"strict-transport-security": "max-age=31536000"}


def add_headers(start: Message, scheme: str) -> None:
    """To the ASGI message that starts a response. A header that it has already is kept."""
    headers = MutableHeaders(scope=start)
    for name, value in (_OVER_TLS if scheme == "https" else _ALWAYS).items():
        headers.setdefault(name, value)
