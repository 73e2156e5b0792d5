import pytest

from tests.support.server_clients import register


@pytest.fixture
async def address(start_server, store_url):
    """A server on each of the two stores."""
    return (await start_server(redis=store_url)).address


@pytest.fixture
async def ada(address):
    return await register(address, "Ada")


@pytest.fixture
async def bob(address):
    return await register(address, "Bob")


@pytest.fixture
async def eve(address):
    return await register(address, "Eve")
