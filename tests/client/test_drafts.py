"""Drafts through the SDK."""

import asyncio

import pytest

from seti_client import DecisionClosedError, IllegalAnswerError, SyncClient
from seti_engine import Action
from tests.client.relay import Relay
from tests.client.tables import next_decision, table_for
from tests.support.server_clients import eventually

TO_VENUS = [Action(move={"from_space": space, "to_space": space + 1}) for space in (1, 2)]
BUY = Action(buy_card={})


async def first_turn(ada, bob):
    """Ada is to take her first main action, at version 3."""
    game_id = await table_for(ada, bob, seed=2)
    for player in (ada, bob):
        async with player.play(game_id) as seat:
            await next_decision(seat)
            await seat.act(0)
    return game_id


def drafted(seat):
    draft = seat.draft()
    for move in TO_VENUS:
        draft.take(move)
    return draft


async def test_a_draft_is_sent_only_when_submitted_and_its_decisions_are_not_offered(ada, bob):
    game_id = await first_turn(ada, bob)
    async with ada.play(game_id) as seat:
        await next_decision(seat)
        draft = drafted(seat)
        assert (await ada.preview_actions(game_id, 3, draft.actions)).update.view == draft.view
        with pytest.raises(IllegalAnswerError):
            await seat.submit(draft, Action(end_turn={}))
        assert (await ada.get_game(game_id)).version == 3
        assert await seat.submit(draft, BUY) == 6
        assert (await next_decision(seat)).version == 6
        with pytest.raises(DecisionClosedError, match="another position"):
            await seat.submit(draft)


async def test_an_illegal_action_in_a_list_leaves_its_decision_open(ada, bob):
    async with ada.play(await first_turn(ada, bob)) as seat:
        await next_decision(seat)
        with pytest.raises(IllegalAnswerError):
            await seat.act_all([TO_VENUS[0], TO_VENUS[0], BUY])
        assert (await next_decision(seat)).version == 4
        assert await seat.act(TO_VENUS[1]) == 5


@pytest.mark.parametrize("lose", [Relay.lose_requests, Relay.lose_replies])
async def test_a_draft_is_applied_once_across_a_broken_connection(relay, connect, bob, lose):
    far = await connect(relay.address, "far")
    async with far.play(await first_turn(far, bob)) as seat:
        await next_decision(seat)

        def losing_midway():
            yield TO_VENUS[0]
            lose(relay)
            yield from (TO_VENUS[1], BUY)

        sending = asyncio.create_task(seat.act_all(losing_midway()))
        await eventually(lambda: relay.lost_bytes)
        relay.cut()
        assert await sending == 6
        update = await next_decision(seat)
    assert (update.version, update.view.table.players[0].probes) == (6, [3])


async def test_a_seat_follows_a_store_that_has_lost_its_draft(
    redis_server, redis_url, start_server, connect
):
    store = redis_server.client
    async with Relay((await start_server(redis=redis_url)).address) as relay:
        ada, bob = await connect(relay.address, "ada"), await connect(relay.address, "bob")
        game_id = await first_turn(ada, bob)
        async with ada.play(game_id) as seat:
            await next_decision(seat)
            backup = {key: store.dump(key) for key in store.keys(f"*{game_id}*")}
            await seat.submit(drafted(seat))
            assert (await next_decision(seat)).version == 5
            for key, value in backup.items():
                store.restore(key, 0, value, replace=True)
            relay.target = (await start_server(redis=redis_url)).address
            relay.cut()
            assert (await next_decision(seat)).version == 3
            assert await seat.submit(drafted(seat)) == 5


async def test_a_blocking_seat_drafts_too(server, ada, bob):
    game_id = await first_turn(ada, bob)

    def play():
        with SyncClient(server.address, ada.token) as client, client.play(game_id) as seat:
            next(seat)
            assert client.preview_actions(game_id, 3, routes=True).routes
            return seat.submit(drafted(seat), BUY)

    assert await asyncio.to_thread(play) == 6
