"""Getting remote entrants to their tables, or giving up on them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from seti.v1.game_pb2 import AbortReason, GameStatus, SeatStatus
from seti_arena.results import Failure, Fault
from seti_arena.scheduling.table import Table
from seti_arena.venue import GameAbortedError, Venue

_POLL = 0.1
# An entrant whose wait has run out is still invited, this briefly, so that it can come back.
_SECOND_CHANCE = 5


@dataclass
class _Guest:
    # One open invitation each. With more, two guests could accept different tables and both wait.
    invitation: asyncio.Lock = field(default_factory=asyncio.Lock)
    games: int = 0
    away_since: float | None = None


@dataclass
class Seating:
    game_id: str = ""
    absent: dict[int, Failure] = field(default_factory=dict)


class Invitations:
    def __init__(self, venue: Venue, wait: float) -> None:
        self._venue = venue
        self._wait = wait
        self._guests: dict[int, _Guest] = defaultdict(_Guest)

    @asynccontextmanager
    async def seated(self, table: Table) -> AsyncIterator[Seating]:
        """Create the table's game, and yield once each remote entrant has come or is put out."""
        entrants = self._venue.settings.entrants
        guests = {s: self._guests[e] for s, e in enumerate(table.seats) if entrants[e].remote}
        seating, present = Seating(), []
        try:
            async with AsyncExitStack() as invitations:
                for seat in sorted(guests, key=lambda seat: table.seats[seat]):
                    await invitations.enter_async_context(guests[seat].invitation)
                while not await self._invite(table, guests, seating):
                    pass
            present = [guest for seat, guest in guests.items() if seat not in seating.absent]
            for guest in present:
                guest.games += 1
            for seat in seating.absent:
                await self._venue.forfeit(seating.game_id, seat)
            yield seating
        except BaseException:
            if seating.game_id:
                await self._venue.call_off(seating.game_id)
            raise
        finally:
            for guest in present:
                guest.games -= 1

    async def _invite(self, table: Table, guests: Mapping[int, _Guest], seating: Seating) -> bool:
        """False if someone declined, which ends the game: it must be made again without them."""
        game = await self._venue.create(table, seating.absent)
        seating.game_id, invited_at = game.id, time.monotonic()
        awaited = set(guests) - set(seating.absent)
        while awaited:
            await asyncio.sleep(_POLL)
            game = await self._venue.organiser.get_game(game.id)
            if game.abort_reason == AbortReason.ABORT_REASON_DECLINED:
                for seat in guests:
                    if game.seats[seat].status == SeatStatus.SEAT_STATUS_DECLINED:
                        seating.absent[seat] = Failure(Fault.ABSENT, "it declined the invitation")
                return False
            if game.status == GameStatus.GAME_STATUS_ABORTED:
                raise GameAbortedError(table, game)
            for seat in list(awaited):
                if game.seats[seat].status != SeatStatus.SEAT_STATUS_INVITED:
                    guests[seat].away_since = None
                    awaited.remove(seat)
                elif self._is_overdue(guests[seat], invited_at):
                    seating.absent[seat] = Failure(Fault.ABSENT, "it did not come in time")
                    awaited.remove(seat)
        return True

    def _is_overdue(self, guest: _Guest, invited_at: float) -> bool:
        now = time.monotonic()
        # One that is busy with another of our games is not away.
        if guest.games or guest.away_since is None:
            guest.away_since = now
        had_its_chance = now - invited_at >= min(self._wait, _SECOND_CHANCE)
        return had_its_chance and now - guest.away_since >= self._wait
