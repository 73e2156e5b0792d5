"""Playing tables through a server: between its streams and the bots' processes."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Generator, Mapping, Sequence
from contextlib import AsyncExitStack, suppress

from seti.v1.exec_protocol_pb2 import ExecInput
from seti.v1.game_pb2 import GameStatus
from seti.v1.game_service_pb2 import Update
from seti.v1.record_pb2 import SeatEnding
from seti_arena.finished_game import FinishedGame
from seti_arena.hosting.launcher import Launcher
from seti_arena.hosting.process import BotProcess, ForfeitError
from seti_arena.invitations import Attendance, Invitations
from seti_arena.results import Failure, Fault, GameResult, SeatResult, Thinking, points_by_source
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import RunOptions, usable_cores
from seti_arena.tournament_server import GameAbortedError, TournamentServer
from seti_bots.play import OUT_OF_TIME
from seti_client import DecisionClosedError

_FAILURES = {
    SeatEnding.SEAT_ENDING_TIMED_OUT: Failure(Fault.TIMEOUT, OUT_OF_TIME),
    SeatEnding.SEAT_ENDING_RESIGNED: Failure(Fault.RESIGNED, "it resigned"),
    SeatEnding.SEAT_ENDING_FORFEITED: Failure(Fault.ABSENT, "it was put out"),
}


class ServerReferee:
    """The event loop of `runner` runs only while the director waits for a game."""

    def __init__(
        self,
        runner: asyncio.Runner,
        server: TournamentServer,
        launcher: Launcher,
        options: RunOptions,
    ) -> None:
        self._runner = runner
        self._server = server
        self._settings = server.settings
        self._launcher = launcher
        self._startup = options.startup_timeout
        self._invitations = Invitations(server, options.remote_timeout)
        self._concurrency = options.concurrency or usable_cores()
        # Tables with remote entrants have slots of their own, so a slow one stops no local game.
        self._slots = {remote: asyncio.Semaphore(self._concurrency) for remote in (False, True)}

    def play(self, tables: Sequence[ScheduledTable]) -> Generator[FinishedGame, None, None]:
        # Tables queue by their remote entrants, so one that stays away holds up only its own.
        queues: dict[frozenset[int], deque[ScheduledTable]] = defaultdict(deque)
        for table in tables:
            remote = frozenset(e for e in table.seats if self._settings.entrants[e].remote)
            queues[remote].append(table)
        outcomes: asyncio.Queue[FinishedGame | Exception] = asyncio.Queue()
        workers = [
            self._runner.get_loop().create_task(self._work(queue, outcomes))
            for queue in queues.values()
            for _ in range(self._concurrency)
        ]
        aborted = []
        try:
            for _ in tables:
                match self._runner.run(outcomes.get()):
                    case FinishedGame() as game:
                        yield game
                    case GameAbortedError() as error:
                        aborted.append(error)
                    case error:
                        raise error
        finally:
            self._runner.run(_cancel(workers))
        if aborted:
            raise aborted[0]

    async def _work(
        self, queue: deque[ScheduledTable], outcomes: asyncio.Queue[FinishedGame | Exception]
    ) -> None:
        while queue:
            try:
                outcomes.put_nowait(await self._play_table(queue.popleft()))
            except Exception as error:
                outcomes.put_nowait(error)

    async def _play_table(self, table: ScheduledTable) -> FinishedGame:
        thinking: dict[int, list[float]] = defaultdict(list)
        entrants = [self._settings.entrants[entrant] for entrant in table.seats]
        remote = {seat for seat, entrant in enumerate(entrants) if entrant.remote}
        async with self._invitations.seated(table) as attendance, AsyncExitStack() as stack:
            try:
                async with asyncio.TaskGroup() as group:
                    if remote:
                        group.create_task(self._time_remote(attendance.game_id, remote, thinking))
                    await stack.enter_async_context(self._slots[bool(remote)])
                    bots = {
                        seat: await stack.enter_async_context(self._launcher.launch(entrant))
                        for seat, entrant in enumerate(entrants)
                        if not entrant.remote
                    }
                    seats = {
                        seat: group.create_task(
                            self._play_seat(table, attendance, seat, bot, thinking[seat])
                        )
                        for seat, bot in bots.items()
                    }
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
            record = await self._server.record(table, attendance.game_id)
        seated = self._settings.seated(table.seats)
        record.names[:] = self._settings.names(seated)
        times = {seat: Thinking.of(thinking[seat]) for seat in range(len(entrants))}
        failures = attendance.absent | {seat: task.result() for seat, task in seats.items()}
        results = tuple(
            SeatResult(
                seated[result.seat],
                result.score,
                points_by_source(result.points),
                result.rank,
                failures.get(result.seat) or _FAILURES.get(result.ending),
                times.get(result.seat),
            )
            for result in record.results
        )
        result = GameResult(table.number, table.deal, len(record.decisions), results)
        return FinishedGame.of(result, record, {s: bot.log.text() for s, bot in bots.items()})

    async def _time_remote(
        self, game_id: str, seats: set[int], thinking: Mapping[int, list[float]]
    ) -> None:
        """Time these seats as a spectator can: from the update that asks one until the next."""
        asked, since = None, 0.0
        async with self._server.organiser.watch(game_id) as updates:
            async for update in updates:
                if asked is not None and asked in seats:
                    thinking[asked].append(time.perf_counter() - since)
                is_running = update.status == GameStatus.GAME_STATUS_RUNNING
                asked = update.view.table.prompt.seat if is_running else None
                since = time.perf_counter()

    async def _play_seat(
        self,
        table: ScheduledTable,
        attendance: Attendance,
        seat: int,
        bot: BotProcess,
        thinking: list[float],
    ) -> Failure | None:
        """A seat goes out before the start or at a decision of its own, so a forfeit repeats."""
        try:
            await bot.start(seat, self._settings.bot_seed(table.number, seat), self._startup)
            # Taking the seat only now keeps start-up off the clock, which waits for all the seats.
            await self._relay(attendance.game_id, seat, bot, thinking)
        except ForfeitError as error:
            await bot.kill()
            await self._server.forfeit(attendance.game_id, seat)
            return error.failure
        return None

    async def _relay(self, game_id: str, seat: int, bot: BotProcess, thinking: list[float]) -> None:
        message = ExecInput()
        async with self._server.players[seat].play(game_id, every_update=False) as stream:
            async for update in stream:
                message.decide.events.extend(update.events)
                if update.legal_actions:
                    began = time.perf_counter()
                    try:
                        index = await self._decide(bot, message, update)
                    finally:
                        thinking.append(time.perf_counter() - began)
                    message = ExecInput()
                    with suppress(DecisionClosedError):  # Too late. The record will say so.
                        await stream.act(index)
        if update.status == GameStatus.GAME_STATUS_FINISHED:
            with suppress(ForfeitError):  # The game is decided.
                await bot.end(update.view, message.decide.events)

    async def _decide(self, bot: BotProcess, message: ExecInput, update: Update) -> int:
        decide = message.decide
        decide.view.CopyFrom(update.view)
        decide.actions.extend(update.legal_actions)
        decide.clock.seconds_left = update.clocks_ms[update.seat] / 1000
        decide.clock.increment = self._settings.clock.increment
        return await bot.ask(message, decide.clock.seconds_left)


async def _cancel(tasks: Sequence[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
