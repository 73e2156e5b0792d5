"""A light asyncio client that holds thousands of tables, and makes each move when told to."""

import asyncio
import itertools
import random
import resource
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import TypeVar

import grpc

from loadtest.bench.games import PLAYERS, ScriptedGame
from loadtest.bench.loop import task_group
from loadtest.channels import CHANNEL_OPTIONS
from loadtest.service import LoadError
from seti.v1 import game_service_pb2 as api
from seti.v1.game_pb2 import GameSettings, GameStatus, TimeControl
from seti.v1.game_service_pb2_grpc import GameServiceStub
from seti.v1.player_service_pb2 import RegisterPlayerRequest
from seti.v1.player_service_pb2_grpc import PlayerServiceStub
from seti_engine import parse_rules

# Clocks run as in any game, but no run is long enough to use one up.
_CLOCK = TimeControl(bank_ms=24 * 3600 * 1000, increment_ms=5000)
_PATIENCE = 120
_AT_ONCE = 32
_SPARE_FILES = 200
_Item = TypeVar("_Item")


class BenchConnection:
    def __init__(self, address: str) -> None:
        self.address = address
        self.channel = grpc.aio.insecure_channel(address, CHANNEL_OPTIONS)
        self.games = GameServiceStub(self.channel)
        self.seats = 0


class BenchSeat:
    """A player, with one play stream at a time."""

    def __init__(self, table: "BenchTable", connection: BenchConnection) -> None:
        self.table = table
        self.connection = connection
        connection.seats += 1
        self.name = f"driver {secrets.token_hex(6)}"
        self.metadata: tuple[tuple[str, str], ...] = ()
        self.version = 0
        self.attached = False
        self.over = False
        self._stream: grpc.aio.StreamStreamCall[api.PlayRequest, api.PlayResponse]
        self._reader: asyncio.Task[None] | None = None

    async def register(self) -> None:
        players = PlayerServiceStub(self.connection.channel)
        request = RegisterPlayerRequest(name=self.name)
        token = (await players.RegisterPlayer(request, timeout=_PATIENCE)).token
        self.metadata = (("authorization", f"Bearer {token}"),)

    async def attach(self, after_version: int) -> None:
        self.version, self.attached, self.over = after_version, False, False
        self._stream = self.connection.games.Play(metadata=self.metadata)
        table = self.table
        attach = api.Attach(game_id=table.game_id, after_version=after_version, mode=table.mode)
        await self._stream.write(api.PlayRequest(attach=attach))
        self._reader = asyncio.create_task(self._read())

    async def answer(self, version: int, index: int) -> None:
        answer = api.Answer(version=version, action_index=index)
        await self._stream.write(api.PlayRequest(answer=answer))

    def drop(self) -> None:
        if self._reader:
            self._reader.cancel()
            self._stream.cancel()

    async def _read(self) -> None:
        try:
            async for response in self._stream:
                self.table.hear(self, response)
            if not self.over:
                raise LoadError("a stream ended before its game")
        except (grpc.RpcError, LoadError) as error:
            self.table.fail(error)


