"""One gateway with many open streams at a steady rate of moves, and the table's first load."""

import shutil
import time

from playwright.sync_api import sync_playwright

from loadtest.bench.crowd import latency_text, taking_turns
from loadtest.bench.driver import BenchTable, allow_open_files, for_each, seated, stagger
from loadtest.bench.first_load import MOST_BYTES, first_load, late_game
from loadtest.bench.games import PLAYERS
from loadtest.bench.loop import RUNNER, task_group
from loadtest.bench.plan import Plan, percentile, verdict
from loadtest.bench.timetable import on_time, without_pauses
from loadtest.bench.web_seat import WebSeat
from loadtest.service import LoadError, Service, service
from seti.v1.game_service_pb2 import UPDATE_MODE_ALL
from seti_text.language import languages


def main(plan: Plan) -> None:
    with service(replicas=1, gateways=1) as running:
        RUNNER.run(_measure(plan, running))
        _first_loads(running)


async def _measure(plan: Plan, running: Service) -> None:
    (replica,), (gateway,), seconds = running.replicas, running.gateways, plan.web_seconds
    streams, empty = plan.web_games * PLAYERS, gateway.resident_bytes()
    print(
        f"{streams:,} streams of compressed JSON with labels and facts, as the site takes them; "
        f"{plan.web_moves_per_second:g} moves a second for {seconds:g} s"
    )

    async def move_to_the_gateway(table: BenchTable) -> None:
        for seat in table.seats:
            seat.drop()
        table.seats = [WebSeat(seat, gateway.address) for seat in table.seats]
        table.mode = UPDATE_MODE_ALL
        await table.resume_all()

    def cpu_seconds() -> tuple[float, ...]:
        return gateway.cpu_seconds(), replica.cpu_seconds(), time.process_time()

    # Each stream has a connection, and so has each call in progress.
    allow_open_files(2 * streams + 200)
    async with seated(
        [replica.address], plan.web_games, every_update=False, streams_per_connection=100
    ) as tables:
        await stagger(tables, plan.head_start)
        await for_each(tables, move_to_the_gateway)
        before = cpu_seconds()
        with without_pauses():
            async with task_group() as group:
                move = taking_turns(tables, group)
                moves = await on_time(move, plan.web_moves_per_second, seconds)
        after, grown = cpu_seconds(), gateway.resident_bytes() - empty
    if faults := running.faults():
        raise LoadError("\n".join(faults))

    print(f"  {len(moves):,} moves, no errors")
    outcome = verdict(percentile(moves, 0.99) < 0.1, "p99 under 100 ms")
    print(f"  from when a move was due until all four have it: {latency_text(moves)} {outcome}")
    own, server, driver = ((b - a) / seconds for a, b in zip(before, after, strict=True))
    print(f"  share of a core: gateway {own:.0%}, replica {server:.0%}, driver {driver:.0%}")
    print(
        f"  memory beyond its first {empty / 1e6:.0f} MB: {grown / streams / 1000:.0f} KB a stream"
    )


def _first_loads(running: Service) -> None:
    if not (program := shutil.which("chromium")):
        raise LoadError("chromium is not installed. Run `.ci/tools chromium`.")
    game_id, account = RUNNER.run(late_game(running.replicas[0].address))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        for language in languages():
            size = first_load(browser, running.gateways[0].address, game_id, account, language)
            outcome = verdict(size < MOST_BYTES, f"under {MOST_BYTES // 1000} KB")
            print(f"The table's first load, in {language}: {size / 1000:.0f} KB {outcome}")
