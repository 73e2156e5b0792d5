"""What both kinds of shelves promise."""

import pytest

from seti_server.store.shelves import MemoryShelves, RedisShelves
from tests.support.server_clients import eventually
from tests.support.stores import open_store


@pytest.fixture
async def shelves(store_url):
    async with open_store(store_url, MemoryShelves, RedisShelves) as shelves:
        yield shelves


async def test_pages_fall_from_the_highest_key_and_values_are_any_bytes(shelves):
    entries = [("c", b"\0\xff"), ("bb", b""), ("b", b"\1"), ("a", b"x\0y")]
    for key, value in sorted(entries):
        await shelves.put("s", key, value)
    assert await shelves.page("s", "", 2) == entries[:2]
    assert await shelves.page("s", "bb", 9) == entries[2:]
    assert await shelves.page("other", "", 9) == []


async def test_a_key_has_one_value_and_is_removed_alone(shelves):
    for key, value in [("b", b"old"), ("bb", b"kept"), ("b", b"new")]:
        await shelves.put("s", key, value)
    assert await shelves.page("s", "", 9) == [("bb", b"kept"), ("b", b"new")]
    await shelves.remove("s", "b")
    await shelves.remove("s", "b")
    assert await shelves.page("s", "", 9) == [("bb", b"kept")]


async def test_only_the_highest_are_kept(shelves):
    for key in "cadb":
        await shelves.put("s", key, keep=2)
    assert [key for key, _ in await shelves.page("s", "", 9)] == ["d", "c"]


async def test_a_shelf_with_a_lifetime_expires(shelves):
    await shelves.put("brief", "a", lifetime=0.01)
    await shelves.put("lasting", "a", lifetime=3600)

    async def expired():
        return not await shelves.page("brief", "", 1)

    await eventually(expired)
    assert await shelves.page("lasting", "", 1) == [("a", b"")]
