"""The loop that matches. One replica leads at a time, only to save work: claims are atomic."""

import asyncio
import uuid
from collections.abc import Callable

from seti_server.batches import in_batches
from seti_server.matchmaking.pairing import Candidate, match
from seti_server.matchmaking.pending_matches import RECHECK_MS, PendingMatches
from seti_server.matchmaking.pool_activity import PoolActivity
from seti_server.matchmaking.store import QueueState, TicketStore
from seti_server.matchmaking.tickets import QUEUE_TOPIC
from seti_server.matchmaking.waiting_tickets import WaitingTickets
from seti_server.metrics import Metrics
from seti_server.settings import Settings
from seti_server.store.wakeups import Wakeups

_LEASE_MS = 2000
_IDLE_SECONDS = 0.5
_RECOVERED_AT_ONCE = 256


class Matcher:
    def __init__(
        self,
        store: TicketStore,
        waiting: WaitingTickets,
        matches: PendingMatches,
        wakeups: Wakeups,
        now: Callable[[], int],
        settings: Settings,
        metrics: Metrics,
    ) -> None:
        self._store = store
        self._waiting = waiting
        self._matches = matches
        self._wakeups = wakeups
        self._now = now
        self._metrics = metrics
        self._id = uuid.uuid4().hex
        self._patience = round(settings.queue_patience * 1000)
        self._activity = PoolActivity(self._patience)

    async def step(self) -> None:
        """One pass if this replica leads, then a pause that a new ticket cuts short."""
        with self._wakeups.listen(QUEUE_TOPIC) as woken:
            state = await self._tick()
            if not state.leading:
                await asyncio.sleep(_IDLE_SECONDS)
                return
            await self._match(await self._waiting.read() if state.length else {})
            await woken.wait(_IDLE_SECONDS)

    async def recover(self) -> None:
        """Take up matches that a replica left unfinished."""
        now = self._now()
        due = await self._store.due_matches(now, now + RECHECK_MS, _RECOVERED_AT_ONCE)
        await in_batches(self._matches.advance, due)

    async def _tick(self) -> QueueState:
        now = self._now()
        state = await self._store.tick(self._id, now, _LEASE_MS)
        oldest = now if state.oldest_since is None else state.oldest_since
        self._metrics.queue_tickets.set(state.length)
        self._metrics.queue_oldest.set(max(now - oldest, 0) / 1000)
        return state

    async def _match(self, waiting: dict[bytes, Candidate]) -> None:
        tickets = {candidate.player_id: ticket for ticket, candidate in waiting.items()}
        candidates, now = waiting.values(), self._now()
        tables = match(candidates, now, self._patience, self._activity.quiet_pools(candidates, now))
        await in_batches(
            lambda table: self._matches.open(
                [tickets[candidate.player_id] for candidate in table.candidates],
                table.size,
                filled=table.filled,
            ),
            tables,
        )
