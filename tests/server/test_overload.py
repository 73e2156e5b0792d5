"""A replica with more than it can do: it sheds new work, and pays for its own delay."""

import asyncio
import signal
import subprocess
import sys
import time

import grpc
import pytest

from seti.v1.game_pb2 import SEAT_STATUS_JOINED, SEAT_STATUS_TIMED_OUT
from seti_server.metrics import Metrics
from seti_server.move_queue import MoveQueue
from tests.support.matchmaking import next_of, queued
from tests.support.server_clients import (
    ada_and_bob,
    error_of,
    eventually,
    refusal,
    register,
    start_game,
    succeeds,
)


async def passes_until_each_begins(queue, players):
    passes, begun = 0, []

    async def move(player):
        await queue.turn_of(player)
        begun.append((player, passes))

    moves = asyncio.gather(*map(move, players))
    while not moves.done():
        await asyncio.sleep(0)
        passes += 1
    return begun


async def test_only_a_few_moves_begin_in_one_pass_of_the_loop():
    begun = await passes_until_each_begins(MoveQueue(0, Metrics()), [str(n) for n in range(200)])
    passes = [number for _, number in begun]
    assert len(passes) == 200
    assert max(map(passes.count, passes)) <= 32


async def test_new_calls_go_first_but_do_not_stop_the_moves():
    queue = MoveQueue(0, Metrics())
    moves = asyncio.gather(*(queue.turn_of(str(n)) for n in range(200)))
    calls = 0
    while not moves.done():
        queue.note_call()
        calls += 1
        await asyncio.sleep(0)
    assert 200 < calls < 2000


async def test_a_players_many_moves_do_not_hold_up_another_players_one():
    begun = await passes_until_each_begins(MoveQueue(0, Metrics()), ["hog"] * 500 + ["ada"])
    assert [player for player, _ in begun].index("ada") < 40


async def test_a_move_that_is_given_up_holds_up_no_other():
    queue = MoveQueue(0, Metrics())
    moves = [asyncio.create_task(queue.turn_of("ada")) for _ in range(50)]
    await asyncio.sleep(0)
    for move in moves[:-1]:
        move.cancel()
    await asyncio.wait_for(moves[-1], 60)
    assert queue.delay() == 0


@pytest.fixture
def backlog(monkeypatch):
    """Until it is cleared, no move begins."""

    class Backlog:
        def __init__(self):
            monkeypatch.setattr("seti_server.move_queue.MOVES_PER_PASS", 0)
            monkeypatch.setattr("seti_server.move_queue.MOVES_BESIDE_CALLS", 0)

        def clear(self):
            monkeypatch.undo()

    return Backlog()


async def test_past_capacity_new_games_and_tickets_are_refused_and_seats_resume(
    start_server, backlog
):
    address = (await start_server(max_move_delay=0.5)).address
    ada, bob, cyd = [await register(address, name) for name in ("Ada", "Bob", "Cyd")]
    game_id = await start_game([ada, bob])
    ticket = await queued(cyd, players=[4])
    move = ada.SubmitAction(game_id=game_id, answer={"version": 1, "action_index": 0})

    async def refused():
        return not await succeeds(bob.CreateGame(settings={"players": 2}))

    await eventually(refused)
    with refusal("OVERLOADED") as failure:
        await bob.CreateGame(settings={"players": 2})
    assert failure.value.code() == grpc.StatusCode.UNAVAILABLE
    assert error_of(failure.value).retry_after_ms > 0
    with refusal("OVERLOADED"):
        await bob.Queue().read()
    assert (await (await bob.attach(game_id, after_version=1)).update()).version == 1
    await next_of(cyd.Queue(players=[4]), "waiting")
    ticket.cancel()

    backlog.clear()
    assert (await move).accepted.version == 2
    await eventually(lambda: succeeds(bob.CreateGame(settings={"players": 2})))


@pytest.mark.slow
async def test_no_replica_times_out_a_seat_whose_answer_waits_at_another(
    start_server, store_url, backlog
):
    bank_ms = 3000
    servers = [await start_server(redis=store_url) for _ in range(1 + bool(store_url))]
    ada, bob = await ada_and_bob(servers[0].address)
    waiting = [await start_game([ada, bob], time_control={"bank_ms": bank_ms}) for _ in range(2)]
    unanswered, answered = waiting
    move = ada.SubmitAction(game_id=answered, answer={"version": 1, "action_index": 0})

    async def overdue():
        return (await ada.GetUpdate(game_id=answered)).update.clocks_ms[0] == 0

    await eventually(overdue)
    # Every replica has had several ticks in which to time the seat out.
    then = servers[-1].replica.now()
    await eventually(lambda: servers[-1].replica.now() > then + 1000)
    backlog.clear()

    assert (await move).accepted.version == 2
    update = (await ada.GetUpdate(game_id=answered)).update
    assert update.game.seats[0].status == SEAT_STATUS_JOINED
    assert update.clocks_ms[0] > 0

    async def timed_out():
        game = (await ada.GetGame(game_id=unanswered)).game
        return game.seats[0].status == SEAT_STATUS_TIMED_OUT

    await eventually(timed_out)


@pytest.mark.slow
async def test_a_seat_that_attaches_does_not_wait_behind_other_calls(start_replica):
    replica = await start_replica(calls_per_second=0)
    ada, bob = await ada_and_bob(replica.address)
    game_id = (await bob.CreateGame(seats=[{"player_name": "Ada"}, {}])).game.id
    replica.process.send_signal(signal.SIGSTOP)
    calls = [bob.GetGame(game_id=game_id) for _ in range(1000)]
    await asyncio.sleep(0)
    stream = await ada.attach(game_id)

    replica.process.send_signal(signal.SIGCONT)

    # Attaching starts the game, so the replies show which calls were served first.
    assert sum(not reply.game.version for reply in await asyncio.gather(*calls)) < 900
    await stream.update()


async def test_a_stall_of_the_loop_counts_as_delay():
    queue = MoveQueue(0, Metrics())
    await queue.sample()
    time.sleep(0.2)  # noqa: ASYNC251
    assert queue.stall() >= 0.1
    await queue.sample()
    assert queue.delay() >= 0.1


def test_the_servers_loop_finds_the_socket_that_grpc_signals_on():
    """If this fails, grpc.aio has changed: run the `overload` benchmark, and mend the loop."""
    program = """
import grpc, uvloop
from seti_server import event_loop

handle, handled = event_loop._handle_all_events, []
event_loop._handle_all_events = lambda *arguments: handled.append(handle(*arguments))

async def serve():
    server = grpc.aio.server()
    server.add_insecure_port("127.0.0.1:0")
    await server.start()
    await server.stop(0)

uvloop.run(serve(), loop_factory=event_loop.EventLoop)
print(bool(handled))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"
