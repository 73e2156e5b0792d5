"""A gateway in this process, and calls to any gateway as a plain HTTP client makes them."""

import json
import socket
import ssl
import struct
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache

import httpx

from seti_web.metrics import GatewayMetrics
from seti_web.serving import serving
from seti_web.settings import GatewaySettings
from tests.support.server_clients import METHODS, PATIENCE


@dataclass
class RunningGateway:
    url: str
    metrics: GatewayMetrics

    def metric(self, name, **labels):
        return self.metrics.registry.get_sample_value(name, labels)


@asynccontextmanager
async def gateway(servers, **settings):
    addresses = tuple(server.address for server in servers)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running = RunningGateway(f"http://127.0.0.1:{listener.getsockname()[1]}", GatewayMetrics())
        async with serving(GatewaySettings(addresses, **settings), listener, running.metrics):
            yield running


def path_of(name):
    return f"/{METHODS[name].containing_service.full_name}/{name}"


def enveloped(body):
    return struct.pack(">BI", 0, len(body)) + body


def reason_in(error):
    """The reason in Connect's JSON form of an error."""
    (detail,) = error["details"]
    return detail["debug"]["reason"].removeprefix("ERROR_REASON_")


class Visitor:
    """Speaks Connect with JSON, on a new connection from the address `source` each time."""

    def __init__(self, url, source="127.0.0.1", headers=(), ca=None):
        self.url, self.source, self.headers, self.ca = url, source, list(headers), ca

    async def request(self, method, path, headers=(), **options):
        async with self._client() as client:
            return await client.request(method, path, headers=[*self.headers, *headers], **options)

    async def get(self, path, **headers):
        return await self.request("GET", path, _dashed(headers))

    async def send(self, name, body, **headers):
        headers = _dashed({"content_type": "application/json"} | headers)
        return await self.request("POST", path_of(name), headers, content=body)

    async def post(self, name, /, **fields):
        return await self.send(name, json.dumps(fields))

    async def call(self, name, /, **fields):
        response = await self.post(name, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    async def register(self, name):
        token = (await self.call("RegisterPlayer", name=name))["token"]
        self.headers.append(("authorization", f"Bearer {token}"))
        return self

    @asynccontextmanager
    async def stream(self, name, /, **fields):
        """Its messages, of which the last is the end of the stream."""
        headers = [*self.headers, ("content-type", "application/connect+json")]
        body = enveloped(json.dumps(fields).encode())
        async with (
            self._client() as client,
            client.stream("POST", path_of(name), headers=headers, content=body) as response,
        ):
            yield _messages(response)

    def _client(self):
        transport = httpx.AsyncHTTPTransport(_trusting(self.ca), local_address=self.source)
        return httpx.AsyncClient(base_url=self.url, transport=transport, timeout=PATIENCE)


@cache
def _trusting(ca):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if ca:
        context.load_verify_locations(ca)
    return context


def _dashed(headers):
    return [(name.replace("_", "-"), value) for name, value in headers.items()]


async def _messages(response):
    unread = b""
    async for chunk in response.aiter_bytes():
        unread += chunk
        while len(unread) >= (end := 5 + int.from_bytes(unread[1:5])):
            yield json.loads(unread[5:end])
            unread = unread[end:]
