"""The life of a match: tickets are claimed, a game is created, and it starts or they return.

Each step is atomic and can be repeated, so any replica can take up what another left half done.
"""

import random
from collections.abc import Sequence

from seti.v1 import game_pb2
from seti.v1.errors_pb2 import ERROR_REASON_GAME_CORRUPT, ERROR_REASON_GAME_NOT_FOUND
from seti.v1.game_pb2 import Game
from seti.v1.matchmaking_storage_pb2 import StoredMatch, StoredTicket
from seti.v1.player_service_pb2 import Account
from seti_server.errors import RefusalError
from seti_server.games.ids import new_game_id
from seti_server.games.plans import GamePlan
from seti_server.logs import log
from seti_server.matchmaking.store import Opening, Swap, TicketStore
from seti_server.matchmaking.tickets import (
    QUEUE_TOPIC,
    is_waiting,
    settings_for,
    swap_to,
    ticket_topic,
)
from seti_server.replica import Replica
from seti_server.store.packing import pack, unpack

RECHECK_MS = 3000
# A matched ticket outlives the wait for its players by this much, so that it can still return.
_LINGER_MS = 60_000


class Matches:
    def __init__(self, replica: Replica, store: TicketStore) -> None:
        self._replica = replica
        self._settings = replica.settings
        self._store = store

    def ended_ticket_expiry(self) -> int:
        return self._replica.now() + round(self._settings.show_up_timeout * 1000) + _LINGER_MS

    async def open(self, waiting: Sequence[bytes], size: int) -> None:
        """Make a game of these tickets, unless any of them has changed meanwhile."""
        match = StoredMatch(
            game_id=new_game_id(),
            tickets=[unpack(StoredTicket, ticket) for ticket in waiting],
            seating=random.SystemRandom().sample(range(size), size),
        )
        swaps = []
        for old in waiting:
            claimed = unpack(StoredTicket, old)
            claimed.game_id = match.game_id
            swaps.append(swap_to(claimed, old=old, expires=self.ended_ticket_expiry()))
        opening = Opening(match.game_id, pack(match), self._replica.now() + RECHECK_MS)
        if await self._store.swap(swaps, opening=opening):
            await self._create(match)

    async def advance(self, game_id: str) -> Game | None:
        """Do whatever is left to do for a match. Returns its game, unless that is lost."""
        try:
            game = await self._replica.games.get(game_id)
        except RefusalError as refusal:
            if refusal.reason == ERROR_REASON_GAME_CORRUPT:
                await self._store.swap([], closing=game_id)
                return None
            if refusal.reason != ERROR_REASON_GAME_NOT_FOUND:
                raise
            stored = await self._store.match(game_id)
            return await self._create(unpack(StoredMatch, stored)) if stored else None
        await self.settle(game)
        return game

    async def settle(self, game: Game) -> None:
        """Close the match of a game that no longer waits. If it never began, tickets return."""
        if game.origin != game_pb2.GAME_ORIGIN_QUEUE or game.status == game_pb2.GAME_STATUS_WAITING:
            return
        while stored := await self._store.match(game.id):
            swaps = await self._returns(unpack(StoredMatch, stored), _let_down(game))
            if await self._store.swap(swaps, closing=game.id):
                if swaps:
                    await self._replica.wakeups.publish(QUEUE_TOPIC)
                return

    async def _create(self, match: StoredMatch) -> Game:
        players = [Account(id=ticket.player_id, name=ticket.name) for ticket in match.tickets]
        plan = GamePlan(
            settings=settings_for(match.tickets[0].criteria, len(match.seating)),
            seats=[
                players[index] if index < len(players) else self._settings.fill_bot
                for index in match.seating
            ],
            origin=game_pb2.GAME_ORIGIN_QUEUE,
            creator=None,
            rated=len(players) == len(match.seating),
            listed=True,
            start_within=self._settings.show_up_timeout,
        )
        game = await self._replica.games.create(plan, match.game_id)
        await self._replica.wakeups.publish(*(ticket_topic(player.id) for player in players))
        log.info("matched", game=game.id, players=[player.id for player in players])
        return game

    async def _returns(self, match: StoredMatch, player_ids: set[str]) -> list[Swap]:
        claimed = [ticket for ticket in match.tickets if ticket.player_id in player_ids]
        if not claimed:
            return []
        expires = self._replica.now() + round(self._settings.queue_grace * 1000)
        present = await self._store.tickets([ticket.player_id for ticket in claimed])
        swaps = []
        for original, old in zip(claimed, present, strict=True):
            if not old:
                continue
            # A player who has queued for a further game meanwhile moves up with that ticket.
            ticket = unpack(StoredTicket, old)
            if ticket.game_id == match.game_id:
                ticket.game_id = ""
            if is_waiting(ticket):
                ticket.returned, ticket.since = True, min(ticket.since, original.since)
                swaps.append(swap_to(ticket, old=old, expires=expires))
        return swaps


def _let_down(game: Game) -> set[str]:
    """The players of a game that never began, apart from those who were the cause."""
    if game.status != game_pb2.GAME_STATUS_ABORTED or game.HasField("start_time"):
        return set()
    blameless = {game_pb2.SEAT_STATUS_JOINED}
    if game.abort_reason != game_pb2.ABORT_REASON_NOT_STARTED:
        blameless.add(game_pb2.SEAT_STATUS_INVITED)
    return {seat.player_id for seat in game.seats if seat.status in blameless}
