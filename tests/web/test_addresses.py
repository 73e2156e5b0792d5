"""Limits count against the address that a request really came from."""

import asyncio

import pytest

from tests.support.http_clients import Visitor
from tests.support.server_clients import eventually

PROXY = "127.0.0.9"


@pytest.fixture
async def url(start_server, start_gateway):
    server = await start_server(registrations_per_day=1, trusted_proxies="127.0.0.1")
    return (await start_gateway(server, trusted_proxies=(PROXY,))).url


async def admitted(url, source, *claims):
    """For each claim of an address in turn, whether the visitor may register."""
    statuses = []
    for number, claim in enumerate(claims):
        visitor = Visitor(url, source, [("x-forwarded-for", claim)] if claim else [])
        response = await visitor.post("RegisterPlayer", name=f"{source} {number}")
        statuses.append({200: True, 429: False}[response.status_code])
    return statuses


async def test_each_address_has_its_own_quota_whatever_it_claims(url):
    for source in ("127.0.0.1", "127.0.0.2", "127.0.0.3"):
        claims = (None, "192.0.2.1", f"192.0.2.2, {PROXY}", "nonsense")
        assert await admitted(url, source, *claims) == [True, False, False, False]


async def test_a_trusted_proxy_is_believed_about_the_last_hop_alone(url):
    claims = {
        "192.0.2.1": True,
        "192.0.2.7, 192.0.2.1": False,
        "192.0.2.1, 192.0.2.2": True,
        "2001:db8::1": True,
        "2001:db8::2": False,
        b"\xff": True,
        "nonsense": False,
    }
    assert await admitted(url, PROXY, *claims) == list(claims.values())


async def test_a_page_counts_against_its_visitor(start_server, start_gateway):
    server = await start_server(calls_per_second=5, trusted_proxies="127.0.0.1")
    url = (await start_gateway(server)).url
    busy = Visitor(url, "127.0.0.2")

    async def is_refused():
        pages = await asyncio.gather(*(busy.get("/players/nobody") for _ in range(10)))
        return any(page.status_code == 429 for page in pages)

    await eventually(is_refused)
    assert (await Visitor(url, "127.0.0.3").get("/players/nobody")).status_code == 404
