"""Fixtures for every test that needs a server or Redis.

They import what they need themselves, so that tests of the engine load neither.
"""

import asyncio
import gc
import os
import signal
import sys
from contextlib import AsyncExitStack
from importlib.util import find_spec

import pytest

os.environ.setdefault("GRPC_VERBOSITY", "NONE")
# Commands would speak the language of whoever runs the tests.
os.environ["LANGUAGE"] = "en"
os.environ.pop("SETI_LANG", None)

# On a loaded machine, a slow Redis mustn't look like a dead one, nor a stall like a long outage
# or an overload.
_PATIENT = {"redis_timeout": 30, "archive_timeout": 60, "outage_grace": 0.5, "max_move_delay": 0}

# The `test` extra leaves OpenSpiel out on these Pythons. On the others, its tests must run.
_LACKS_OPENSPIEL = sys.version_info >= (3, 15) and not find_spec("pyspiel")
_USES_OPENSPIEL = "tests/learn/test_examples.py::test_the_pages_examples_run"
collect_ignore = ["learn/test_openspiel.py"] if _LACKS_OPENSPIEL else []


def pytest_itemcollected(item):
    if _LACKS_OPENSPIEL and item.nodeid == _USES_OPENSPIEL:
        item.add_marker(pytest.mark.skip(reason="OpenSpiel has no wheel for this Python"))


def pytest_configure():
    # A shell's background jobs ignore Ctrl-C, and the commands under test would inherit that.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    # What is loaded here stays to the end, so the garbage collector needn't keep walking it.
    gc.disable()
    try:
        return (yield)
    finally:
        gc.collect()
        gc.freeze()
        gc.enable()


@pytest.fixture(scope="session")
def redis_server():
    from tests.support.redis_servers import RedisServer

    with RedisServer() as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    """An empty Redis."""
    redis_server.client.flushall()
    return redis_server.url


@pytest.fixture(params=["memory", "redis"])
def store_url(request):
    """Runs a test twice: with None, for the embedded store, and with an empty Redis."""
    return request.getfixturevalue("redis_url") if request.param == "redis" else None


@pytest.fixture
async def start_server():
    """Starts servers in this process, with the settings given, and stops them afterwards."""
    from seti_server import embedded_server
    from tests.support.server_clients import close_channels

    async with AsyncExitStack() as stack:

        async def start(**settings):
            return await stack.enter_async_context(embedded_server(**_PATIENT | settings))

        yield start
        await close_channels()


@pytest.fixture
async def server(start_server):
    """An embedded server."""
    return await start_server()


@pytest.fixture
async def start_replica():
    """Starts `seti serve` processes, with the flags given, and kills them afterwards."""
    from tests.support.server_clients import close_channels
    from tests.support.server_processes import ReplicaProcess

    replicas = []

    async def start(**settings):
        replicas.append(replica := ReplicaProcess(**_PATIENT | settings))
        await replica.ready()
        return replica

    yield start
    for replica in replicas:
        replica.close()
    await close_channels()


@pytest.fixture
async def released(redis_url):
    """A replica of version 1.0."""
    from loadtest import release
    from tests.support.server_processes import ReplicaProcess

    python = await asyncio.to_thread(release.python)
    with ReplicaProcess(python=python, redis=redis_url, redis_timeout=30) as replica:
        await replica.ready()
        yield replica
