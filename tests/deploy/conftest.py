import pytest

from tests.deploy.stack import Stack


@pytest.fixture
async def stack(tmp_path):
    """Redis, replicas and the proxy, once `start` has been awaited."""
    async with Stack(tmp_path) as stack:
        yield stack
