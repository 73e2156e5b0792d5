"""Built-in bots think beside the service, and hold nobody else up."""

import asyncio

import psutil
import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED
from seti_server.process_pool import ProcessPool
from tests.support.matchmaking import next_of
from tests.support.server_clients import eventually, play_out, register, start_game


@pytest.mark.slow
async def test_people_play_on_while_a_filling_bot_thinks_without_end(start_replica):
    replica = await start_replica(fill_bot="random", show_up_timeout=600)
    ada, bob, cyd = [await register(replica.address, name) for name in ("Ada", "Bob", "Cyd")]
    filled = await next_of(ada.Queue(players=[4], fill_after_ms=0), "matched")
    with_bots = asyncio.create_task(play_out(ada, filled.id))
    (thinker,) = await eventually(psutil.Process(replica.process.pid).children)

    thinker.suspend()
    try:
        game_id = await start_game([bob, cyd])
        last, _ = await asyncio.gather(play_out(bob, game_id), play_out(cyd, game_id))
        assert (last.status, with_bots.done()) == (GAME_STATUS_FINISHED, False)
    finally:
        thinker.resume()

    assert (await with_bots).status == GAME_STATUS_FINISHED


async def test_the_bots_of_many_creators_do_not_queue_ahead_of_one_that_fills_a_table(
    start_server, monkeypatch
):
    asked = []

    async def think_without_end(_pool, _choose, bot, *_):
        asked.append(bot)
        await asyncio.Event().wait()

    monkeypatch.setattr(ProcessPool, "call", think_without_end)
    server = await start_server(fill_bot="random", show_up_timeout=600)
    for number in range(5):
        creator = await register(server.address, f"creator {number}")
        await creator.CreateGame(seats=[{"built_in_bot": "search"}] * 2, organise_only=True)
    ada = await register(server.address, "Ada")
    filled = await next_of(ada.Queue(players=[4], fill_after_ms=0), "matched")
    await ada.JoinGame(game_id=filled.id)
    await ada.Resign(game_id=filled.id)

    await eventually(lambda: "random" in asked)
    assert asked == ["search", "random"]
