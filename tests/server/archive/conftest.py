import pytest

from tests.support.archives import ADMIN
from tests.support.redis_servers import free_port
from tests.support.server_clients import Caller


@pytest.fixture(scope="session")
def postgres_server():
    from loadtest.postgres import PostgresServer

    with PostgresServer(free_port()) as server:
        yield server


@pytest.fixture
def postgres(postgres_server):
    """An empty PostgreSQL."""
    postgres_server.empty()
    return postgres_server


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/games.db"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.tools)])
def archive_url(request, sqlite_url):
    return sqlite_url if request.param == "sqlite" else request.getfixturevalue("postgres").url


@pytest.fixture
async def server(start_server, archive_url, redis_url):
    """Games leave its Redis as soon as they are archived."""
    settings = {"keep_archived": 0.001, "history_length": 2, "admin_token": ADMIN}
    return await start_server(redis=redis_url, archive=archive_url, **settings)


@pytest.fixture
async def address(server):
    return server.address


@pytest.fixture
async def operator(address):
    return Caller(address, ADMIN)
