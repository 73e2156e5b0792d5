"""Getting remote entrants to their tables, or giving up on them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from seti.v1.game_pb2 import AbortReason, GameStatus, SeatStatus
from seti_arena.results import Failure, Fault
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.tournament_server import GameAbortedError, TournamentServer

_POLL = 0.1
# An entrant whose wait has run out is still invited, this briefly, so that it can come back.
_SECOND_CHANCE = 5


@dataclass
class _RemoteEntrant:
    # One open invitation each. With more, two entrants could accept different tables and both wait.
    invitation: asyncio.Lock = field(default_factory=asyncio.Lock)
    games: int = 0
    away_since: float | None = None


@dataclass
class Attendance:
    game_id: str = ""
    absent: dict[int, Failure] = field(default_factory=dict)


class Invitations:
    def __init__(self, server: TournamentServer, wait: float) -> None:
        self._server = server
        self._wait = wait
        self._remotes: dict[int, _RemoteEntrant] = defaultdict(_RemoteEntrant)

    @asynccontextmanager
    async def seated(self, table: ScheduledTable) -> AsyncIterator[Attendance]:
        """Create the table's game, and yield once each remote entrant has come or is put out."""
        entrants = self._server.settings.entrants
        remotes = {s: self._remotes[e] for s, e in enumerate(table.seats) if entrants[e].remote}
        attendance, present = Attendance(), []
        try:
            async with AsyncExitStack() as invitations:
                for seat in sorted(remotes, key=lambda seat: table.seats[seat]):
                    await invitations.enter_async_context(remotes[seat].invitation)
                while not await self._invite(table, remotes, attendance):
                    pass
            present = [remote for seat, remote in remotes.items() if seat not in attendance.absent]
            for remote in present:
                remote.games += 1
            yield attendance
        except BaseException:
            if attendance.game_id:
                await self._server.abort(attendance.game_id)
            raise
        finally:
            for remote in present:
                remote.games -= 1

    async def _invite(
        self, table: ScheduledTable, remotes: Mapping[int, _RemoteEntrant], attendance: Attendance
    ) -> bool:
        """False if someone declined, which ends the game: it must be made again without them."""
        game = await self._server.create(table, attendance.absent)
        attendance.game_id, invited_at = game.id, time.monotonic()
        awaited = set(remotes) - set(attendance.absent)
        while awaited:
            await asyncio.sleep(_POLL)
            game = await self._server.organiser.get_game(game.id)
            if game.abort_reason == AbortReason.ABORT_REASON_DECLINED:
                for seat in remotes:
                    if game.seats[seat].status == SeatStatus.SEAT_STATUS_DECLINED:
                        attendance.absent[seat] = Failure(
                            Fault.ABSENT, "it declined the invitation"
                        )
                return False
            if game.status == GameStatus.GAME_STATUS_ABORTED:
                raise GameAbortedError(table, game)
            for seat in list(awaited):
                if game.seats[seat].status != SeatStatus.SEAT_STATUS_INVITED:
                    remotes[seat].away_since = None
                    awaited.remove(seat)
                elif self._is_overdue(remotes[seat], invited_at):
                    attendance.absent[seat] = Failure(Fault.ABSENT, "it did not come in time")
                    await self._server.forfeit(game.id, seat)
                    awaited.remove(seat)
        return True

    def _is_overdue(self, remote: _RemoteEntrant, invited_at: float) -> bool:
        now = time.monotonic()
        # One that is busy with another of our games is not away.
        if remote.games or remote.away_since is None:
            remote.away_since = now
        had_its_chance = now - invited_at >= min(self._wait, _SECOND_CHANCE)
        return had_its_chance and now - remote.away_since >= self._wait
