"""A link to the store under test, for the contracts that both stores must meet."""

from contextlib import asynccontextmanager

from seti_server.settings import Settings
from seti_server.store.redis_link import RedisLink


@asynccontextmanager
async def open_store(url, in_memory, in_redis):
    if url is None:
        yield in_memory()
        return
    link = RedisLink(Settings(redis=url, redis_timeout=60))
    await link.open()
    try:
        yield in_redis(link)
    finally:
        await link.close()
