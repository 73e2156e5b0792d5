"""Who is asking, and a client of the server that asks on their behalf."""

from collections.abc import Callable
from ipaddress import ip_address

import grpc
from starlette.requests import Request as PageRequest

from seti_client import Client
from seti_client.connection import Request, Response, Stubs
from seti_web.refusals import GatewayError
from seti_web.replicas import Caller, Replicas


def address_of(host: str) -> str:
    """The client's address, from the host that uvicorn found behind any trusted proxies.

    Should a proxy pass on something else, all such clients share one address's limits.
    """
    try:
        return str(ip_address(host.partition("%")[0]))
    except ValueError:
        return "0.0.0.0"


def client_for(request: PageRequest) -> Client:
    """The SDK's client for a page, with no token. It makes unary calls, and never repeats one."""
    caller = Caller(address_of(request.client.host if request.client else ""))
    return _VisitorClient(request.state.replicas, caller)


class _VisitorClient(Client):
    def __init__(self, replicas: Replicas, caller: Caller) -> None:
        # No connection of its own, so nothing can be asked but through `call`.
        self.token = None
        self._replicas = replicas
        self._caller = caller

    async def call(
        self,
        method: Callable[[Stubs], "grpc.aio.UnaryUnaryMultiCallable[Request, Response]"],
        request: Request,
    ) -> Response:
        try:
            return await self._replicas.call(method, request, self._caller)
        except GatewayError as refusal:
            raise refusal.for_pages() from None
