"""What both kinds of lists promise."""

import pytest

from seti_server.store.sorted_lists import MemorySortedLists, RedisSortedLists
from tests.support.server_clients import eventually
from tests.support.stores import open_store


@pytest.fixture
async def lists(store_url):
    async with open_store(store_url, MemorySortedLists, RedisSortedLists) as lists:
        yield lists


async def test_pages_fall_from_the_highest_key_and_values_are_any_bytes(lists):
    entries = [("c", b"\0\xff"), ("bb", b""), ("b", b"\1"), ("a", b"x\0y")]
    for key, value in sorted(entries):
        await lists.put("s", key, value)
    assert await lists.page("s", "", 2) == entries[:2]
    assert await lists.page("s", "bb", 9) == entries[2:]
    assert await lists.page("other", "", 9) == []


async def test_a_key_has_one_value_and_is_removed_alone(lists):
    for key, value in [("b", b"old"), ("bb", b"kept"), ("b", b"new")]:
        await lists.put("s", key, value)
    assert await lists.page("s", "", 9) == [("bb", b"kept"), ("b", b"new")]
    await lists.remove("s", "b")
    await lists.remove("s", "b")
    assert await lists.page("s", "", 9) == [("bb", b"kept")]


async def test_only_the_highest_are_kept(lists):
    for key in "cadb":
        await lists.put("s", key, keep=2)
    assert [key for key, _ in await lists.page("s", "", 9)] == ["d", "c"]
    assert await lists.put("s", "dd", b"value", keep=1) == ["c", "d"]
    assert [await lists.has("s", key) for key in ("d", "dd")] == [False, True]


async def test_a_list_with_a_lifetime_expires(lists):
    await lists.put("lasting", "a", lifetime=3600)
    await lists.put("brief", "a", lifetime=0.01)

    async def expired():
        return not await lists.page("brief", "", 1)

    await eventually(expired)
    assert await lists.page("lasting", "", 1) == [("a", b"")]
