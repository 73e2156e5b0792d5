"""Facts in updates, for those who ask."""

import asyncio
import random

import seti_engine as engine
from seti.v1.game_service_pb2 import UPDATE_MODE_DECISIONS
from tests.support.matchmaking import next_of
from tests.support.server_clients import OVER, ada_and_bob, play_out, start_game


async def table(server):
    ada, bob = await ada_and_bob(server.address)
    return ada, bob, await start_game([ada, bob], seed=b"seed")


async def test_a_seat_that_asks_gets_the_facts_of_its_own_view_to_the_end(server):
    ada, bob, game_id = await table(server)
    other, rng = asyncio.create_task(play_out(bob, game_id)), random.Random(1)
    stream = await ada.attach(game_id, mode=UPDATE_MODE_DECISIONS, include_facts=True)

    while (update := await stream.update()).status not in OVER:
        assert update.facts == engine.facts(update.view)
        ids = [each.id for each in update.facts.actions]
        assert ids == [engine.action_id(action) for action in update.legal_actions]
        await stream.answer(update.version, action=rng.choice(update.legal_actions))

    assert len(update.facts.seats) == 2
    assert not (await other).HasField("facts")


async def test_each_viewer_of_one_position_gets_its_own_facts_and_only_if_it_asks(server):
    ada, bob, game_id = await table(server)
    keeping_it_cached = await bob.attach(game_id)
    assert not (await keeping_it_cached.update()).HasField("facts")

    for labels in (False, True, True):
        asked = {"game_id": game_id, "include_facts": True, "include_labels": labels}
        polled, waiting = [(await player.GetUpdate(**asked)).update for player in (ada, bob)]
        watched = await next_of(ada.WatchGame(**asked), "update")
        for update in (polled, waiting, watched):
            assert update.facts == engine.facts(update.view)
        assert polled.facts.actions
        assert not waiting.facts.actions
        assert not watched.facts.actions

    assert not (await ada.GetUpdate(game_id=game_id, include_labels=True)).update.HasField("facts")
