"""The life of a match: tickets are claimed, a game is created, and it starts or they return.

Each step is atomic and can be repeated, so any replica can take up what another left half done.
"""

import random
from collections.abc import Callable, Sequence

from seti.v1 import game_pb2
from seti.v1.errors_pb2 import ERROR_REASON_GAME_CORRUPT, ERROR_REASON_GAME_NOT_FOUND
from seti.v1.game_pb2 import Game
from seti.v1.matchmaking_storage_pb2 import StoredMatch, StoredTicket
from seti.v1.player_service_pb2 import Account
from seti_server.damage import Damage
from seti_server.errors import RefusalError
from seti_server.games.games import Games
from seti_server.games.ids import new_game_id
from seti_server.games.plans import GamePlan
from seti_server.logs import log
from seti_server.matchmaking.no_shows import absentees, attendees, never_began
from seti_server.matchmaking.pools import RatedPools
from seti_server.matchmaking.store import MatchClosing, MatchOpening, Swap, TicketStore
from seti_server.matchmaking.tickets import (
    QUEUE_TOPIC,
    is_sound,
    is_waiting,
    read_ticket,
    settings_for,
    swap_to,
    ticket_topic,
)
from seti_server.metrics import Metrics
from seti_server.settings import Settings
from seti_server.store.packing import pack, unpack
from seti_server.store.wakeups import Wakeups

RECHECK_MS = 3000
# A matched ticket outlives the wait for its players by this much, so that it can still return.
_LINGER_MS = 60_000


class PendingMatches:
    def __init__(
        self,
        store: TicketStore,
        pools: RatedPools,
        games: Games,
        wakeups: Wakeups,
        now: Callable[[], int],
        settings: Settings,
        metrics: Metrics,
    ) -> None:
        self._store = store
        self._pools = pools
        self._games = games
        self._wakeups = wakeups
        self._now = now
        self._settings = settings
        self._metrics = metrics
        self._damage = Damage(metrics)

    def ended_ticket_expiry(self) -> int:
        return self._now() + round(self._settings.show_up_timeout * 1000) + _LINGER_MS

    async def open(self, waiting: Sequence[bytes], size: int, *, filled: bool) -> None:
        """Make a game of these tickets, unless any of them has changed meanwhile."""
        match = StoredMatch(
            game_id=await self._reachable_game_id(),
            tickets=[unpack(StoredTicket, ticket) for ticket in waiting],
            seating=random.SystemRandom().sample(range(size), size),
            filled=filled,
        )
        swaps = []
        for old in waiting:
            claimed = unpack(StoredTicket, old)
            claimed.game_id = match.game_id
            swaps.append(swap_to(claimed, old=old, expires=self.ended_ticket_expiry()))
        opening = MatchOpening(match.game_id, pack(match), self._now() + RECHECK_MS)
        if await self._store.swap(swaps, opening=opening):
            await self._create(match)

    async def advance(self, game_id: str) -> Game | None:
        """Do whatever is left to do for a match. Returns its game, unless that is lost."""
        try:
            game = await self._games.get(game_id)
        except RefusalError as refusal:
            if refusal.reason not in (ERROR_REASON_GAME_NOT_FOUND, ERROR_REASON_GAME_CORRUPT):
                raise
            stored = await self._store.match(game_id)
            if not stored:
                return None
            match = self._read(stored, game_id)
            if match and refusal.reason == ERROR_REASON_GAME_NOT_FOUND:
                return await self._create(match)
            await self._store.swap([], closing=MatchClosing(game_id))
            return None
        await self.settle(game)
        return game

    async def settle(self, game: Game) -> None:
        """Close the match of a game that no longer waits. If it never began, tickets return."""
        if game.origin != game_pb2.GAME_ORIGIN_QUEUE or game.status == game_pb2.GAME_STATUS_WAITING:
            return
        while stored := await self._store.match(game.id):
            match = self._read(stored, game.id)
            swaps, closing = (
                await self._outcome(match, game) if match else ([], MatchClosing(game.id))
            )
            if await self._store.swap(swaps, closing=closing):
                for player_id in closing.absent:
                    self._metrics.no_shows.inc()
                    log.info("no-show", game=game.id, player=player_id)
                if swaps:
                    await self._wakeups.publish(QUEUE_TOPIC)
                return

    async def _reachable_game_id(self) -> str:
        """Raises if its partition is down, so that the tickets stay free for the next pass."""
        game_id = new_game_id()
        await self._games.get_many([game_id])
        return game_id

    def _read(self, stored: bytes, game_id: str) -> StoredMatch | None:
        def is_whole(match: StoredMatch) -> bool:
            return match.game_id == game_id and all(map(is_sound, match.tickets))

        return self._damage.read(StoredMatch, stored, is_whole, game=game_id)

    async def _create(self, match: StoredMatch) -> Game:
        players = [Account(id=ticket.player_id, name=ticket.name) for ticket in match.tickets]
        criteria = match.tickets[0].criteria
        settings = settings_for(criteria, len(match.seating))
        plan = GamePlan(
            settings=settings,
            seats=[
                players[index] if index < len(players) else self._settings.fill_bot
                for index in match.seating
            ],
            origin=game_pb2.GAME_ORIGIN_QUEUE,
            creator=None,
            rules_revision=settings.rules.revision or self._settings.rules_revision,
            # A short wait for bots would otherwise let friends meet past everyone nearer in skill.
            rated=bool(self._pools.name_for(criteria)) and not match.filled,
            listed=True,
            start_within=self._settings.show_up_timeout,
        )
        game = await self._games.create(plan, match.game_id)
        await self._wakeups.publish(*(ticket_topic(player.id) for player in players))
        log.info("matched", game=game.id, players=[player.id for player in players])
        return game

    async def _outcome(self, match: StoredMatch, game: Game) -> tuple[list[Swap], MatchClosing]:
        """The tickets that return to the queue, and who showed up."""
        now, swaps, absent = self._now(), list[Swap](), list[str]()
        if never_began(game):
            expires, to_blame = now + round(self._settings.queue_grace * 1000), absentees(game)
            latest = await self._store.tickets([ticket.player_id for ticket in match.tickets])
            for original, old in zip(match.tickets, latest, strict=True):
                ticket = read_ticket(old, self._damage)
                if ticket is None:
                    continue
                if ticket.player_id not in to_blame:
                    if _return_to_the_front(ticket, original.since, game.id):
                        swaps.append(swap_to(ticket, old=old, expires=expires))
                # Otherwise the game came so late that its player had no way to hear of it.
                elif ticket.game_id == game.id:
                    absent.append(ticket.player_id)
        if len(match.tickets) == 1:
            # Built-in bots don't mind waiting.
            return swaps, MatchClosing(game.id)
        return swaps, MatchClosing(game.id, now, absent, sorted(attendees(game)))


def _return_to_the_front(ticket: StoredTicket, since: int, game_id: str) -> bool:
    """False if the ticket is spent. One for a further game moves up in the first one's stead."""
    if ticket.game_id == game_id:
        ticket.game_id = ""
    ticket.returned, ticket.since = True, min(ticket.since, since)
    return is_waiting(ticket)
