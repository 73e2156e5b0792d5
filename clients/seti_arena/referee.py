"""Playing one table: between the server's streams and the bots' processes."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress

from seti.v1.exec_protocol_pb2 import ExecInput, ExecStart
from seti.v1.game_pb2 import GameStatus
from seti.v1.game_service_pb2 import Update
from seti.v1.record_pb2 import Record, SeatEnding
from seti_arena.hosting.launcher import Launcher
from seti_arena.hosting.process import BotProcess, ForfeitError
from seti_arena.invitations import Invitations, Seating
from seti_arena.results import Failure, Fault, GameResult, SeatResult, points_by_source
from seti_arena.scheduling.table import Table
from seti_arena.settings import Pace
from seti_arena.venue import Venue
from seti_client import DecisionClosedError

_FAREWELL = 5
_OUT_OF_TIME = "it ran out of time"
_ENDINGS = {
    SeatEnding.SEAT_ENDING_TIMED_OUT: Failure(Fault.TIMEOUT, _OUT_OF_TIME),
    SeatEnding.SEAT_ENDING_RESIGNED: Failure(Fault.RESIGNED, "it resigned"),
    SeatEnding.SEAT_ENDING_FORFEITED: Failure(Fault.ABSENT, "it was put out"),
}


class Referee:
    def __init__(self, venue: Venue, launcher: Launcher, pace: Pace) -> None:
        self._venue = venue
        self._settings = venue.settings
        self._launcher = launcher
        self._startup = pace.startup_timeout
        self._invitations = Invitations(venue, pace.remote_timeout)
        # Tables with remote entrants have slots of their own, so a slow one stops no local game.
        self._slots = {remote: asyncio.Semaphore(pace.concurrency) for remote in (False, True)}

    async def play(self, table: Table) -> tuple[GameResult, Record, dict[int, str]]:
        """Returns the result, the record, and the output of each local seat."""
        entrants = [self._settings.entrants[entrant] for entrant in table.seats]
        async with self._invitations.seated(table) as seating, AsyncExitStack() as stack:
            await stack.enter_async_context(self._slots[self._settings.has_remote(table.seats)])
            bots = {
                seat: await stack.enter_async_context(self._launcher.launch(entrant))
                for seat, entrant in enumerate(entrants)
                if not entrant.remote
            }
            try:
                async with asyncio.TaskGroup() as group:
                    seats = {
                        seat: group.create_task(self._play_seat(table, seating, seat, bot))
                        for seat, bot in bots.items()
                    }
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
            record = await self._venue.record(table, seating.game_id)
        record.names[:] = [entrant.name for entrant in entrants]
        failures = seating.absent | {seat: task.result() for seat, task in seats.items()}
        results = tuple(
            SeatResult(
                table.seats[result.seat],
                result.score,
                points_by_source(result.points),
                result.rank,
                failures.get(result.seat) or _ENDINGS.get(result.ending),
            )
            for result in record.results
        )
        logs = {seat: bot.log.text() + _last_words(results[seat]) for seat, bot in bots.items()}
        return GameResult(table.number, table.deal, len(record.decisions), results), record, logs

    async def _play_seat(
        self, table: Table, seating: Seating, seat: int, bot: BotProcess
    ) -> Failure | None:
        """A seat goes out before the start or at a decision of its own, so a forfeit repeats."""
        try:
            ready_by = time.monotonic() + self._startup
            await bot.load(self._startup)
            start = ExecStart(seat=seat, seed=self._settings.bot_seed(table.number, seat))
            late = "it was not ready within the start-up time"
            await bot.ask(ExecInput(start=start), ready_by - time.monotonic(), late)
            # Taking the seat only now keeps start-up off the clock, which waits for all the seats.
            await self._relay(seating.game_id, seat, bot)
        except ForfeitError as error:
            await bot.kill()
            await self._venue.forfeit(seating.game_id, seat)
            return error.failure
        return None

    async def _relay(self, game_id: str, seat: int, bot: BotProcess) -> None:
        message = ExecInput()
        async with self._venue.players[seat].play(game_id, every_update=False) as stream:
            async for update in stream:
                message.decide.events.extend(update.events)
                if update.legal_actions:
                    index = await self._decide(bot, message, update)
                    message = ExecInput()
                    with suppress(DecisionClosedError):  # Too late. The record will say so.
                        await stream.act(index)
        if update.status == GameStatus.GAME_STATUS_FINISHED:
            end = ExecInput()
            end.end.view.CopyFrom(update.view)
            end.end.events.extend(message.decide.events)
            with suppress(ForfeitError):  # The game is decided.
                await bot.ask(end, _FAREWELL, _OUT_OF_TIME)

    async def _decide(self, bot: BotProcess, message: ExecInput, update: Update) -> int:
        decide = message.decide
        decide.view.CopyFrom(update.view)
        decide.actions.extend(update.legal_actions)
        decide.clock.seconds_left = update.clocks_ms[update.seat] / 1000
        decide.clock.increment = self._settings.clock.increment
        return await bot.ask(message, decide.clock.seconds_left, _OUT_OF_TIME)


def _last_words(result: SeatResult) -> str:
    failure = result.failure
    return f"\nForfeited ({failure.fault}): {failure.detail}\n" if failure else ""
