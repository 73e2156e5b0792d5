"""The stores themselves, for the contracts that both kinds must meet."""

from contextlib import asynccontextmanager

from seti_server.settings import Settings
from seti_server.store.redis_checks import check_redis
from seti_server.store.redis_client import RedisClient


@asynccontextmanager
async def linked(url, **settings):
    link = RedisClient(Settings(redis=url, **{"redis_timeout": 60} | settings))
    try:
        await check_redis(link)
        yield link
    finally:
        await link.close()


@asynccontextmanager
async def open_store(url, in_memory, in_redis):
    if url is None:
        yield in_memory()
        return
    async with linked(url) as link:
        yield in_redis(link)
