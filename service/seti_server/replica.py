"""One replica: its parts, wired together, and its start and stop."""

from collections.abc import Awaitable, Callable

from google.protobuf.descriptor import ServiceDescriptor

from seti.v1 import admin_service_pb2, game_service_pb2, player_service_pb2
from seti_server.background import Background
from seti_server.errors import StartupError, StoreUnavailableError
from seti_server.games.allowance import Allowance
from seti_server.games.bot_seats import BotSeats
from seti_server.games.clock import Clock
from seti_server.games.games import Games
from seti_server.games.outbox import Follower, Outbox
from seti_server.games.records import Records
from seti_server.games.room import House
from seti_server.games.rooms import SWEEP_INTERVAL, Rooms
from seti_server.games.timekeeper import TICK_INTERVAL, Timekeeper
from seti_server.metrics import Metrics
from seti_server.players.players import Players
from seti_server.rpc.admin_service import AdminHandlers
from seti_server.rpc.binding import bind
from seti_server.rpc.game_service import GameHandlers
from seti_server.rpc.gate import Gate
from seti_server.rpc.listener import Listener
from seti_server.rpc.player_service import PlayerHandlers
from seti_server.settings import Settings
from seti_server.sidecar import Sidecar
from seti_server.store.interface import GameStore, PlayerStore
from seti_server.store.memory import MemoryGameStore, MemoryPlayerStore
from seti_server.store.redis_games import RedisGameStore
from seti_server.store.redis_link import RedisLink
from seti_server.store.redis_players import RedisPlayerStore
from seti_server.store.wakeups import Wakeups

_Step = Callable[[], Awaitable[object]]


class Replica:
    def __init__(self, settings: Settings, *, embedded: bool) -> None:
        """An embedded replica builds records in a thread, and saves starting a process."""
        self.settings = settings
        self.metrics = metrics = Metrics()
        self.redis = RedisLink(settings) if settings.redis else None
        self.wakeups = Wakeups(self.redis)
        self._background = background = Background(metrics)
        self._loops: list[tuple[str, _Step, float]] = []
        self._listener = Listener(settings)

        game_store, player_store = self._stores()
        self.players = Players(player_store, self.wakeups, settings)
        self._gate = Gate(settings, self.players, self.wakeups, background, metrics)
        self._clock = Clock(game_store)
        self._outbox = Outbox(game_store, background, metrics)
        self._bot_sidecar, self._record_sidecar = Sidecar(settings.bot_processes), Sidecar(1)
        bots = BotSeats(self._bot_sidecar, background, metrics)
        house = House(
            store=game_store,
            clock=self._clock,
            metrics=metrics,
            background=background,
            abandon_ms=round(settings.abandon_timeout * 1000),
            keep_ms=round(settings.record_retention * 1000),
            on_change=self._outbox.kick,
            on_bot_turn=lambda game_id: bots.play(self._rooms[game_id]),
        )
        self._rooms: Rooms = Rooms(house)
        allowance = Allowance(player_store, game_store, settings.max_games_per_player)
        self.games = Games(house, self._rooms, allowance, settings.start_timeout)
        self._timekeeper = Timekeeper(house, self._rooms, self._listener.set_serving)

        self.on_game_change(allowance.follow)
        self.wakeups.on_game(self._rooms.wake)
        self.add_loop("tick", self._timekeeper.tick, TICK_INTERVAL)
        self.add_loop("forget idle games", self._rooms.forget_idle, SWEEP_INTERVAL)
        self.add_loop("recover wake-ups", self._rooms.recover_wakeups, SWEEP_INTERVAL)
        if self.redis:
            self.add_loop("hear wake-ups", self.wakeups.run, TICK_INTERVAL)
            self.add_loop("follow Redis", self.redis.maintain, TICK_INTERVAL)
        self._add_own_services(Records(game_store, None if embedded else self._record_sidecar))

    def now(self) -> int:
        """Milliseconds on a clock that all replicas share, and that stops during an outage."""
        return self._clock.now(0)

    def add_service(self, service: ServiceDescriptor, handlers: object) -> None:
        self._listener.add(service.full_name, bind(service, handlers, self._gate, self.metrics))

    def add_loop(self, name: str, step: _Step, interval: float) -> None:
        """Take the step again and again while the replica runs, whatever it raises."""
        self._loops.append((name, step, interval))

    def on_game_change(self, follower: Follower) -> None:
        """Have some replica call this when a game's seats or status change; never for a move."""
        self._outbox.follow(follower)

    async def start(self) -> str:
        """Begin to serve, and return the address."""
        if self.redis:
            await self.redis.open()
        try:
            await self._timekeeper.tick()
        except StoreUnavailableError as error:
            raise StartupError(f"Redis doesn't take writes: {error.cause}.") from None
        address = await self._listener.start()
        self._gate.start()
        for name, step, interval in self._loops:
            self._background.repeat(name, step, interval)
        return address

    async def stop(self) -> None:
        """Tell streams to reconnect, let other calls finish, and let go of everything."""
        try:
            self._gate.drain()
            await self._listener.stop(self.settings.drain_timeout)
            await self._outbox.settle(timeout=1)
        finally:
            await self._background.stop()
            await self._bot_sidecar.close()
            await self._record_sidecar.close()
            if self.redis:
                await self.redis.close()

    def _stores(self) -> tuple[GameStore, PlayerStore]:
        if self.redis is None:
            return MemoryGameStore(), MemoryPlayerStore()
        games = RedisGameStore(self.redis, self.wakeups.replica_id, self.settings.outage_grace)
        return games, RedisPlayerStore(self.redis)

    def _add_own_services(self, records: Records) -> None:
        self.add_service(
            game_service_pb2.DESCRIPTOR.services_by_name["GameService"],
            GameHandlers(self.games, records, self.players, self._gate.calls, self.metrics),
        )
        self.add_service(
            player_service_pb2.DESCRIPTOR.services_by_name["PlayerService"],
            PlayerHandlers(self.players, self.settings),
        )
        self.add_service(
            admin_service_pb2.DESCRIPTOR.services_by_name["AdminService"],
            AdminHandlers(self.players, self.games, self._clock),
        )
