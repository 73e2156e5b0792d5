"""The benchmarks run, and what they count holds. No time is judged here."""

import asyncio
import re
import sys
import time

import pytest

from loadtest.bench.__main__ import main
from loadtest.bench.driver import seated
from loadtest.bench.timetable import on_time
from loadtest.service import LoadError
from seti_text.language import languages
from tests.loadtest.commands import run


@pytest.mark.slow
def test_a_move_takes_one_round_trip_a_replica_and_its_snapshot_is_small():
    status, output = run("loadtest.bench", "--quick", "round-trips", "snapshot")

    assert status == 0, output
    trips = re.findall(r"streams on (\d) of the replicas: median (\d+)", output)
    assert trips == [("1", "1"), ("2", "2"), ("3", "3"), ("4", "4")]
    size = re.search(r"stored snapshot: ([\d,]+) bytes", output)[1]
    assert 500 < int(size.replace(",", "")) <= 3000


@pytest.mark.slow
def test_the_timed_rows_run_at_a_small_size():
    status, output = run("loadtest.bench", "--quick", "moves", "crowd", "scaling", "overload")

    assert status == 0, output
    assert "Traceback" not in output
    assert re.search(r"150 moves, \d+ games finished and replaced, no errors", output)
    assert len(re.findall(r"\[(met|MISSED): ", output)) == 4 + 3 + 1 + 2


@pytest.mark.tools
def test_seats_play_through_a_gateway_and_the_table_loads_in_under_300_kb():
    status, output = run("loadtest.bench", "--quick", "web")

    assert status == 0, output
    assert "20 moves, no errors" in output
    loads = dict(re.findall(r"first load, in ([\w-]+): (\d+) KB", output))
    assert loads.keys() == set(languages())
    # The catalog alone is more than the lower bound.
    assert all(10 < int(size) < 300 for size in loads.values()), output


@pytest.mark.tools
def test_the_learning_environments_run_beside_chess():
    status, output = run("loadtest.bench", "--quick", "learning")

    assert status == 0, output
    assert len(re.findall(r" [\d,]+ \([\d,]+ to [\d,]+\)", output)) == 5
    assert re.search(r"four players .*\[(met|MISSED): at least 30,000\]", output)


@pytest.mark.parametrize(
    ("argument", "complaint"),
    [("engin", 'no row "engin"'), ("--runs=0", "above zero"), ("--run-seconds=nan", "above zero")],
)
def test_a_bad_argument_is_explained(argument, complaint, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["bench", argument])
    with pytest.raises(SystemExit) as ending:
        main()

    assert ending.value.code == 2
    assert complaint in capsys.readouterr().err


async def test_a_stall_counts_against_all_the_work_that_fell_due_during_it():
    stalls = [0.2]

    async def work():
        if stalls:
            time.sleep(stalls.pop())  # noqa: ASYNC251

    latencies = await on_time(work, rate=100, seconds=0.1)

    assert len(latencies) == 10
    assert min(latencies) >= 0.1


@pytest.mark.parametrize("every_update", [True, False])
async def test_a_table_plays_game_after_game_through_reconnections(server, every_update):
    async with seated([server.address], 1, every_update=every_update) as (table,):
        first, moves = table.game_id, 0
        while not table.over:
            await table.move()
            moves += 1
            if moves % 10 == 0:
                await table.reconnect(table.seats[moves // 10 % 4])
        game = await server.replica.games.get(first)
        await table.move()

        assert game.version == 1 + moves
        assert len(game.results) == 4
        assert table.game_id != first
        assert table.games_finished == 1


async def test_a_game_that_goes_wrong_fails_the_benchmark(server):
    async def play_an_aborted_game():
        async with seated([server.address], 1, every_update=True) as (table,):
            await server.replica.moderation.abort(table.game_id)
            await table.move()

    with pytest.raises(LoadError, match=r"aborted"):
        await asyncio.wait_for(play_an_aborted_game(), 120)
