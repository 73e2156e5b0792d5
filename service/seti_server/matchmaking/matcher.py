"""The loop that matches. One replica leads at a time, only to save work: claims are atomic."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from prometheus_client import Gauge

from seti_server.damage import Damage
from seti_server.errors import RefusalError
from seti_server.logs import log
from seti_server.matchmaking.footfall import Footfall
from seti_server.matchmaking.matches import RECHECK_MS, Matches
from seti_server.matchmaking.matching import Seeker, match
from seti_server.matchmaking.store import Census, TicketStore
from seti_server.matchmaking.tickets import QUEUE_TOPIC, read_ticket, seeker_for
from seti_server.replica import Replica

_LEASE_MS = 2000
_IDLE_SECONDS = 0.5
_BATCH = 32

T = TypeVar("T")


class Matcher:
    def __init__(self, replica: Replica, store: TicketStore, matches: Matches) -> None:
        self._replica = replica
        self._store = store
        self._matches = matches
        self._damage = Damage(replica.metrics)
        self._id = uuid.uuid4().hex
        self._seekers: dict[bytes, Seeker | None] = {}
        self._patience = round(replica.settings.queue_patience * 1000)
        self._footfall = Footfall(self._patience)
        registry = replica.metrics.registry
        self._length = Gauge(
            "seti_queue_tickets", "Tickets waiting, over all replicas.", registry=registry
        )
        self._oldest = Gauge(
            "seti_queue_oldest_ticket_seconds",
            "How long the oldest ticket has waited.",
            registry=registry,
        )

    async def step(self) -> None:
        """One pass if this replica leads, then a pause that a new ticket cuts short."""
        with self._replica.wakeups.listen(QUEUE_TOPIC) as woken:
            census = await self._take_census()
            if not census.leading:
                await asyncio.sleep(_IDLE_SECONDS)
                return
            await self._match(await self._store.waiting() if census.length else [])
            await woken.wait(_IDLE_SECONDS)

    async def recover(self) -> None:
        """Take up matches that a replica left unfinished."""
        now = self._replica.now()
        due = await self._store.due_matches(now, now + RECHECK_MS, 8 * _BATCH)
        await _each(due, self._matches.advance)

    async def _take_census(self) -> Census:
        now = self._replica.now()
        census = await self._store.tick(self._id, now, _LEASE_MS)
        oldest = now if census.oldest_since is None else census.oldest_since
        self._length.set(census.length)
        self._oldest.set(max(now - oldest, 0) / 1000)
        return census

    async def _match(self, waiting: list[bytes]) -> None:
        known = self._seekers
        self._seekers = {t: known[t] if t in known else self._read(t) for t in waiting}
        tickets = {seeker.player_id: ticket for ticket, seeker in self._seekers.items() if seeker}
        seekers, now = list(filter(None, self._seekers.values())), self._replica.now()
        tables = match(seekers, now, self._patience, self._footfall.quiet_pools(seekers, now))
        await _each(
            tables,
            lambda table: self._matches.open(
                [tickets[seeker.player_id] for seeker in table.seekers], table.size
            ),
        )

    def _read(self, stored: bytes) -> Seeker | None:
        try:
            ticket = read_ticket(stored, self._damage)
        except RefusalError as refusal:
            log.warning("a ticket was left for a newer replica", cause=str(refusal))
            return None
        return seeker_for(ticket) if ticket else None


async def _each(items: Sequence[T], work: Callable[[T], Awaitable[object]]) -> None:
    """Work in batches. One item's failure is raised only after the others have had their turn."""
    failures: list[Exception] = []
    for start in range(0, len(items), _BATCH):
        batch = map(work, items[start : start + _BATCH])
        results = await asyncio.gather(*batch, return_exceptions=True)
        failures += [result for result in results if isinstance(result, Exception)]
    if failures:
        raise failures[0]
