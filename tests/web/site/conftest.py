import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.server_processes import ReplicaProcess, WebProcess
from tests.web.site.crowd import ADMIN_TOKEN, gather_crowd


def _start(stack, **flags):
    patient = {"max_move_delay": 0, "show_up_timeout": 600, "admin_token": ADMIN_TOKEN}
    replica = stack.enter_context(ReplicaProcess(**patient | flags)).wait_until_ready()
    web = stack.enter_context(WebProcess(server=replica.address)).wait_until_ready()
    web.replica = replica
    return web


@pytest.fixture
def start_site(stack):
    """Starts `seti serve` with the flags given, and returns a `seti web` in front of it."""
    return lambda **flags: _start(stack, **flags)


@pytest.fixture(scope="session")
def busy(tmp_path_factory):
    """A site with a `crowd`, for tests that change nothing."""
    with ExitStack() as stack, ThreadPoolExecutor() as thread:
        web = _start(stack, archive=f"sqlite:///{tmp_path_factory.mktemp('site')}/games.db")
        # Playwright may have an event loop running in this thread.
        web.crowd = thread.submit(asyncio.run, gather_crowd(web.server)).result()
        yield web
