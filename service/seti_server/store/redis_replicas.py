"""Which of a primary's replicas must have a write before it is acknowledged.

All of them, since a failover by hand may promote any. The old primary goes on taking writes for
some seconds after that, and its other replicas go on confirming them. So a replica that drops out
is still waited for, until it is clear that it wasn't promoted.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterable
from enum import Enum

from seti_server.logs import log
from seti_server.store.redis_url import Node

Info = dict[str, str]


class Departure(Enum):
    """What has become of a replica that left its primary."""

    UNKNOWN = "it has not come back"
    PROMOTED = "it was promoted"
    UNLINKED = "it has lost its primary"
    STOPPED = "it is not running"
    REMOVED = "it has left the Cluster"


# Given a replica, and the id of its primary's history.
Ask = Callable[[Node, str], Awaitable[Departure]]

# A replica reports to its primary every second.
_SILENT_SECONDS = 3
# Long enough for Sentinel or the Cluster to announce a promotion.
_WAIT_FOR_UNREACHABLE = 5.0
# A primary that has lost all its replicas may itself be the one that is cut off and replaced.
_WAIT_FOR_FAILOVER = 60.0


class RedisReplicas:
    def __init__(self, least: int | None, ask: Ask, expected: Iterable[Node] = ()) -> None:
        """`least` is --redis-wait-replicas. `expected` may have left before the first look."""
        self.wanted = least or 0
        self._least = least
        self._ask = ask
        self._history = ""
        self._in_sync = list(expected)
        # When each stops being waited for.
        self._missing: dict[Node, float] = {}
        self._promoted: set[Node] = set()
        self._last_seen_at = -math.inf

    def note(self, primary: Info) -> None:
        """Take in the primary's replication INFO."""
        now = time.monotonic()
        self._history = primary.get("master_replid", "")
        online = _online_replicas(primary)
        in_sync = [node for node, keeps_up in online if keeps_up]
        for node in set(self._in_sync).difference(in_sync):
            # A promotion closes the link, so one that is still linked is merely slow.
            if (node, False) in online:
                _log_leaving(node, "it is silent")
            else:
                self._missing[node] = now + _WAIT_FOR_UNREACHABLE
        self._in_sync = in_sync
        for node, until in list(self._missing.items()):
            if node in in_sync:
                del self._missing[node]
            elif now > until:
                self._give_up(node, Departure.UNKNOWN)
        self._promoted.intersection_update(self._missing)
        if online:
            self._last_seen_at = now
        elif self._least is None and math.inf > now - self._last_seen_at > _WAIT_FOR_FAILOVER:
            self._last_seen_at = -math.inf
            log.warning("a Redis primary has lost its replicas; writes no longer wait for them")
        self._count()

    async def ask_the_missing(self) -> None:
        nodes = list(self._missing.keys() - self._promoted)
        departures = await asyncio.gather(*(self._ask(node, self._history) for node in nodes))
        for node, departure in zip(nodes, departures, strict=True):
            if departure is Departure.PROMOTED:
                self._promoted.add(node)
                self._missing[node] = time.monotonic() + _WAIT_FOR_FAILOVER
                log.warning("a Redis replica was promoted; writes wait", replica=_address(node))
            elif departure is not Departure.UNKNOWN:
                self._give_up(node, departure)
            if departure is Departure.REMOVED and not self._in_sync and not self._missing:
                # The operator meant it, so no failover is coming.
                self._last_seen_at = -math.inf
        self._count()

    def _give_up(self, node: Node, departure: Departure) -> None:
        del self._missing[node]
        _log_leaving(node, departure.value)

    def _count(self) -> None:
        least = int(self._last_seen_at > -math.inf) if self._least is None else self._least
        self.wanted = max(least, len(self._in_sync) + len(self._missing))


def parse_info(reply: bytes) -> Info:
    lines = reply.decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


def _online_replicas(primary: Info) -> list[tuple[Node, bool]]:
    """Each with whether it keeps up. One that is still loading its first copy has no offset."""
    replicas = []
    for name, line in primary.items():
        if name.removeprefix("slave").isdecimal() and "state=online" in line:
            fields = dict(field.partition("=")[::2] for field in line.split(","))
            loaded = fields.get("offset") != "0" or primary.get("master_repl_offset") == "0"
            keeps_up = loaded and int(fields.get("lag", 0)) < _SILENT_SECONDS
            replicas.append(((fields.get("ip", ""), int(fields.get("port", 0))), keeps_up))
    return replicas


def _log_leaving(node: Node, cause: str) -> None:
    log.warning("writes no longer wait for a Redis replica", replica=_address(node), cause=cause)


def _address(node: Node) -> str:
    return f"{node[0]}:{node[1]}"
