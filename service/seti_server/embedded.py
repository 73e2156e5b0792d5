"""A running server, inside the caller's own event loop."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import structlog

from seti_server.logs import configure_logs
from seti_server.settings import Settings, load_settings
from seti_text.language import ENGLISH, using

if TYPE_CHECKING:
    from seti_server.replica import Replica

_EMBEDDED = {
    "listen": "127.0.0.1:0",
    "log_level": "warning",
    "drain_timeout": 1,
    "max_streams_per_player": 0,
    "max_games_per_player": 0,
    "max_kept_games_per_player": 0,
    "max_move_delay": 0,
    "calls_per_second": 0,
    "registrations_per_minute": 0,
}


@dataclass(frozen=True)
class Server:
    """A server that is taking calls at `address`, HOST:PORT."""

    address: str
    # For this project's own tests, and no part of the public interface.
    replica: "Replica" = field(repr=False)


@asynccontextmanager
async def embedded_server(**settings: Any) -> AsyncIterator[Server]:
    """Serve on a free loopback port, from memory and without rate limits, until the block ends.

    The keywords are the settings of `seti serve`, such as `listen`, `redis` or `admin_token`.
    SETI_* variables are ignored, so that a private server never ends up on a hosted one's Redis.
    """
    defaults = {name: setting.default for name, setting in Settings.model_fields.items()}
    loaded = load_settings(**defaults | _EMBEDDED | settings)
    if not structlog.is_configured():
        configure_logs(loaded.log_level)
    # Imported late, since the server's child processes import this package for a part of it.
    from seti_server.replica import Replica

    replica = Replica(loaded, embedded=True)
    try:
        # Its tasks would inherit the caller's language.
        with using(ENGLISH):
            address = await replica.start(wait_for_redis=False)
        yield Server(address, replica)
    finally:
        await replica.stop()