class BenchTable:
    """Four players who play game after game: by the scripts, or else at random."""

    def __init__(
        self,
        connections: Sequence[BenchConnection],
        every_update: bool,
        scripts: Iterator[ScriptedGame] | None,
    ) -> None:
        self.mode = api.UPDATE_MODE_ALL if every_update else api.UPDATE_MODE_DECISIONS
        self.seats = [BenchSeat(self, connection) for connection in connections]
        self.game_id = ""
        self.version = 0
        self.games_finished = 0
        self._scripts = scripts
        self._script: ScriptedGame | None = None
        self._actor: BenchSeat | None = None
        self._options = 0
        self._unconfirmed = False
        self._failure: Exception | None = None
        self._settled = asyncio.Event()
        self._lock = asyncio.Lock()

    @property
    def over(self) -> bool:
        return all(seat.over for seat in self.seats)

    async def open(self) -> None:
        for seat in self.seats:
            await seat.register()
        await self._new_game()

    async def move(self) -> None:
        """Return once the answer is accepted and every update that it leads to has arrived."""
        async with self._lock:
            if self.over:
                await self._new_game()
            actor, self._actor, self._unconfirmed = self._actor, None, True
            if actor is None:
                raise self._failure or LoadError("no seat was asked to decide")
            script = self._script
            index = script.choices[self.version - 1] if script else random.randrange(self._options)
            await actor.answer(self.version, index)
            await self._settle()
            self.games_finished += self.over

    async def renew(self) -> None:
        """Start the next game now, if this one is over."""
        async with self._lock:
            if self.over:
                await self._new_game()

    async def reconnect(self, seat: BenchSeat) -> None:
        """Break the seat's stream, and its connection too if that is its own, and resume."""
        async with self._lock:
            if self.over:
                return
            seat.drop()
            if seat.connection.seats == 1:
                await seat.connection.channel.close()
                seat.connection = BenchConnection(seat.connection.address)
                seat.connection.seats = 1
            if seat is self._actor:
                self._actor = None
            await seat.attach(seat.version)
            await self._settle()

    async def resume_all(self) -> None:
        """Break every seat's stream, and resume them all at once."""
        async with self._lock:
            self._actor = None
            for seat in self.seats:
                seat.drop()
            await asyncio.gather(*(seat.attach(seat.version) for seat in self.seats))
            await self._settle()

    def hear(self, seat: BenchSeat, response: api.PlayResponse) -> None:
        kind = response.WhichOneof("response")
        if kind == "update":
            update = response.update
            if update.previous_version != seat.version:
                raise LoadError(f"version {seat.version} was followed by a gap or a repeat")
            if update.status == GameStatus.GAME_STATUS_ABORTED:
                raise LoadError("a game was aborted")
            seat.version, seat.attached = update.version, True
            seat.over = update.status == GameStatus.GAME_STATUS_FINISHED
            if options := len(update.legal_actions):
                self._actor, self._options, self.version = seat, options, update.version
        elif kind == "refused":
            raise LoadError(f"an answer was refused: {response.refused.error.message}")
        if response.HasField("accepted"):
            self._unconfirmed = False
        if self._is_settled():
            self._settled.set()

    def fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self._settled.set()

    def check(self) -> None:
        if self._failure:
            raise self._failure

    async def _new_game(self) -> None:
        self._script = next(self._scripts) if self._scripts else None
        seed = self._script.seed if self._script else b""
        rules = parse_rules(self._script.rules) if self._script else None
        request = api.CreateGameRequest(
            settings=GameSettings(time_control=_CLOCK, seed=seed, rules=rules),
            seats=[api.SeatRequest(player_name=seat.name) for seat in self.seats],
        )
        host = self.seats[0]
        reply = await host.connection.games.CreateGame(
            request, metadata=host.metadata, timeout=_PATIENCE
        )
        self.game_id = reply.game.id
        for seat in self.seats:
            await seat.attach(0)
        await self._settle()

    def _is_settled(self) -> bool:
        if self._unconfirmed:
            return False
        if self._actor is None:
            return self.over
        least = self.version if self.mode == api.UPDATE_MODE_ALL else 0
        return all(seat.attached and seat.version >= least for seat in self.seats)

    async def _settle(self) -> None:
        self._settled.clear()
        if not self._failure and not self._is_settled():
            silence = LoadError(f"a table heard nothing for {_PATIENCE} s")
            timer = asyncio.get_running_loop().call_later(_PATIENCE, self.fail, silence)
            await self._settled.wait()
            timer.cancel()
        self.check()


@asynccontextmanager
async def seated(
    addresses: Sequence[str],
    games: int,
    *,
    every_update: bool,
    streams_per_connection: int = 1,
    scripts: Sequence[ScriptedGame] = (),
) -> AsyncIterator[list[BenchTable]]:
    """Tables with their games started. Connections go to each of the addresses in turn."""
    needed = -(-games * PLAYERS // streams_per_connection)
    allow_open_files(needed + _SPARE_FILES)
    connections = [BenchConnection(addresses[n % len(addresses)]) for n in range(needed)]
    in_turn, cycle = itertools.cycle(connections), itertools.cycle(scripts) if scripts else None
    tables = [
        BenchTable([next(in_turn) for _ in range(PLAYERS)], every_update, cycle)
        for _ in range(games)
    ]
    del connections, in_turn
    try:
        await for_each(tables, BenchTable.open)
        yield tables
        for table in tables:
            table.check()
    except grpc.aio.AioRpcError as error:
        raise LoadError(f"a call failed with {error.code().name}: {error.details()}") from None
    finally:
        seats = [seat for table in tables for seat in table.seats]
        for seat in seats:
            seat.drop()
        for seat in seats:
            await seat.connection.channel.close()


async def for_each(items: Sequence[_Item], work: Callable[[_Item], Awaitable[None]]) -> None:
    """Work on a few at a time, and stop at the first failure."""
    remaining = iter(items)

    async def worker() -> None:
        for item in remaining:
            await work(item)

    async with task_group() as group:
        for _ in range(_AT_ONCE):
            group.create_task(worker())


async def stagger(tables: Sequence[BenchTable], most_moves: int) -> None:
    """Play each table some way in, so that all stages of a game are there at once."""

    async def advance(numbered: tuple[int, BenchTable]) -> None:
        number, table = numbered
        for _ in range(most_moves * (number + 1) // len(tables)):
            await table.move()
        await table.renew()

    await for_each(list(enumerate(tables)), advance)


def allow_open_files(needed: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY and hard < needed:
        raise LoadError(
            f"this needs {needed} open files, and `ulimit -Hn` is {hard}. "
            "Raise that, or --streams-per-connection."
        )
    if soft != resource.RLIM_INFINITY and soft < 2 * needed:
        wanted = 2 * needed if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
