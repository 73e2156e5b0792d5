"""One replica that is offered twice the moves it can make, while other seats resume."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from statistics import median

import grpc

from loadtest.bench.driver import BenchSeat, BenchTable, seated
from loadtest.bench.loop import RUNNER
from loadtest.bench.plan import Plan, percentile, verdict
from loadtest.bench.timetable import without_pauses
from loadtest.service import LoadError, Service, service
from seti.v1.errors_pb2 import Error
from seti.v1.game_pb2 import GameSettings
from seti.v1.game_service_pb2 import CreateGameRequest

_MOST_MOVE_TIMES = 30
_RESUMING_PER_GAME = 2


def main(plan: Plan) -> None:
    with service(replicas=1, shedding=True) as running:
        RUNNER.run(_measure(plan, running))


class _Traffic:
    """Each table moves on a timetable, or as soon as it can if it is behind that."""

    def __init__(self, tables: Sequence[BenchTable], rate: float) -> None:
        self.move_times: list[float] = []
        self.stopping = False
        self._tables = tables
        self._interval = len(tables) / rate

    async def run(self) -> None:
        await asyncio.gather(*map(self._keep_moving, self._tables))

    async def _keep_moving(self, table: BenchTable) -> None:
        due = time.monotonic()
        while not self.stopping and not table.over:
            await asyncio.sleep(due - time.monotonic())
            started = time.monotonic()
            await table.move()
            self.move_times.append(time.monotonic() - started)
            due += self._interval


async def _measure(plan: Plan, running: Service) -> None:
    (replica,), games = running.replicas, plan.overload_games
    async with AsyncExitStack() as stack:
        busy, idle = [
            await stack.enter_async_context(
                seated([replica.address], count, every_update=False, streams_per_connection=20)
            )
            for count in (games, -(-games * _RESUMING_PER_GAME // 4))
        ]
        resuming = [seat for table in idle for seat in table.seats]
        with without_pauses():
            capacity = await _capacity(busy, plan.run_seconds)
            traffic = _Traffic(busy, 2 * capacity)
            moving = asyncio.create_task(traffic.run())
            await asyncio.sleep(plan.run_seconds)
            moves = traffic.move_times[len(traffic.move_times) // 2 :]
            retry_after = await _time_to_retry(resuming[0])
            before = len(traffic.move_times)
            resumed = await _resume(idle)
            meanwhile = traffic.move_times[before:]
            traffic.stopping = True
            await moving
    if faults := running.faults():
        raise LoadError("\n".join(faults))

    move = median(moves)
    print(f"{games} games are offered {2 * capacity:,.0f} moves a second, twice what they can make")
    print(f"  a move: median {move * 1000:.0f} ms, p99 {percentile(moves, 0.99) * 1000:.0f} ms")
    print(
        f"  {len(resuming)} other seats resume at once: the last after {resumed:.2f} s,",
        f"or {resumed / move:.1f} moves' time",
        verdict(resumed / move <= _MOST_MOVE_TIMES, f"at most {_MOST_MOVE_TIMES}"),
    )
    print(f"  the slowest move meanwhile: {max(meanwhile, default=0) * 1000:.0f} ms")
    outcome = f"refused, to retry in {retry_after:g} s" if retry_after else "created"
    print(f"  a new game: {outcome}", verdict(retry_after > 0, "refused, with a time to retry"))


async def _capacity(tables: Sequence[BenchTable], seconds: float) -> float:
    """Moves a second at full speed."""
    traffic = _Traffic(tables, float("inf"))
    moving = asyncio.create_task(traffic.run())
    await asyncio.sleep(seconds)
    made, traffic.stopping = len(traffic.move_times), True
    await moving
    if not made:
        raise LoadError("no move was made. Raise --run-seconds.")
    return made / seconds


async def _resume(tables: Sequence[BenchTable]) -> float:
    """The time until every seat has its first update on a new stream."""
    started = time.monotonic()
    await asyncio.gather(*(table.resume_all() for table in tables))
    return time.monotonic() - started


async def _time_to_retry(seat: BenchSeat) -> float:
    """Zero if a new game is not refused."""
    request = CreateGameRequest(settings=GameSettings(players=2))
    try:
        await seat.connection.games.CreateGame(request, metadata=seat.metadata)
    except grpc.aio.AioRpcError as failure:
        error = (failure.trailing_metadata() or grpc.aio.Metadata()).get("seti-error-bin")
        if not isinstance(error, bytes):
            raise
        return Error.FromString(error).retry_after_ms / 1000
    return 0
