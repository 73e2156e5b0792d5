import os
from contextlib import AsyncExitStack

import pytest

from seti_client import Client
from tests.client.relay import Relay


@pytest.fixture(autouse=True)
def config_dir(tmp_path, monkeypatch):
    """No test reads the user's variables, or writes to their tokens."""
    for name in [name for name in os.environ if name.startswith("SETI_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SETI_CONFIG_DIR", str(tmp_path / "config"))
    return tmp_path / "config"


@pytest.fixture
async def connect(start_server):
    """Makes clients, registered if given a name, and closes them before the servers stop."""
    async with AsyncExitStack() as stack:

        async def connect(address, name=None, **options):
            client = await stack.enter_async_context(Client(address, **options))
            if name:
                await client.register(name)
            return client

        yield connect


@pytest.fixture
async def ada(server, connect):
    return await connect(server.address, "ada")


@pytest.fixture
async def bob(server, connect):
    return await connect(server.address, "bob")


@pytest.fixture
async def relay(server):
    async with Relay(server.address) as relay:
        yield relay
