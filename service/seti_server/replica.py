"""One replica, and the composition root: every part is made here, and is given what it uses."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from types import ModuleType
from typing import TYPE_CHECKING

from seti.v1 import (
    admin_service_pb2,
    archive_service_pb2,
    competition_service_pb2,
    game_service_pb2,
    lobby_service_pb2,
    matchmaking_service_pb2,
    player_service_pb2,
    rating_service_pb2,
)
from seti_server.admin.erasure import Erasure
from seti_server.admin.handlers import AdminHandlers
from seti_server.admin.moderation import Moderation
from seti_server.archive.access import ArchiveAccess
from seti_server.archive.archiver import ARCHIVE_INTERVAL, IDLE_INTERVAL, Archiver
from seti_server.archive.handlers import ArchiveHandlers
from seti_server.archive.read_through import ReadThrough
from seti_server.archive.redis_store import RedisBacklog
from seti_server.archive.scanner import Scanner
from seti_server.background import Background
from seti_server.competitions.competitions import RETENTION_INTERVAL, Competitions
from seti_server.competitions.handlers import CompetitionHandlers
from seti_server.competitions.visibility import Visibility
from seti_server.damage import Damage
from seti_server.errors import StoreUnavailableError
from seti_server.games.bot_processes import BotProcesses
from seti_server.games.bot_seats import RENEWAL_INTERVAL, BotSeats
from seti_server.games.clock import GameClock
from seti_server.games.game_cache import SWEEP_INTERVAL, GameCache
from seti_server.games.games import Games
from seti_server.games.handlers import GameHandlers
from seti_server.games.kept_games import KeptGames
from seti_server.games.live_game import GameServices
from seti_server.games.open_game_limit import OpenGameLimit
from seti_server.games.outbox import Outbox
from seti_server.games.records import Records
from seti_server.games.timekeeper import TICK_INTERVAL, Timekeeper
from seti_server.health import Health
from seti_server.lobby.handlers import LobbyHandlers
from seti_server.lobby.inbox import TURN_INTERVAL, Inbox
from seti_server.lobby.listings import Listings
from seti_server.matchmaking.handlers import MatchmakingHandlers
from seti_server.matchmaking.matcher import Matcher
from seti_server.matchmaking.pending_matches import PendingMatches
from seti_server.matchmaking.pools import RatedPools
from seti_server.matchmaking.queue import Queue
from seti_server.matchmaking.waiting_tickets import WaitingTickets
from seti_server.metrics import Metrics
from seti_server.move_queue import SAMPLE_INTERVAL, MoveQueue
from seti_server.players.handlers import PlayerHandlers
from seti_server.players.players import Players
from seti_server.ratings.handlers import RatingHandlers
from seti_server.ratings.history import History
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.leaderboard import Leaderboard
from seti_server.ratings.seasons import Seasons
from seti_server.replica_stores import make_stores
from seti_server.rpc.admission import RECHECK_INTERVAL, Admission
from seti_server.rpc.binding import bind
from seti_server.rpc.listener import Listener
from seti_server.settings import Settings
from seti_server.store.redis_checks import reach_redis
from seti_server.store.redis_client import RedisClient
from seti_server.store.wakeups import Wakeups

if TYPE_CHECKING:
    from seti_server.archive.archive import Archive

# For the streams' last messages, however long the calls before them took.
_LEAST_GRACE = 1.0


class Replica:
    def __init__(self, settings: Settings, *, embedded: bool) -> None:
        """An embedded replica builds records in a thread, and saves starting a process."""
        self.settings = settings
        self.metrics = Metrics()
        self.redis = RedisClient(settings) if settings.redis else None
        self._wakeups = Wakeups(self.redis, self.metrics)
        self.stores = make_stores(self.redis, self._wakeups.replica_id, settings.outage_grace)
        self._visibility = Visibility(self.stores.competitions)
        self._moves = MoveQueue(settings.max_move_delay, self.metrics)
        self._damage = Damage(self.metrics)
        self._archive = self._open_archive()
        self._background = Background(self.metrics)
        self.health = Health(self._background)
        self._listener = Listener(settings, self.health)
        self._loops: list[tuple[str, Callable[[], Awaitable[object]], float]] = []
        if subscription := self._wakeups.subscription:
            self._repeat("hear wake-ups", subscription.maintain, TICK_INTERVAL)
        if self.redis:
            self._repeat("follow Redis", self.redis.maintain, TICK_INTERVAL)

        # Those that follow the outbox hear of a change in this order, so the inbox comes last.
        self._add_players()
        self._add_games(embedded=embedded)
        self._add_ratings()
        self._add_competitions()
        self._add_archive()
        self._add_matchmaking()
        self._add_lobby()
        self._add_admin()

    def now(self) -> int:
        """Milliseconds on a clock that all replicas share, and that stops during an outage."""
        return self.clock.now(0)

    async def start(self, *, wait_for_redis: bool) -> str:
        """Begin to serve, and return the address."""
        if self._archive:
            await self._archive.database.start()
        if self.redis:
            # It listens while it waits, so that probes find it alive and callers are told to retry.
            await reach_redis(
                self.redis,
                first_write=lambda: self.stores.games.read_clock(0),
                while_waiting=self._listener.start if wait_for_redis else None,
            )
        self.admission.starting = False
        with suppress(StoreUnavailableError):
            await self._timekeeper.tick()
            await self.archiver.survey()
        address = await self._listener.start()
        for name, step, interval in self._loops:
            self._background.repeat(name, step, interval)
        return address

    async def stop(self) -> None:
        """Let calls finish, tell streams to reconnect, and let go of everything."""
        try:
            until = time.monotonic() + self.settings.drain_timeout
            await self.health.stop()
            # With the port still open: a proxy that finds it closed cuts every call.
            await self.admission.finish_calls(self.settings.drain_timeout)
            self.admission.drain()
            await self._listener.stop(max(until - time.monotonic(), _LEAST_GRACE))
            await self.outbox.settle(timeout=1)
            if not self.redis:
                await self.archiver.finish(max(until - time.monotonic(), _LEAST_GRACE))
        finally:
            await self._background.stop()
            await self._bot_processes.close()
            await self._records.close()
            if self._archive:
                self._archive.database.close()
            if subscription := self._wakeups.subscription:
                await subscription.close()
            if self.redis:
                await self.redis.close()

    def _open_archive(self) -> "Archive | None":
        if self.settings.archive is None:
            return None
        # SQLAlchemy is slow to import, and large.
        from seti_server.archive.archive import Archive

        return Archive(self.settings, self.metrics, self._damage)

    def _add_players(self) -> None:
        self.players = Players(self.stores.players, self._wakeups, self.settings)
        self.admission = Admission(
            self.settings, self.players, self._moves, self._wakeups, self._background, self.metrics
        )
        self._repeat("recheck tokens", self.admission.recheck_tokens, RECHECK_INTERVAL)
        self._serve(player_service_pb2, PlayerHandlers(self.players, self.settings))

    def _add_games(self, *, embedded: bool) -> None:
        settings, store = self.settings, self.stores.games
        self.clock = GameClock(store)
        self.outbox = Outbox(store, self._background, self.metrics)
        self._bot_processes = BotProcesses(settings.bot_processes)
        bots = BotSeats(
            self._bot_processes, store, self.clock, self._moves, self._background, self.metrics
        )
        services = GameServices(
            store=store,
            clock=self.clock,
            moves=self._moves,
            metrics=self.metrics,
            background=self._background,
            abandon_ms=round(settings.abandon_timeout * 1000),
            keep_ms=round(settings.record_retention * 1000),
            on_change=self.outbox.wake,
            on_bot_turn=bots.play,
        )
        cache = GameCache(services)
        limit = OpenGameLimit(self.stores.players, store, settings.max_games_per_player)
        self._kept = KeptGames(
            self.stores.lists, store, settings.max_kept_games_per_player, settings.record_retention
        )
        self.games = Games(services, cache, limit, settings.start_timeout)
        self._timekeeper = Timekeeper(services, cache, self.health.note_store)
        self._records = Records(store, in_a_thread=embedded)
        self._finished = ReadThrough(self.games, self._records, self._archive)

        # In this order, so that a player's game is always among their open or their kept ones.
        self.outbox.follow(self._kept.follow)
        self.outbox.follow(limit.follow)
        self._wakeups.on_game(cache.wake)
        self._repeat("tick", self._timekeeper.tick, TICK_INTERVAL)
        self._repeat("measure the delay", self._moves.sample, SAMPLE_INTERVAL)
        self._repeat("renew claims on bots", bots.renew_claims, RENEWAL_INTERVAL)
        self._repeat("forget idle games", cache.forget_idle, SWEEP_INTERVAL)
        self._repeat("recover wake-ups", cache.recover_wakeups, SWEEP_INTERVAL)
        self._serve(
            game_service_pb2,
            GameHandlers(
                self.games,
                self._finished,
                self.players,
                self._visibility,
                self.admission.calls,
                self.metrics,
                settings.rules_revision,
            ),
        )

    def _add_ratings(self) -> None:
        self._ladder = ladder = Ladder(self.stores.ratings, self.now, self._damage)
        self._history = history = History(
            self.stores.lists, ladder, self._archive, self.settings, self._damage
        )
        self._seasons = seasons = Seasons(self.stores.ratings, self._damage)
        leaderboard = Leaderboard(self.players, ladder, seasons, self._damage)

        self.outbox.follow(history.follow)
        self._repeat("leaderboard", leaderboard.sweep, 10.0)
        handlers = RatingHandlers(self.players, ladder, seasons, leaderboard, history)
        self._serve(rating_service_pb2, handlers)

    def _add_competitions(self) -> None:
        self.competitions = competitions = Competitions(self.stores.competitions, self.settings)
        handlers = CompetitionHandlers(
            competitions, self.games, self._finished, self.players, self.admission.calls
        )

        self._repeat("delete old competitions", competitions.sweep, RETENTION_INTERVAL)
        self._serve(competition_service_pb2, handlers)

    def _add_archive(self) -> None:
        settings, stores, archive = self.settings, self.stores, self._archive
        self.archiver = Archiver(
            stores.backlog,
            archive,
            stores.games,
            self._records,
            self._ladder,
            settings,
            self.metrics,
        )

        self._repeat("archive", self.archiver.step, ARCHIVE_INTERVAL if archive else IDLE_INTERVAL)
        if archive:
            self._repeat("check the archive", archive.database.check, 1.0)
            self._repeat("expire archived games", archive.expire, 60.0)
        if archive and isinstance(stores.backlog, RedisBacklog):
            self._repeat("find ended games", Scanner(stores.backlog, archive, settings).step, 1.0)
        handlers = ArchiveHandlers(archive, self.players, self.competitions, self._visibility)
        self._serve(archive_service_pb2, handlers)

    def _add_matchmaking(self) -> None:
        settings, store, wakeups = self.settings, self.stores.tickets, self._wakeups
        pools = RatedPools(settings)
        waiting = WaitingTickets(store, settings.rules_revision, self._damage)
        matches = PendingMatches(
            store, pools, self.games, wakeups, self.now, settings, self.metrics
        )
        matcher = Matcher(store, waiting, matches, wakeups, self.now, settings, self.metrics)
        self._queue = queue = Queue(
            store,
            pools,
            matches,
            self.games,
            self._ladder,
            wakeups,
            self.now,
            settings,
            self._damage,
        )

        self.outbox.follow(matches.settle)
        self._repeat("matcher", matcher.step, 0.05)
        self._repeat("pending matches", matcher.recover, 1.0)
        handlers = MatchmakingHandlers(queue, pools, waiting, settings.rules_revision)
        self._serve(matchmaking_service_pb2, handlers)

    def _add_lobby(self) -> None:
        listings = Listings(self.games, self.stores.lists)
        inbox = Inbox(
            self.games, listings, self._wakeups, self._background, self.settings.heartbeat_interval
        )

        self.outbox.follow(listings.follow)
        self.outbox.follow(inbox.notify)
        self._repeat("follow turns", inbox.look_for_moves, TURN_INTERVAL)
        self._serve(lobby_service_pb2, LobbyHandlers(listings, inbox, self.admission.calls))

    def _add_admin(self) -> None:
        archive = ArchiveAccess(self._archive, self.stores.backlog)
        self.moderation = Moderation(self.games, self._kept, self._finished, archive)
        self._erasure = Erasure(
            self.players,
            self.games,
            self.moderation,
            self._queue,
            self.outbox,
            self._ladder,
            archive,
            self._background,
        )

        self._erasure.add_eraser(self._history.erase)
        self._erasure.add_eraser(self.competitions.erase)
        handlers = AdminHandlers(
            self.players,
            self.games,
            self.moderation,
            self._erasure,
            self.clock,
            self._ladder,
            self._seasons,
            self.competitions,
        )
        self._serve(admin_service_pb2, handlers)

    def _repeat(self, name: str, step: Callable[[], Awaitable[object]], interval: float) -> None:
        self._loops.append((name, step, interval))

    def _serve(self, schema: ModuleType, handlers: object) -> None:
        (service,) = schema.DESCRIPTOR.services_by_name.values()
        bound = bind(service, handlers, self.admission, self.metrics)
        self._listener.add(service.full_name, bound)
