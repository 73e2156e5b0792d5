"""The server's CPU time for a move when saturated, beside a bare stream's for a message."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from statistics import median

import grpc

from loadtest.bench import bare_server
from loadtest.bench.driver import seated, stagger
from loadtest.bench.games import greedy_games
from loadtest.bench.loop import RUNNER
from loadtest.bench.plan import Plan, ratios, spread, verdict
from loadtest.channels import CHANNEL_OPTIONS
from loadtest.service import ListeningProcess, Service, python_server, service

_Move = Callable[[], Awaitable[None]]


@dataclass
class _Load:
    name: str
    server: ListeningProcess
    movers: Sequence[_Move]
    most_times: int = 0
    server_us: list[float] = field(default_factory=list)
    redis_us: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)


def main(plan: Plan) -> None:
    with service(replicas=1) as running:
        command = [bare_server.__name__, running.redis_url]
        with python_server(command, running.redis.log.with_name("bare.log")) as bare_process:
            bare, *loads = RUNNER.run(_measure(plan, running, bare_process))
    print(
        f"Server CPU in µs a move, with {plan.busy_games} games at full speed "
        f"(median and range of {plan.runs} interleaved runs)"
    )
    for load in (bare, *loads):
        line = f"  {load.name:<30}{spread(load.server_us, '.0f')}"
        line += f"; Redis {median(load.redis_us):.0f}; {median(load.rates):,.0f} a second"
        if load is not bare:
            times = median(ratios(load.server_us, bare.server_us))
            outcome = verdict(times <= load.most_times, f"at most {load.most_times}")
            line += f"; {times:.2f} times {outcome}"
        print(line)


def beside_the_release(plan: Plan) -> None:
    with service(replicas=1, released=True) as old, service(replicas=1) as new:
        pairs = RUNNER.run(_compare(plan, old, new))
    print(f"Server CPU in µs a move (median and range of {plan.runs} interleaved runs)")
    for before, now in pairs:
        speed = median(ratios(before.server_us, now.server_us))
        line = f"  {now.name:<30}1.0.0 {spread(before.server_us, '.0f')}"
        line += f"; now {spread(now.server_us, '.0f')}; {speed:.2f} times its speed"
        print(line, verdict(speed >= 0.9, "at least 0.9"))


async def _compare(plan: Plan, old: Service, new: Service) -> list[tuple[_Load, _Load]]:
    async with AsyncExitStack() as stack:
        loads = [await _game_loads(stack, plan, each, "house,revision=1") for each in (old, new)]
        pairs = list(zip(*loads, strict=True))
        for _ in range(plan.runs):
            for before, now in pairs:
                await _run(before, old.redis, plan.run_seconds)
                await _run(now, new.redis, plan.run_seconds)
    return pairs


async def _game_loads(
    stack: AsyncExitStack, plan: Plan, running: Service, rules: str = "house"
) -> list[_Load]:
    (replica,), loads = running.replicas, []
    for bots, scripts in (("random", []), ("greedy", greedy_games(plan.recorded_games, rules))):
        for mode, most_times in (("own decisions", 3), ("every update", 4)):
            every_update = mode == "every update"
            tables = await stack.enter_async_context(
                seated(
                    [replica.address], plan.busy_games, every_update=every_update, scripts=scripts
                )
            )
            await stagger(tables, len(scripts[0].choices) if scripts else plan.head_start)
            movers = [table.move for table in tables]
            loads.append(_Load(f"{bots} games, {mode}", replica, movers, most_times))
    return loads


async def _measure(plan: Plan, running: Service, bare: ListeningProcess) -> list[_Load]:
    async with AsyncExitStack() as stack:
        streams = [_bare_stream(bare.address) for _ in range(plan.busy_games)]
        loads = [_Load("bare stream", bare, [await stack.enter_async_context(s) for s in streams])]
        loads += await _game_loads(stack, plan, running)
        await _saturate(loads[0].movers, plan.run_seconds)
        for _ in range(plan.runs):
            for load in loads:
                await _run(load, running.redis, plan.run_seconds)
    return loads


async def _run(load: _Load, redis: ListeningProcess, seconds: float) -> None:
    server_cpu, redis_cpu, start = load.server.cpu_seconds(), redis.cpu_seconds(), time.monotonic()
    moves = await _saturate(load.movers, seconds)
    load.rates.append(moves / (time.monotonic() - start))
    load.server_us.append((load.server.cpu_seconds() - server_cpu) / moves * 1e6)
    load.redis_us.append((redis.cpu_seconds() - redis_cpu) / moves * 1e6)


async def _saturate(movers: Sequence[_Move], seconds: float) -> int:
    deadline = time.monotonic() + seconds

    async def keep_moving(move: _Move) -> int:
        made = 0
        while time.monotonic() < deadline:
            await move()
            made += 1
        return made

    return sum(await asyncio.gather(*map(keep_moving, movers)))


@asynccontextmanager
async def _bare_stream(address: str) -> AsyncIterator[_Move]:
    async def exchange(stream: grpc.aio.StreamStreamCall[bytes, bytes]) -> None:
        await stream.write(bytes(8))
        await stream.read()

    async with grpc.aio.insecure_channel(address, CHANNEL_OPTIONS) as channel:
        yield partial(exchange, channel.stream_stream(bare_server.METHOD)())
