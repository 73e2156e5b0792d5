"""One player's ticket: entering the queue, waiting in it, and leaving it."""

import math
from collections.abc import AsyncGenerator, Callable

from seti.v1.game_pb2 import GAME_STATUS_ABORTED, SEAT_STATUS_INVITED, Game
from seti.v1.game_service_pb2 import Heartbeat
from seti.v1.matchmaking_service_pb2 import (
    QueueRequest,
    QueueResponse,
    QueueStatus,
    TicketWithdrawn,
)
from seti.v1.matchmaking_storage_pb2 import StoredTicket
from seti.v1.player_service_pb2 import Account
from seti_server.damage import Damage
from seti_server.games.clock import LONGEST_MS
from seti_server.games.games import Games
from seti_server.matchmaking.no_shows import check_cooldown
from seti_server.matchmaking.pairing import window
from seti_server.matchmaking.pending_matches import PendingMatches
from seti_server.matchmaking.pools import RatedPools
from seti_server.matchmaking.store import TicketStore
from seti_server.matchmaking.tickets import (
    QUEUE_TOPIC,
    is_waiting,
    read_ticket,
    swap_to,
    ticket_topic,
)
from seti_server.ratings.ladder import Ladder
from seti_server.settings import Settings
from seti_server.store.wakeups import Wakeups

_LONGEST_SILENCE = 5.0


class Queue:
    def __init__(
        self,
        store: TicketStore,
        pools: RatedPools,
        matches: PendingMatches,
        games: Games,
        ladder: Ladder,
        wakeups: Wakeups,
        now: Callable[[], int],
        settings: Settings,
        damage: Damage,
    ) -> None:
        self._store = store
        self._pools = pools
        self._matches = matches
        self._games = games
        self._ladder = ladder
        self._wakeups = wakeups
        self._now = now
        self._settings = settings
        self._damage = damage
        self._first_cooldown = round(settings.no_show_cooldown * 1000)

    async def wait(
        self, player: Account, criteria: QueueRequest, heartbeat_interval: float
    ) -> AsyncGenerator[QueueResponse, None]:
        """Hold a ticket until it is matched or withdrawn.

        Nothing happens when the stream ends: the ticket just isn't renewed. So it ends in the same
        way if the client goes, stops reading, or loses its replica.
        """
        grace = self._settings.queue_grace
        interval = min(_LONGEST_SILENCE, heartbeat_interval, grace / 2)
        lifetime = round((grace + interval) * 1000)
        await self._enter(player, criteria, lifetime)
        with self._wakeups.listen(ticket_topic(player.id)) as woken:
            while True:
                stored, length = await self._store.hold(player.id, self._now() + lifetime)
                ticket = read_ticket(stored, self._damage)
                game = await self._game_of(ticket) if ticket else None
                if game and game.status != GAME_STATUS_ABORTED:
                    yield QueueResponse(matched=game)
                    return
                if ticket and (ticket.cancelled or _replaces(ticket, criteria)):
                    yield QueueResponse(withdrawn=TicketWithdrawn(replaced=not ticket.cancelled))
                    return
                if ticket and is_waiting(ticket):
                    yield QueueResponse(waiting=self._status(ticket, length, interval))
                    await woken.wait(interval)
                else:
                    await self._enter(player, criteria, lifetime)

    async def cancel(self, player: Account) -> Game | None:
        """Withdraw a ticket. Returns the game that waits for the player, if it is too late."""
        while True:
            [old] = await self._store.tickets([player.id])
            ticket = read_ticket(old, self._damage)
            if ticket is None:
                return None
            # It lingers for a while, and an erased name must not.
            ticket.cancelled, ticket.name = True, ""
            swap = swap_to(ticket, old=old, expires=self._matches.ended_ticket_expiry())
            if await self._store.swap([swap]):
                await self._wakeups.publish(ticket_topic(player.id))
                game = await self._game_of(ticket)
                return game if game and _waits_for(game, player) else None

    async def _enter(self, player: Account, criteria: QueueRequest, lifetime: int) -> None:
        """Give the player a new ticket, unless the one that they have still serves."""
        while True:
            [old] = await self._store.tickets([player.id])
            if ticket := read_ticket(old, self._damage):
                if is_waiting(ticket) and ticket.criteria == criteria:
                    return
                if (game := await self._game_of(ticket)) and _waits_for(game, player):
                    return
            # Only now: looking at the last game has counted a no-show at it.
            no_shows = await self._store.no_shows(player.id)
            check_cooldown(no_shows, self._now(), self._first_cooldown)
            await self._games.check_room(player)
            [profile] = await self._ladder.current_profiles([player.id])
            skill, now = profile.rating.mu, self._now()
            ticket = StoredTicket(
                player_id=player.id, name=player.name, criteria=criteria, skill=skill, since=now
            )
            if await self._store.swap([swap_to(ticket, old=old, expires=now + lifetime)]):
                await self._wakeups.publish(QUEUE_TOPIC, ticket_topic(player.id))
                return

    async def _game_of(self, ticket: StoredTicket) -> Game | None:
        return await self._matches.advance(ticket.game_id) if ticket.game_id else None

    def _status(self, ticket: StoredTicket, length: int, interval: float) -> QueueStatus:
        waited = max(self._now() - ticket.since, 0)
        status = QueueStatus(
            waited_ms=min(waited, LONGEST_MS),
            queue_length=length,
            skill=ticket.skill,
            returned=ticket.returned,
            pool=self._pools.name_for(ticket.criteria),
            heartbeat=Heartbeat(interval_ms=round(interval * 1000)),
        )
        reach = window(waited, round(self._settings.queue_patience * 1000))
        if math.isfinite(reach):
            status.skill_window = reach
        if ticket.criteria.HasField("fill_after_ms"):
            status.fill_in_ms = max(ticket.criteria.fill_after_ms - waited, 0)
        return status


def _replaces(ticket: StoredTicket, criteria: QueueRequest) -> bool:
    return is_waiting(ticket) and ticket.criteria != criteria


def _waits_for(game: Game, player: Account) -> bool:
    return game.status != GAME_STATUS_ABORTED and any(
        seat.player_id == player.id and seat.status == SEAT_STATUS_INVITED for seat in game.seats
    )
