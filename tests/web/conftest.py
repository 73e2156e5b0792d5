import secrets
from contextlib import AsyncExitStack, ExitStack

import pytest

from seti_client import SyncClient
from tests.support.browser import LAPTOP, chromium, watched_page
from tests.support.http_clients import gateway
from tests.support.server_processes import WebProcess


@pytest.fixture
async def start_gateway():
    """Starts gateways in this process, on the servers and with the settings given."""
    async with AsyncExitStack() as stack:
        yield lambda *servers, **settings: stack.enter_async_context(gateway(servers, **settings))


@pytest.fixture(scope="session")
def web():
    """`seti web` with an embedded server, which all tests share."""
    with WebProcess() as process:
        yield process.wait_until_ready()


@pytest.fixture
def stack():
    """Holds a test's servers and pages together, so that a page closes before its server ends."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_web(stack):
    """Starts `seti web` processes, with the flags given, and kills them afterwards."""
    return lambda **flags: stack.enter_context(WebProcess(**flags)).wait_until_ready()


@pytest.fixture
def new_account(request):
    """Registers a player, by default on `web`, and returns what the site stores of it."""

    def register(name=None, on=None):
        with SyncClient((on or request.getfixturevalue("web")).server) as client:
            account = client.register(name or f"Player {secrets.token_hex(4)}")
            return {"id": account.id, "name": account.name, "token": client.token}

    return register


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser, stack, request):
    """Opens a path, by default of `web`, as a new person. See `watched_page`."""

    def open_page(path="/", device=LAPTOP, account=None, on=None, **options):
        url = (on or request.getfixturevalue("web")).url
        page = stack.enter_context(watched_page(browser, url, device, account, **options))
        page.goto(path)
        return page

    return open_page
