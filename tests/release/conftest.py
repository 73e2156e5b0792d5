import sys

import pytest

from loadtest import release
from tests.release.versions import Version
from tests.support.server_processes import ReplicaProcess


@pytest.fixture
def old(tmp_path):
    return Version(release.python(), tmp_path)


@pytest.fixture
def new(tmp_path):
    return Version(sys.executable, tmp_path)


@pytest.fixture(scope="module")
def old_server():
    """A server of version 1.0. The tests of a file share it, so each has names of its own."""
    with ReplicaProcess(python=release.python(), metrics_listen="127.0.0.1:0") as server:
        yield server.wait_until_ready()
