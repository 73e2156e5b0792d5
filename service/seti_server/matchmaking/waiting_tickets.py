"""All the tickets that wait, for matching and for counting. Each is parsed only once."""

import asyncio
import math
import time
from collections import Counter

from seti_server.damage import Damage
from seti_server.errors import RefusalError
from seti_server.logs import log
from seti_server.matchmaking.pairing import Candidate
from seti_server.matchmaking.store import TicketStore
from seti_server.matchmaking.tickets import candidate_for, read_ticket

# Anyone may ask for the counts, and that mustn't make a replica read the whole queue each time.
COUNTS_LAST = 1.0


class WaitingTickets:
    def __init__(self, store: TicketStore, rules_revision: int, damage: Damage) -> None:
        self._store = store
        self._rules_revision = rules_revision
        self._damage = damage
        self._known: dict[bytes, Candidate | None] = {}
        self._counting = asyncio.Lock()
        self._counts, self._counted_at = Counter[bytes](), -math.inf

    async def read(self) -> dict[bytes, Candidate]:
        """Those that can be read, by their stored form."""
        waiting, known = await self._store.waiting(), self._known
        self._known = {t: known[t] if t in known else self._candidate(t) for t in waiting}
        return {ticket: candidate for ticket, candidate in self._known.items() if candidate}

    async def count_by_pool(self) -> Counter[bytes]:
        async with self._counting:
            if time.monotonic() > self._counted_at + COUNTS_LAST:
                self._counts = Counter(each.pool for each in (await self.read()).values())
                self._counted_at = time.monotonic()
        return self._counts

    def _candidate(self, stored: bytes) -> Candidate | None:
        try:
            ticket = read_ticket(stored, self._damage)
        except RefusalError as refusal:
            log.warning("a ticket was left for a newer replica", cause=str(refusal))
            return None
        return candidate_for(ticket, self._rules_revision) if ticket else None
